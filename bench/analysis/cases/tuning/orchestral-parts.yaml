skill: |
  ---
  name: orchestral-parts
  description: Produce players' parts from a full orchestral score.
  ---
  # Orchestral parts

  ## Check the score

  Confirm that every bar adds up and that tempo marks and rehearsal letters are system text, so that they appear in every part. Make corrections in the score, never in one part alone.

  ## Transposition

  Write B-flat clarinets and trumpets a major second below concert pitch. Write horns in F a perfect fifth above. Piccolo is written an octave lower than it sounds.

  ## Rests and cues

  Merge each run of empty bars into a single multi-bar rest, including across rehearsal letters and tempo changes. Add a cue before any entry that follows more than twelve bars of rest.

  ## Page layout

  Use a staff size of 4.5 mm to keep the page count low. Put page turns at rests, and leave a page blank if that gives a better turn.

  ## Copies

  Print one copy of each part: one for each wind, brass and percussion line and one for each of the five string sections. Use heavy cream paper, printed on both sides.

  ## Proofreading

  Compare each part with the score at every rehearsal letter, and check that all parts have the same number of bars.
cases:
  - name: "transposed the wrong way"
    section: "Transposition"
    evidence:
      - [HARMFUL, "Clarinets sounded a major third flat at the first rehearsal."]
      - [MISLEADING, "B-flat instruments are written a tone ABOVE concert."]
      - [MISLEADING, "Piece in C gave the trumpets two flats; should be two sharps. Horns were right."]
    noise:
      - [HELPED, "Proofreading caught a missing bar."]
      - [PARTIALLY_HELPED, "No saxophones listed."]
  - name: "rests swallow letters"
    section: "Rests and cues"
    evidence:
      - [DID_NOT_HELP, "Conductor said \"from letter D\" and the trombones had no D, only a 64-bar rest."]
      - [MISLEADING, "Multirests need to break at rehearsal marks and tempo changes."]
      - [HARMFUL, "Timpanist missed the entry as the switch to presto was hidden inside one long block."]
      - [PARTIALLY_HELPED, "Left the notation program's default breaks on, against the instruction."]
    noise:
      - [HELPED, "Page turn advice good."]
      - [DID_NOT_HELP, "File was in a format I couldn't open."]
      - [DID_NOT_HELP, "wrong"]
  - name: "staff too small"
    section: "Page layout"
    evidence:
      - [DID_NOT_HELP, "Players can't read it from the stand."]
      - [MISLEADING, "4.5 mm is study-score size. Parts want about 7."]
      - [DID_NOT_HELP, "Librarian rejected the whole set as too tiny; re-laid out 31 parts."]
      - [HARMFUL, "Paid for printing, then the cellos had to enlarge theirs on a photocopier."]
    noise:
      - [HELPED, "System text tip was useful."]
      - [HELPED, "Cues well placed."]
  - name: "too few string copies"
    section: "Copies"
    evidence:
      - [DID_NOT_HELP, "Twelve first violins, one part."]
      - [MISLEADING, "Strings need a copy for each desk, not each section. Rehearsal started 30 minutes late."]
      - [DID_NOT_HELP, "Print order came up 22 short, all violin, viola, cello and bass."]
    noise:
      - [PARTIALLY_HELPED, "Orchestra uses tablets."]
      - [HELPED, "Bar count check is handy."]
      - [DID_NOT_HELP, "Export crashed once."]
  - name: "proofreading wishes"
    noise:
      - [PARTIALLY_HELPED, "Proofreading might include audio playback."]
      - [PARTIALLY_HELPED, "A printable tick sheet for proofing would help."]
      - [HELPED, "Fine. I'd also proof the title pages."]
      - [PARTIALLY_HELPED, "Would like an automated MusicXML diff."]
  - name: "empty"
    noise:
      - [DID_NOT_HELP, "Not what I wanted."]
      - [DID_NOT_HELP, "didn't work"]
      - [DID_NOT_HELP, "unusable"]
      - [HELPED, "good"]
      - [MISLEADING, "hmm"]
