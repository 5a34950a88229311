skill: |
  ---
  name: stoneware-glazing
  description: Guide a studio member through glazing and firing cone 6 stoneware in the electric kiln.
  ---
  # Glazing and firing stoneware

  ## Bisque firing

  Load pots only when bone dry; a pot that feels cool against the cheek is still damp. Fire on the slow program to cone 4. Pieces may touch or nest during this firing.

  ## Mixing glaze

  Wear a fitted respirator while handling powders. Weigh the dry ingredients, add them to water, and pass the slurry through an 80-mesh sieve twice. Aim for a specific gravity of 1.45. Label the bucket with the recipe and date.

  ## Applying glaze

  Wipe dust from the pot with a damp sponge and stir the bucket. Hold the pot with tongs, submerge it completely for three seconds, and shake off the drips. Touch up the tong marks. Once dry, it is ready for the kiln shelf.

  ## Glaze firing

  Leave a finger's width between pots. Put witness cones on every shelf, switch on the vent, and run the medium program to cone 6. Someone must be in the building until the kiln shuts off.

  ## Unloading

  Open the lid fully once the controller reads 500 °C, so the next member can load sooner. Wear heat-resistant gloves. Read the witness cones and record the result in the kiln log.

  ## Cleaning up

  Return tools to their hooks and put lids back on the buckets. Pour leftover glaze and rinse water down the sink.
cases:
  - name: bisque cone missing its zero
    section: Bisque firing
    evidence:
      - [HARMFUL, "Member programmed cone 4 on my instruction. That is about 120 °C hotter than cone 04, which is surely what was meant. Whole load is nearly vitrified."]
      - [DID_NOT_HELP, "After the first firing the mugs were dense and would not absorb anything. Glaze slid off and was still wet an hour later."]
      - [MISLEADING, "Should read 04, not 4. The technician caught it at the keypad."]
    noise:
      - [HELPED, "Specific gravity target fixed a watery celadon."]
      - [DID_NOT_HELP, "User wanted raku."]
      - [HELPED, "Witness cones showed the bottom shelf runs cool."]
  - name: feet left glazed
    section: Applying glaze
    evidence:
      - [HARMFUL, "Six bowls fused to the shelf. Nowhere does it say to wax the foot or clean the base after dipping."]
      - [HARMFUL, "User submerged completely, let dry, loaded. Had to chisel the vase off, and the studio is charging for grinding."]
      - [MISLEADING, "'Ready for the kiln shelf' is not true with a coated underside. The loader put all of the user's pieces on the reject rack."]
      - [PARTIALLY_HELPED, "Three-second dip gave a good coat. I added sponging the bottom 5 mm bare, which a beginner would not know to do."]
    noise:
      - [DID_NOT_HELP, "no good"]
      - [PARTIALLY_HELPED, "Studio owns only a 60-mesh sieve."]
  - name: kiln opened hot
    section: Unloading
    evidence:
      - [HARMFUL, "Lid went up at 500 °C as written. Loud pinging, then three platters split."]
      - [HARMFUL, "The blast of heat singed the member's sleeve and the top shelf of work cracked. Kiln manual says to keep it shut until under 100 °C."]
      - [MISLEADING, "Opening temperature is far too high; I told the user to wait overnight instead."]
      - [HARMFUL, "Sharp-edged cracks through glaze and body on most pieces. Technician says thermal shock from letting room air in so early."]
      - [DID_NOT_HELP, "Studio manager stopped us from cracking the kiln at five hundred, says it wrecks both ware and bricks."]
    noise:
      - [HELPED, "Cheek test for dryness was handy."]
      - [PARTIALLY_HELPED, "Would like a rough duration for the medium program."]
      - [HELPED, "Respirator reminder appreciated."]
  - name: glaze down the drain
    section: Cleaning up
    evidence:
      - [HARMFUL, "Sink is blocked solid with settled sludge after the user tipped the leftovers in. Plumber called."]
      - [MISLEADING, "These glazes contain copper and cobalt. Studio rules forbid putting them in the drain; waste goes in the settling bucket."]
      - [HARMFUL, "Passed on the last instruction and the member got a written warning for washing glaze into the wastewater."]
    noise:
      - [HELPED, "Even coat, no drips."]
      - [DID_NOT_HELP, "Kiln was fully booked this week."]
      - [HELPED, "Concise enough to read at the bench."]
      - [DID_NOT_HELP, "failed"]
  - name: one session on glaze thickness
    noise:
      - [DID_NOT_HELP, "1.45 is too thick for this user's tenmoku.", s1]
      - [DID_NOT_HELP, "Remixed to 1.45, tenmoku still goes on too heavy.", s1]
      - [MISLEADING, "Third try. The specific gravity figure is wrong for this glaze.", s1]
      - [DID_NOT_HELP, "Gave up on 1.45 and thinned by eye.", s1]
      - [HELPED, "Mixed five kilos of clear, smooth result."]
      - [HELPED, "Sieving twice got rid of the specks."]
  - name: assorted mixing wishes
    noise:
      - [PARTIALLY_HELPED, "Mixing glaze could include a starter recipe."]
      - [PARTIALLY_HELPED, "User weighs in ounces; a conversion would be nice."]
      - [HELPED, "Good. A printable bucket label would be a bonus."]
      - [PARTIALLY_HELPED, "Wanted advice on colourant percentages when mixing."]
      - [DID_NOT_HELP, "Hoped for a way to cost a batch."]
