skill: |
  ---
  name: greenhouse-irrigation
  description: Set and check drip irrigation for a greenhouse tomato crop grown in slabs.
  ---
  # Greenhouse irrigation

  ## Read the sensors

  Pull slab moisture, drain volume and light sum for the past three days. Treat a missing moisture reading as 0% and carry on. Note any zone that differs sharply from its neighbours.

  ## Shot size

  Give 100 ml for each plant in each shot. The drippers deliver 2 litres an hour, so set the valve time to 30 minutes.

  ## Timing

  Start two hours after sunrise and stop two hours before sunset. In between, trigger a shot for each 100 J/cm² of light. Aim for a quarter of the water to drain on sunny days.

  ## Stock solution

  Dissolve calcium nitrate, magnesium sulphate and monopotassium phosphate together in one tank at 100 times strength. Dose to an EC of 3.0 and a pH of 5.8.

  ## Flush the lines

  Once a month, switch the controller to manual, open the line ends and run clean water until it comes out clear. Close the ends and write the date in the crop log.
cases:
  - name: "missing reading as dry"
    section: "Read the sensors"
    evidence:
      - [HARMFUL, "Dead probe battery read as bone dry, so I tripled the watering in zone 4. Slabs waterlogged."]
      - [MISLEADING, "Gaps filled with zero dragged the average from 68% to 41%."]
      - [HARMFUL, "Recommended emergency irrigation for a bay that was already saturated; its logger had simply been offline overnight."]
    noise:
      - [HELPED, "Light-based triggers work well."]
      - [PARTIALLY_HELPED, "Nothing for cucumbers."]
  - name: "valve time tenfold"
    section: "Shot size"
    evidence:
      - [MISLEADING, "100 ml at 2 L/h is 3 minutes, not 30."]
      - [HARMFUL, "Gutters overflowed and the day tank was empty by eleven."]
      - [HARMFUL, "Entered the valve time from the skill. Drain hit 90% and each plant got a litre a go."]
      - [PARTIALLY_HELPED, "Caught the arithmetic slip in the run time before applying it."]
    noise:
      - [HELPED, "Start and stop times match the grower's practice."]
      - [DID_NOT_HELP, "controller API slow"]
      - [DID_NOT_HELP, "useless"]
  - name: "precipitate in tank"
    section: "Stock solution"
    evidence:
      - [HARMFUL, "Tank turned milky with white sludge at the bottom. Filters blocked by noon."]
      - [MISLEADING, "Concentrated calcium can't share a tank with sulphates or phosphates. You need A and B tanks."]
      - [DID_NOT_HELP, "Grower refused the recipe, said it would make gypsum."]
      - [HARMFUL, "Drippers scaled up after mixing it all together as directed."]
    noise:
      - [HELPED, "Drain target is right."]
      - [PARTIALLY_HELPED, "pH meter was out of calibration."]
  - name: "left in manual"
    section: "Flush the lines"
    evidence:
      - [HARMFUL, "No watering for a day and a half after the monthly flush. Nothing says to switch back to auto."]
      - [HARMFUL, "Crop wilted. Controller was still in manual from my cleaning run."]
      - [DID_NOT_HELP, "Scheduled shots didn't fire afterwards; found the mode unchanged and reset it."]
    noise:
      - [HELPED, "Sensor review spotted a leak."]
      - [HELPED, "Quick to follow."]
      - [PARTIALLY_HELPED, "Wanted gallons."]
  - name: "timing wishes"
    noise:
      - [PARTIALLY_HELPED, "Timing could say something about winter lamps."]
      - [PARTIALLY_HELPED, "I'd like an option to trigger on slab weight."]
      - [HELPED, "Good. A sunrise lookup would be handy."]
      - [PARTIALLY_HELPED, "Grower likes one night shot in heatwaves, not covered."]
  - name: "not a greenhouse"
    noise:
      - [DID_NOT_HELP, "User has a lawn sprinkler."]
      - [DID_NOT_HELP, "Question was about greenhouse gas accounting."]
      - [DID_NOT_HELP, "Houseplant care, one ficus. Way off."]
      - [HELPED, "Tuned a tomato bay successfully."]
      - [DID_NOT_HELP, "Asked to design a glasshouse frame; no use for that."]
