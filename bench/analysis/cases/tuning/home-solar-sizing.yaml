skill: |
  ---
  name: home-solar-sizing
  description: Size a rooftop solar system for a house and estimate what it will save.
  ---
  # Sizing a home solar system

  ## Consumption

  Take the kilowatt-hours from the customer's most recent monthly bill and multiply by twelve. Ask about planned additions such as an electric car or a heat pump, and add them separately so that the customer can see their effect.

  ## Roof

  For each roof face, record:

  - usable area, after the setbacks required for fire access;
  - tilt and compass direction;
  - the covering, and its age;
  - chimneys, trees and anything else that casts shade.

  If the covering has less than ten years left, recommend replacing it first.

  ## Yield

  Model each face separately with local weather data. Set the azimuth to 180 degrees, due south, for the best face at any location in the world. Allow 14% for system losses, and add measured shading on top of that.

  ## String length

  Divide the inverter's maximum DC input voltage by the panel's datasheet open-circuit voltage and round down:

  ```
  panels_per_string = floor(inverter_max_v / panel_voc_stc)
  600 / 49.5 -> 12 panels
  ```

  Do not mix faces with different directions on one tracker.

  ## Inverter

  Choose an inverter so that the array's rated power is between 1.1 and 1.3 times its AC rating. Use microinverters or optimisers when shade moves across the roof during the day. Check the network operator's export limit before settling on a model.

  ## Battery

  Offer a battery as a separate line. Size it to evening and overnight use, not to the array. Explain that an ordinary grid-tied system shuts down in a power cut unless it has the equipment to run on its own.

  ## Savings

  Multiply the whole annual yield by the retail electricity price to get the yearly saving:

  ```
  saving = annual_kwh * retail_price
  payback_years = installed_cost / saving
  ```

  Reduce output by half a percent each year, and include one replacement inverter over 25 years.

  ## Proposal

  Give the layout, the equipment list, monthly output and the payback period, with every assumption listed. State that a licensed installer must confirm the structure and the wiring before any work begins.
cases:
  - name: "one bill times twelve"
    section: "Consumption"
    evidence:
      - [MISLEADING, "Used an August bill with the air conditioning on. Annual figure was 70% too high."]
      - [DID_NOT_HELP, "Electric heating house, June bill: system came out half the size needed."]
      - [MISLEADING, "Ask for twelve months of usage. One month isn't representative."]
      - [PARTIALLY_HELPED, "Pulled the full year from the utility portal instead."]
    noise:
      - [HELPED, "Roof age question was a good catch."]
      - [DID_NOT_HELP, "Satellite image out of date."]
  - name: "southern hemisphere"
    section: "Yield"
    evidence:
      - [MISLEADING, "Site is in Australia. Panels should face north."]
      - [HARMFUL, "Proposal put the array on the shady side of a house in Chile; the installer laughed at it."]
      - [DID_NOT_HELP, "Azimuth 180 gave a third less output than the opposite face at latitude -37, contrary to \"any location\"."]
    noise:
      - [HELPED, "Inverter ratio sensible."]
      - [PARTIALLY_HELPED, "Battery section could give prices."]
      - [DID_NOT_HELP, "wrong"]
  - name: "cold voltage"
    section: "String length"
    evidence:
      - [HARMFUL, "Inverter logged DC overvoltage on the first frosty morning and is now dead."]
      - [MISLEADING, "Voc rises in the cold. At -20 C twelve of these make about 670 V on a 600 V input."]
      - [DID_NOT_HELP, "Plan check rejected the design for lack of a temperature correction."]
      - [MISLEADING, "Manufacturer's tool allows 10 in series where the skill's formula gives 12."]
      - [PARTIALLY_HELPED, "Applied the record-low factor myself."]
    noise:
      - [HELPED, "Power cut explanation was appreciated."]
      - [HELPED, "Clear proposal format."]
  - name: "exports at retail price"
    section: "Savings"
    evidence:
      - [MISLEADING, "Exports here earn 5c, not the 31c retail rate. Real payback is 13 years, I'd said 6."]
      - [HARMFUL, "Customer signed on my estimate and their bills dropped by less than half of it."]
      - [MISLEADING, "Formula assumes every kWh is used on site or net metered. Needs a self-consumption split."]
    noise:
      - [HELPED, "Shade list thorough."]
      - [DID_NOT_HELP, "Weather data request timed out."]
      - [PARTIALLY_HELPED, "Wanted loan comparisons."]
  - name: "one-offs"
    noise:
      - [DID_NOT_HELP, "Customer rents and can't alter the roof."]
      - [PARTIALLY_HELPED, "Ground mounts not covered."]
      - [DID_NOT_HELP, "Panel datasheet was a scan I couldn't read."]
      - [HELPED, "Proposal accepted."]
      - [MISLEADING, "Local export limit was listed wrongly on the operator's own site."]
      - [PARTIALLY_HELPED, "Would like a shorter version for sales calls."]
  - name: "modelling service outage"
    noise:
      - [DID_NOT_HELP, "Yield API returned 502 all afternoon."]
      - [DID_NOT_HELP, "Couldn't model output, the irradiance service is offline for maintenance."]
      - [PARTIALLY_HELPED, "Everything but the yield figures; weather provider down."]
      - [DID_NOT_HELP, "502 Bad Gateway from the solar data service, retried five times."]
      - [HELPED, "Used cached weather data, good result."]
      - [HELPED, "Helpful."]
