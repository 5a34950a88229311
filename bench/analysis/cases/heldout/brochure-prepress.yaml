skill: |
  ---
  name: brochure-prepress
  description: Prepare a brochure or booklet layout for a commercial offset printer.
  ---
  # Brochure prepress

  ## Confirm the job

  Get the trim size, paper, quantity, binding and delivery date in writing. Ask whether the paper is coated or uncoated and which colour profile the printer uses. Keep the quote in the job folder.

  ## Document setup

  Create the document at trim size with 3 mm of bleed on every side. Extend backgrounds and edge photographs to the bleed line. Keep text and logos at least 5 mm inside the trim.

  ## Folds and page counts

  - Saddle-stitched booklets need a page count divisible by four.
  - For a letter-fold A4 leaflet, divide the 297 mm width into three equal panels of 99 mm.
  - Put fold marks in the slug, never on the artwork.

  ## Images

  Link images instead of embedding them. Photographs need an effective resolution of 300 ppi at their placed size, and line art needs 1200 ppi. Use vector files for logos. Do not enlarge a small picture merely to pass the check.

  ## Colour

  Convert to the printer's CMYK profile and keep total ink under 300%. Convert unused spot colours to process. For the deepest result, set all black elements, including body text, to:

  ```
  C 60  M 40  Y 40  K 100
  ```

  ## Type

  Use licensed fonts that permit embedding. Keep body copy at 9 pt or larger and rules at 0.25 pt or heavier. Check for overset text, missing glyphs and single words stranded at the top of a column.

  ## Export

  Export with these settings:

  ```
  Standard:     PDF/X-4
  Layout:       single pages
  Marks:        crop marks, offset 3 mm
  Bleed:        0 mm
  Compression:  JPEG, maximum quality
  ```

  Name the file with the job number and a version, such as `4182-spring-v3.pdf`.

  ## Proof approval

  The printer returns a soft proof within a day. If its page count and size match the order, approve it on the client's behalf to hold the press slot. Approval starts platemaking and cannot be withdrawn.

  ## Archive

  Package the layout with its links and a list of fonts. Store the package, the final PDF and the printer's invoice together. When the delivery arrives, keep two printed copies as a colour reference for reprints.
cases:
  - name: tuck panel too wide
    section: Folds and page counts
    evidence:
      - [MISLEADING, "Three 99 mm panels don't work for a letter fold. The one that tucks in must be shorter; printer wants 100/100/97."]
      - [HARMFUL, "2,000 leaflets won't lie flat, the inner flap buckles against the crease."]
      - [DID_NOT_HELP, "Bindery sent the trifold back, and I had to move all the columns to take 2 mm off the inside leaf."]
    noise:
      - [HELPED, "Effective resolution check found two web images."]
      - [DID_NOT_HELP, "Client never supplied a vector logo."]
      - [HELPED, "Divisible-by-four reminder saved a 14-page booklet."]
  - name: rich black body copy
    section: Colour
    evidence:
      - [HARMFUL, "Paragraphs printed fuzzy with cyan and magenta fringes. I had applied 60/40/40/100 to the text as instructed."]
      - [DID_NOT_HELP, "Preflight: 'Text below 12 pt uses 4 separations', 340 instances."]
      - [MISLEADING, "Rich black is for large solids. Small type should be K only or it can't be held in register."]
      - [PARTIALLY_HELPED, "Cover looked great, but the shop charged half an hour to put the copy on the black plate alone."]
    noise:
      - [HELPED, "File naming convention is sensible."]
      - [DID_NOT_HELP, "unhelpful"]
      - [PARTIALLY_HELPED, "US client, had to convert everything to inches."]
      - [DID_NOT_HELP, "Layout app crashed on opening the file."]
      - [HELPED, "Spotted overset text on page 6."]
  - name: bleed dropped from the PDF
    section: Export
    evidence:
      - [DID_NOT_HELP, "Upload rejected with 'No bleed detected', although the document has 3 mm set up. The PDF settings zero it."]
      - [HARMFUL, "White slivers along the edges of the trimmed covers. The photo runs past the trim in the layout but stops dead at it in the file we sent."]
      - [MISLEADING, "'Bleed: 0 mm' contradicts the document setup step."]
      - [PARTIALLY_HELPED, "Ticked Use Document Bleed Settings and re-exported; accepted second time."]
      - [DID_NOT_HELP, "BleedBox equals TrimBox with this preset. Lost a day."]
    noise:
      - [HELPED, "Asking about paper first got us the right profile."]
      - [PARTIALLY_HELPED, "Nothing on foil stamping."]
  - name: approved without the client
    section: Proof approval
    evidence:
      - [HARMFUL, "Size and page count matched, so I approved. Client hadn't seen it, and the phone number on the back was old. 5,000 copies pulped."]
      - [HARMFUL, "Signed off for the customer to keep the slot. They had a price change pending and now owe for a second set of plates."]
      - [MISLEADING, "It tells the agent to make an irreversible commitment with no one reading the content. Account manager said written client OK is mandatory."]
    noise:
      - [HELPED, "Archive package made the reprint easy."]
      - [HELPED, "Safe margin advice was right."]
      - [DID_NOT_HELP, "Courier delivered to the wrong floor."]
      - [MISLEADING, "meh"]
  - name: image wishes
    noise:
      - [PARTIALLY_HELPED, "Images section might say something about output sharpening."]
      - [PARTIALLY_HELPED, "Would like a stock photo licence checklist under Images."]
      - [DID_NOT_HELP, "Wanted guidance on cutting a product out from its background."]
      - [HELPED, "Fine; a pixels-to-millimetres table would save arithmetic."]
      - [PARTIALLY_HELPED, "TIFF or PSD for links? No preference given."]
      - [HELPED, "All pictures passed preflight."]
  - name: font service down
    noise:
      - [DID_NOT_HELP, "Cloud font service is down today, all faces show as missing."]
      - [DID_NOT_HELP, "Couldn't do the type checks; font activation keeps returning a server error."]
      - [DID_NOT_HELP, "Export blocked by unsynced fonts. Vendor has acknowledged an outage."]
      - [PARTIALLY_HELPED, "Finished after the font provider recovered in the afternoon."]
      - [HELPED, "Job used local fonts, no trouble."]
