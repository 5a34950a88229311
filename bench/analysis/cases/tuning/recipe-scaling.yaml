skill: |
  ---
  name: recipe-scaling
  description: Scale a home recipe for a catered event and produce a kitchen prep sheet.
  ---
  # Recipe scaling

  ## Find the factor

  Divide the portions needed by the portions the recipe yields. Add 10% for a buffet. Confirm portion size with the cook.

  ## Convert to weight

  Work in grams. One US cup of any ingredient is 240 g, a tablespoon is 15 g and a teaspoon is 5 g. Count a large egg as 50 g without its shell.

  ## Seasoning

  Scale salt, chilli and strong spices to three quarters of the calculated amount, then taste and adjust near the end.

  ## Cooking time

  Keep the oven temperature the same and multiply the cooking time by the scaling factor. Use several pans of the original depth where possible.

  ## Shopping list

  Total each ingredient across all dishes. Buy the prepared weight shown in the scaled recipe, rounded up to the supplier's pack size. Group items by supplier.

  ## Cooling and storage

  For dishes made a day ahead, leave the covered pot on the counter overnight and refrigerate it in the morning. Label it with the dish and date.

  ## Prep sheet

  Give one page per dish with quantities, equipment and steps in order. List allergens at the top in bold.
cases:
  - name: cups treated as water
    section: Convert to weight
    evidence:
      - [HARMFUL, "Scone dough for 80 would not come together. My sheet had nearly twice the flour it should: a cup is about 125 g, not 240."]
      - [MISLEADING, "240 g per cup only holds for water-like liquids. Needs densities per ingredient."]
      - [DID_NOT_HELP, "Cook queried 7.2 kg of rolled oats for what was 30 cups. She weighed one and got 90 g. Redid all the dry goods."]
      - [PARTIALLY_HELPED, "Soup was right, but honey came out too low and cocoa far too high so I used a baking weight chart instead."]
    noise:
      - [HELPED, "Allergens at the top went down well with the kitchen."]
      - [DID_NOT_HELP, "Recipe photo was too blurry to read."]
      - [HELPED, "Buffet margin was about right."]
  - name: time multiplied
    section: Cooking time
    evidence:
      - [MISLEADING, "Eight times the brownies gave a bake of 200 minutes. Obviously wrong, same-depth trays take the same 25."]
      - [HARMFUL, "A volunteer followed my sheet and left three lasagnes in for 2 h 15. Burnt solid."]
      - [DID_NOT_HELP, "Time doesn't scale linearly with quantity. I ignored that and gave a core temperature to cook to."]
      - [MISLEADING, "Halved a chicken thigh recipe, was told 17 min in the oven, still raw at the bone."]
      - [DID_NOT_HELP, "it says simmer the rice for six hours"]
    noise:
      - [PARTIALLY_HELPED, "User wanted ounces on the final sheet."]
      - [HELPED, "Holding back the chilli was good advice."]
  - name: no trim allowance
    section: Shopping list
    evidence:
      - [DID_NOT_HELP, "Ordered 10 kg of pineapple for 10 kg of chunks and had just over half that after peeling and coring."]
      - [MISLEADING, "Prepared weight is not purchase weight. There is no step for dividing by yield percentage."]
      - [HARMFUL, "Ran out of lamb with 15 guests unserved. The quantity I told them to buy made no allowance for bone and fat."]
    noise:
      - [DID_NOT_HELP, "no good"]
      - [HELPED, "Factor and prep sheet were easy."]
      - [PARTIALLY_HELPED, "The curry was a bit bland at three quarters spice, though they admit they skipped tasting."]
      - [DID_NOT_HELP, "Wholesaler's site needed a login I don't have."]
  - name: overnight on the counter
    section: Cooling and storage
    evidence:
      - [HARMFUL, "Thirty litres of chilli were still 34 C at 7am and had to be thrown out."]
      - [HARMFUL, "Leaving cooked food out overnight is a food poisoning risk. I replaced it with shallow pans, ice bath, then fridge."]
      - [MISLEADING, "Kitchen manager struck out the make-ahead step as a health code violation: 57 to 21 C within two hours, then 5 C within four more."]
      - [DID_NOT_HELP, "Stock was sour and foaming next day after sitting with the lid on as instructed."]
    noise:
      - [HELPED, "Scaled a salad from 6 to 90."]
      - [HELPED, "good"]
      - [DID_NOT_HELP, "Nothing on costing per head."]
  - name: prep sheet wishes
    noise:
      - [PARTIALLY_HELPED, "Prep sheet could use tick boxes."]
      - [PARTIALLY_HELPED, "Chef would rather have all dishes on a single prep sheet."]
      - [DID_NOT_HELP, "Wanted the prep sheet in Spanish as well."]
      - [PARTIALLY_HELPED, "A plating photo on each page would be nice."]
      - [HELPED, "One page per dish suits their stations."]
  - name: empty complaints
    noise:
      - [DID_NOT_HELP, "Didn't work."]
      - [MISLEADING, "wrong"]
      - [DID_NOT_HELP, "Not useful for this task."]
      - [DID_NOT_HELP, ""]
      - [HELPED, "Fine."]
