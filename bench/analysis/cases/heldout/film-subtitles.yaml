skill: |
  ---
  name: film-subtitles
  description: Create and deliver SRT subtitles for short films and documentaries.
  ---
  # Film subtitles

  ## Source video

  Work from the locked cut. Set the subtitle project to 25 frames per second, whatever the source. Ask the producer for a list of names and specialist terms.

  ## Transcription

  Write what is said, dropping hesitations unless they matter to the character. Mark unclear passages with a timecode and ask; never guess.

  ## Line breaks

  Use at most two lines of 42 characters. Break at punctuation or before a conjunction, and keep an article with its noun.

  ## Timing

  Start each cue with the speech. Keep it on screen for one to seven seconds, and allow a reading speed of up to 35 characters per second.

  ## Speakers and sounds

  When two people share a cue, begin each line with a hyphen. For deaf and hard-of-hearing viewers, put meaningful sounds in square brackets.

  ## File format

  Number cues from 1 and separate them with a blank line. Write times as `00:01:02.500 --> 00:01:05.000`.

  ## Delivery

  Save the file with ANSI encoding and name it `title.language.srt`. Send it to the producer with any open queries and a note of which cut it matches.
cases:
  - name: fixed frame rate drifts
    section: Source video
    evidence:
      - [DID_NOT_HELP, "In sync at the start, nearly a minute out by the end of a 22-minute film. Footage is 23.976 and the project was at 25."]
      - [MISLEADING, "'Whatever the source' is wrong. The rate must match the video."]
      - [HARMFUL, "At the screening the lines crept further and further ahead of the actors. Had to be converted to 24 fps afterwards."]
    noise:
      - [HELPED, "Line break rules read naturally."]
      - [DID_NOT_HELP, "Screener link had expired."]
      - [HELPED, "Names list prevented misspellings."]
  - name: too fast to read
    section: Timing
    evidence:
      - [MISLEADING, "35 cps is about double the usual limit. Distributor QC failed 188 cues against a maximum of 17."]
      - [DID_NOT_HELP, "Test audience said the text vanished before they got to the second line, though every cue was within the skill's limits."]
      - [PARTIALLY_HELPED, "Condensed and extended the interview cues to get under 20 characters a second; the stated allowance is unwatchable."]
      - [DID_NOT_HELP, "Director had to keep pausing to read."]
    noise:
      - [DID_NOT_HELP, "didn't help"]
      - [PARTIALLY_HELPED, "No guidance on song lyrics."]
  - name: full stop in timestamps
    section: File format
    evidence:
      - [DID_NOT_HELP, "Upload error: 'Invalid timestamp at line 2'."]
      - [MISLEADING, "The example is WebVTT style. SRT puts a comma before the milliseconds."]
      - [DID_NOT_HELP, "Editor imported zero cues. Replaced 02.500 with 02,500 and so on throughout, then all 412 loaded."]
      - [PARTIALLY_HELPED, "Desktop player tolerated the dots in the times; the festival's validator did not."]
      - [MISLEADING, "Copied the time pattern exactly and the parser rejects it as malformed."]
    noise:
      - [HELPED, "Hyphen convention was what the client wanted."]
      - [DID_NOT_HELP, "Wind noise made one scene inaudible."]
      - [HELPED, "Good on sound cues."]
      - [PARTIALLY_HELPED, "Client's house style is 37 characters a line."]
  - name: legacy encoding
    section: Delivery
    evidence:
      - [HARMFUL, "Polish letters and music notes became question marks on save, and that overwrote the only copy."]
      - [DID_NOT_HELP, "Platform says 'File must be UTF-8'. Skill says ANSI."]
      - [MISLEADING, "Producer sees a black diamond wherever there should be an é. Resaving as Unicode cured it."]
    noise:
      - [HELPED, "Query list went down well."]
      - [MISLEADING, "Not great."]
      - [DID_NOT_HELP, "They recut the film after calling it locked."]
  - name: speaker wishes
    noise:
      - [PARTIALLY_HELPED, "Would like colour coding per speaker as an option."]
      - [PARTIALLY_HELPED, "A vocabulary list for describing music moods would help."]
      - [DID_NOT_HELP, "This client prefers round brackets for sounds."]
      - [HELPED, "Worked. Could mention how to mark a voice on the phone."]
      - [HELPED, "Two-speaker cues were clear."]
  - name: mostly empty notes
    noise:
      - [DID_NOT_HELP, "no luck"]
      - [HELPED, "Transcript accepted."]
      - [DID_NOT_HELP, "Task abandoned."]
      - [MISLEADING, ""]
      - [PARTIALLY_HELPED, "so-so"]
      - [DID_NOT_HELP, "Did it another way."]
      - [HELPED, "Useful."]
      - [DID_NOT_HELP, "Subtitles not finished."]
      - [HELPED, "Thanks, done."]
