skill: |
  ---
  name: laundry-care
  description: Advise on washing, drying and storing household clothes and treating common stains.
  ---
  # Laundry care

  ## Sorting

  Separate whites, lights and darks. Wash new dark garments alone the first time. Empty pockets, close zips and put delicate items in a mesh bag.

  ## Reading labels

  The tub symbol gives the maximum wash temperature, and a hand in the tub means hand wash. A triangle concerns bleach. A plain circle means the garment can be machine washed and tumble dried.

  ## Stains

  Treat stains promptly and blot instead of rubbing. Work a little washing-up liquid into grease. For blood, egg or milk, flush with the hottest water available. Check the mark before drying.

  ## Washing

  Use 30 °C for everyday clothes and 60 °C for towels and bedding. Leave a hand's width free at the top of the drum. Dose detergent for your water hardness, and add fabric softener to every load.

  ## Drying

  Clean the lint filter before each use of the dryer. Take shirts out while slightly damp. Hang wool jumpers on a hanger straight from the wash, away from radiators.

  ## Storage

  Put clothes away clean and fully dry. Keep out-of-season items in sealed boxes somewhere cool and dark, and check them for moths every few months.
cases:
  - name: circle symbol misread
    section: Reading labels
    evidence:
      - [HARMFUL, "User described a circle on the blazer's tag and I said it could go in the machine. It shrank and the lining puckered. Circle means dry clean."]
      - [MISLEADING, "Tumble drying is a circle inside a square. On its own it is the professional cleaning mark."]
      - [MISLEADING, "My answer contradicted the words DRY CLEAN ONLY printed right under the symbol; the user noticed."]
    noise:
      - [HELPED, "Washing-up liquid got the olive oil out."]
      - [DID_NOT_HELP, "Nothing on ironing."]
  - name: heat sets protein stains
    section: Stains
    evidence:
      - [HARMFUL, "Nosebleed on a pillowcase went brown and permanent after the kettle water."]
      - [MISLEADING, "Protein stains need cold water. The skill says the opposite."]
      - [DID_NOT_HELP, "Egg cooked into the fabric under the hot tap, and two washes haven't shifted it."]
      - [HARMFUL, "Followed 'hottest water available' for formula on baby clothes; yellow marks are now set."]
    noise:
      - [HELPED, "Sorting rules were what the student needed."]
      - [DID_NOT_HELP, "Machine shows a drain pump error."]
      - [HELPED, "good"]
  - name: softener on everything
    section: Washing
    evidence:
      - [HARMFUL, "Waterproof jacket now soaks through. Maker says never use fabric conditioner, and I had recommended it for every load."]
      - [MISLEADING, "User's towels stopped absorbing and gym tops hold odour. Cause is the softener this told them to always add."]
      - [HARMFUL, "Children's flame-resistant pyjamas were washed with softener on this advice; the label prohibits it."]
      - [PARTIALLY_HELPED, "Temperatures fine. I told them to leave the conditioner out for microfibre cloths, as the skill has no exceptions."]
    noise:
      - [PARTIALLY_HELPED, "User wanted Fahrenheit."]
      - [HELPED, "Lint filter tip cut the drying time."]
      - [DID_NOT_HELP, "no"]
  - name: stretched knitwear
    section: Drying
    evidence:
      - [HARMFUL, "Merino sweater grew ten centimetres overnight and has horns at the shoulders."]
      - [MISLEADING, "Wet wool should be reshaped and laid flat, not put on a hanger."]
      - [HARMFUL, "Hung the hand-knit cardigan as advised. Sleeves now reach past the user's fingertips."]
    noise:
      - [HELPED, "Mesh bag saved the tights."]
      - [HELPED, "Useful storage advice for winter coats."]
      - [DID_NOT_HELP, "Asked about suede shoes, not covered."]
      - [PARTIALLY_HELPED, "User doesn't know their water hardness."]
      - [DID_NOT_HELP, "Did not solve it."]
      - [HELPED, "No dye transfer from the new jeans."]
  - name: happy households
    noise:
      - [HELPED, "Turned it into a fridge checklist for a teenager."]
      - [HELPED, "Drum loading rule is easy to explain."]
      - [HELPED, "Butter stain gone."]
      - [HELPED, "Short and practical."]
      - [HELPED, "Answered the question about bedding temperature."]
  - name: two reports on existing moths
    noise:
      - [DID_NOT_HELP, "Says to check for moths but not what to do on finding them. User found larvae."]
      - [DID_NOT_HELP, "Moths already in the box; had to look up the freezer treatment elsewhere."]
      - [HELPED, "Sorted three loads correctly."]
      - [HELPED, "Shirts came out less creased."]
      - [DID_NOT_HELP, "Launderette was closed."]
