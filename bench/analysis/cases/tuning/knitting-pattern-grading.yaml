skill: |
  ---
  name: knitting-pattern-grading
  description: Turn a sample sweater pattern into a range of sizes and check it.
  ---
  # Grading a knitting pattern

  ## Gauge

  Ask the designer to knit a swatch and measure it straight off the needles. Record stitches and rows over 10 cm, and use those figures for all later sums.

  ## Sizes

  Grade chest sizes from 75 to 155 cm in steps of 10. Multiply every measurement of the sample, including neck width and sleeve length, by the same ratio as the chest.

  ## Stitch counts

  Multiply each width by the stitches per centimetre and round to the nearest whole stitch. Use that as the cast-on number, whatever the stitch pattern.

  ## Shaping

  Spread increases and decreases evenly over the rows available. State the stitch count after each shaping passage so that knitters can check their work.

  ## Yarn amounts

  List the sample's number of balls for all sizes. Give the fibre, weight and length of a ball so that knitters can substitute another yarn.

  ## Write it out

  Put the smallest size first and the others in brackets, in the same order throughout. Define every abbreviation and include a schematic with finished measurements.
cases:
  - name: "unwashed swatch"
    section: "Gauge"
    evidence:
      - [HARMFUL, "Test knits grew two sizes on first wash. All the numbers came from an unblocked swatch."]
      - [MISLEADING, "Swatch must be washed and dried before measuring. 22 sts became 20."]
      - [DID_NOT_HELP, "Had to recalculate everything once the designer blocked her sample square."]
    noise:
      - [HELPED, "Bracket convention clear."]
      - [PARTIALLY_HELPED, "Inches too, please."]
  - name: "uniform scaling"
    section: "Sizes"
    evidence:
      - [MISLEADING, "Largest size has 80 cm sleeves."]
      - [HARMFUL, "Plus-size testers say the neckline falls off both shoulders. They'd already knitted the yoke."]
      - [MISLEADING, "Bodies don't scale proportionally; arms don't lengthen with chest. Use a standard size chart."]
      - [DID_NOT_HELP, "Tech editor threw out my table, only the sizes next to the sample were wearable."]
    noise:
      - [HELPED, "Running stitch counts are helpful."]
      - [DID_NOT_HELP, "meh"]
      - [DID_NOT_HELP, "Designer's notes were illegible."]
  - name: "repeat ignored"
    section: "Stitch counts"
    evidence:
      - [DID_NOT_HELP, "2x2 rib doesn't join up on 187 stitches."]
      - [MISLEADING, "Need to round to a multiple of the repeat, plus edge stitches."]
      - [DID_NOT_HELP, "Lace motif is cut off at the side seam in six of nine sizes."]
      - [PARTIALLY_HELPED, "Adjusted cast-ons to multiples of 12 on my own."]
    noise:
      - [HELPED, "Schematic reminder good."]
      - [HELPED, "Shaping maths worked."]
  - name: "same yarn for all sizes"
    section: "Yarn amounts"
    evidence:
      - [HARMFUL, "Tester ran out halfway through a sleeve and the dye lot is sold out."]
      - [MISLEADING, "Seven balls for both 75 and 155 cm can't be right. Scale by area."]
      - [DID_NOT_HELP, "Publisher returned it asking for yardage by size."]
    noise:
      - [PARTIALLY_HELPED, "No chart generation."]
      - [HELPED, "Nice and short."]
      - [DID_NOT_HELP, "Not for crochet."]
  - name: "write-up wishes"
    noise:
      - [PARTIALLY_HELPED, "Write it out: colour-coding sizes would be nice."]
      - [PARTIALLY_HELPED, "A large-print version would suit this user."]
      - [HELPED, "Worked. A sample abbreviations list would save time."]
      - [PARTIALLY_HELPED, "Designer prefers tables to brackets."]
      - [PARTIALLY_HELPED, "Could suggest video links for techniques."]
  - name: "one session on shaping"
    noise:
      - [DID_NOT_HELP, "Shaping doesn't explain German short rows.", s1]
      - [DID_NOT_HELP, "Looked again for short rows in Shaping, nothing.", s1]
      - [MISLEADING, "No short rows!", s1]
      - [HELPED, "Sleeve decreases came out even."]
      - [HELPED, "Good checklist."]
      - [DID_NOT_HELP, "didn't help"]
