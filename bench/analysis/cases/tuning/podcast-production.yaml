skill: |
  ---
  name: podcast-production
  description: Edit and publish an episode of the company podcast.
  ---
  # Podcast production

  An episode runs 30 to 45 minutes and comes out on Tuesday. Work on copies and keep the raw recordings.

  ## Gathering tracks

  Download each speaker's WAV from the recording service. All tracks start at the same instant, so line
  them up at zero.

  ## Cleaning up

  Apply noise reduction lightly, then remove every pause longer than 0.2 seconds with the silence filter.
  Cut coughs and false starts.

  ## Music

  Use the theme from the assets folder for the intro and outro, faded under the voice over three seconds.

  ## Loudness

  Normalise the mix to -23 LUFS with a true peak of -1 dB, and export a 128 kbps MP3.

  ## Transcript

  Generate it with Whisper, label the speakers and correct product names by hand.

  ## Show notes

  - A two-sentence summary
  - Chapter times
  - Links to everything mentioned, and the guest's preferred bio

  ## Updating the feed

  Add an `<item>` to `feed.xml`. When you replace an episode's audio, give it a fresh `guid`. Validate the
  feed before you upload it.
cases:
  - name: choppy speech
    section: Cleaning up
    evidence:
      - [HARMFUL, "Host said the edit sounds like a robot on fast-forward, no room to breathe between sentences."]
      - [MISLEADING, "0.2 s is far too aggressive, it clips the ends of words. 1.5 s sounded natural."]
      - [DID_NOT_HELP, "silenceremove with the suggested threshold made the conversation choppy and I had to redo it from the raw files."]
    noise:
      - [HELPED, "Show notes list is a good template."]
      - [PARTIALLY_HELPED, "Whisper was slow without a GPU."]
      - [DID_NOT_HELP, "Guest never sent a bio."]
  - name: too quiet
    section: Loudness
    evidence:
      - [HARMFUL, "Listeners complained they had to max the volume in the car."]
      - [MISLEADING, "-23 is the broadcast TV target. Apple and Spotify want about -16."]
      - [DID_NOT_HELP, "Episode came out much quieter than the previous ones, which measure -16 LUFS."]
      - [PARTIALLY_HELPED, "Producer asked me to bring the level up 7 dB."]
    noise:
      - [HELPED, "Theme fade sounded right."]
      - [MISLEADING, "We release on Wednesdays now."]
  - name: episodes appear twice
    section: Updating the feed
    evidence:
      - [HARMFUL, "Fixed a glitch in ep 41 and every subscriber got it downloaded a second time."]
      - [MISLEADING, "The guid must never change; only swap the enclosure URL."]
      - [HARMFUL, "Apple Podcasts lists the episode twice after I replaced the audio as described, and the stats are split."]
      - [DID_NOT_HELP, "New GUID created a duplicate in Spotify."]
    noise:
      - [HELPED, "Transcript came out well."]
      - [PARTIALLY_HELPED, "One track was MP3 rather than WAV."]
      - [DID_NOT_HELP, "Disk filled up during export."]
      - [HELPED, ""]
  - name: the wrong job
    noise:
      - [DID_NOT_HELP, "User just wanted a summary of someone else's podcast episode."]
      - [DID_NOT_HELP, "This was a webinar video edit, skill doesn't fit."]
      - [DID_NOT_HELP, "Asked for podcast recommendations. Shouldn't have been loaded."]
      - [DID_NOT_HELP, "Needed a transcript of a sales call, not an episode."]
  - name: wishes about show notes
    noise:
      - [PARTIALLY_HELPED, "Show notes could include a sponsor line."]
      - [DID_NOT_HELP, "No format given for chapter times."]
      - [PARTIALLY_HELPED, "Would like SEO tips for the summary."]
      - [MISLEADING, "Marketing prefers longer show notes than this suggests."]
      - [HELPED, "Published on time."]
  - name: one session
    noise:
      - [DID_NOT_HELP, "Tracks drift apart by the end when lined up at zero.", x]
      - [MISLEADING, "Guest track starts 4 s late, they don't start at the same instant.", x]
      - [DID_NOT_HELP, "Re-downloaded the tracks, still out of sync.", x]
      - [DID_NOT_HELP, "Assets folder wasn't mounted."]
      - [HELPED, "Fine."]
