skill: |
  ---
  name: photo-archive
  description: Import, rename and tag a personal photo collection with exiftool.
  ---
  # Photo archive

  ## Import

  Copy `*.JPG` from the card's DCIM folder into `inbox/`. Compare checksums of the copies, then tell the user the card is safe to format.

  ## Fix the clock

  If the camera clock was wrong, shift the dates with `exiftool "-AllDates+=1:00" inbox/`. Work out the offset from a picture of a known moment, and check one file before doing them all.

  ## Rename

  Name each file for its capture time, in the form `2024-05-18_142233.jpg`. Take the time from `FileModifyDate`. Add a counter when two pictures share a second.

  ## Find duplicates

  Compute a perceptual hash for each picture. When two are within a distance of 12, delete the smaller file.

  ## Keywords

  Add people and places with `exiftool -XMP:Subject="keyword" FILE`. Reuse the spellings already in the archive, and ask the user who is in a picture instead of guessing.

  ## Share

  Export copies at 2048 pixels on the long edge, in sRGB, with GPS tags removed. Leave the originals alone and put the copies in a folder named for the occasion.
cases:
  - name: "raw and video left on card"
    section: "Import"
    evidence:
      - [HARMFUL, "Told the user the card could be formatted. It also held 212 CR3 files that were never copied."]
      - [HARMFUL, "The glob only takes JPG. Birthday videos are gone."]
      - [MISLEADING, "Card had 900 items, inbox had 340, and the checksums \"passed\" because they only cover what was copied. Caught it before formatting."]
      - [DID_NOT_HELP, "Phone shoots HEIC so zero files came across."]
    noise:
      - [HELPED, "Clock shift worked first go."]
      - [PARTIALLY_HELPED, "No advice for scanned prints."]
  - name: "file time instead of capture time"
    section: "Rename"
    evidence:
      - [MISLEADING, "Every picture from 2016 is now called 2026-something."]
      - [DID_NOT_HELP, "FileModifyDate is when the files were copied. DateTimeOriginal is the tag you want."]
      - [MISLEADING, "All 600 names fell within the same three minutes of this afternoon, so the holiday is out of order. Redid it from EXIF."]
    noise:
      - [HELPED, "Sharing export was right, GPS gone."]
      - [DID_NOT_HELP, "exiftool not installed and I have no permission to add it."]
      - [DID_NOT_HELP, "bad"]
  - name: "similar shots deleted"
    section: "Find duplicates"
    evidence:
      - [HARMFUL, "Burst of a child's first steps reduced to one frame. They weren't duplicates."]
      - [HARMFUL, "Distance 12 matched different pages of a photographed diary and I deleted 31 of them. Should move to a review folder instead."]
      - [MISLEADING, "Dry run showed it would remove every edited crop and most bracketed exposures. I refused to go on."]
      - [PARTIALLY_HELPED, "Used exact checksums; the perceptual threshold flagged lots of distinct sunsets."]
      - [HARMFUL, "user lost group photos that differed only in who was blinking, and the one kept was the bad one"]
    noise:
      - [HELPED, "Naming scheme is tidy."]
      - [PARTIALLY_HELPED, "Slow on the NAS."]
      - [HELPED, "Good that it says to ask who is pictured."]
  - name: "keywords overwritten"
    section: "Keywords"
    evidence:
      - [HARMFUL, "Adding \"beach\" wiped the names the user had tagged over ten years."]
      - [MISLEADING, "Needs += . A plain = replaces the whole Subject list."]
      - [DID_NOT_HELP, "Tagged a person and then a place; only the place remains."]
    noise:
      - [HELPED, "Import went smoothly."]
      - [PARTIALLY_HELPED, "User wanted 4K exports, so I changed the size."]
  - name: "wishes about sharing"
    noise:
      - [PARTIALLY_HELPED, "A watermark option would be nice when sharing."]
      - [PARTIALLY_HELPED, "User would have liked the shared copies zipped."]
      - [HELPED, "Worked. Could mention WebP for the exports."]
      - [PARTIALLY_HELPED, "Wanted a contact sheet along with the share folder."]
      - [HELPED, "All good."]
  - name: "wrong task"
    noise:
      - [DID_NOT_HELP, "I was asked to remove a background from a portrait. This is about organising files."]
      - [DID_NOT_HELP, "User wanted advice on buying a lens."]
      - [DID_NOT_HELP, "Task was generating an illustration; skill irrelevant."]
      - [HELPED, "Sorted out a wedding shoot with the wrong clock."]
