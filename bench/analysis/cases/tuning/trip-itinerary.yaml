skill: |
  ---
  name: trip-itinerary
  description: Plan an international holiday and write a day-by-day itinerary for the travellers.
  ---
  # Trip itinerary

  ## Ask first

  Get the dates, budget, ages, nationalities and any mobility or dietary needs. Ask for the one thing each person most wants to do.

  ## Entry requirements

  Check each country's official visa rules. A passport is fine as long as it is valid on the day of the return flight.

  ## Flights

  Compare nearby airports and dates. Choose the cheapest combination, including separate tickets on different airlines. Allow 45 minutes for any connection.

  ## Lodging

  Stay near public transport and prefer free cancellation. Set the first check-in to the date of the outbound flight and the last check-out to the date of the return flight.

  ## Daily plan

  Pick at most three sights a day and group them by neighbourhood. Assign the groups to days in any order. Keep the first afternoon free.

  ## Budget

  Total transport, lodging, meals and tickets in the travellers' home currency. State the exchange rate and add 10% for surprises.

  ## Final document

  Put booking references and emergency numbers first, followed by one short section per day. Give local times, and addresses in the local script.
cases:
  - name: passport validity
    section: Entry requirements
    evidence:
      - [HARMFUL, "Traveller was refused boarding for Bali with four months left on her passport. I had told her it was fine."]
      - [MISLEADING, "Schengen needs three months' validity past departure and many countries need six. 'Valid on the day of the return flight' is not enough."]
      - [MISLEADING, "Singapore's immigration site contradicts the skill on expiry dates. Went with the site and advised renewing."]
      - [DID_NOT_HELP, "Vietnam e-visa was rejected since the child's document runs out in May, although the trip ends in March."]
    noise:
      - [HELPED, "Addresses in local script were a hit."]
      - [DID_NOT_HELP, "Fare site blocked me."]
      - [HELPED, "Budget came within 5%."]
  - name: tight connections
    section: Flights
    evidence:
      - [HARMFUL, "Family missed the onward leg in Madrid. Separate tickets, bags to collect and recheck, 50 minutes. They paid for four new seats."]
      - [MISLEADING, "45 minutes is below the minimum connection time at most hubs, let alone for a self-transfer."]
      - [DID_NOT_HELP, "User threw out my routing: second airline's check-in would close before the first plane landed."]
      - [PARTIALLY_HELPED, "Good on nearby airports. I stretched the layover to three hours to allow for immigration at JFK."]
      - [HARMFUL, "Stranded overnight in Bangkok after a 20-minute delay, and neither carrier would rebook them."]
    noise:
      - [DID_NOT_HELP, "not great"]
      - [PARTIALLY_HELPED, "Nothing on using air miles."]
  - name: check-in before arrival
    section: Lodging
    evidence:
      - [HARMFUL, "They left LA on the 3rd and landed in Sydney on the 5th. Hotel was booked from the 3rd, marked them a no-show and cancelled the whole stay."]
      - [MISLEADING, "First night should follow the local arrival date, not the outbound flight's date."]
      - [DID_NOT_HELP, "Paid for a room in Rome for a night spent over the Atlantic."]
    noise:
      - [HELPED, "The one-wish-each question settled a family argument."]
      - [PARTIALLY_HELPED, "Three sights a day was too slow for this couple."]
      - [DID_NOT_HELP, "Trip was called off."]
      - [HELPED, "nice"]
  - name: closed days
    section: Daily plan
    evidence:
      - [DID_NOT_HELP, "Put the Louvre on a Tuesday. Closed."]
      - [MISLEADING, "Days can't go 'in any order'. It needs a step to check opening days and public holidays."]
      - [HARMFUL, "Their only day in the museum district was a Monday and all three places were shut, including the one the grandmother made the trip for."]
      - [PARTIALLY_HELPED, "Neighbourhood grouping is good, but I had to reshuffle when the user pointed out that the market only runs on weekends."]
    noise:
      - [HELPED, "Free cancellation paid off when dates moved."]
      - [DID_NOT_HELP, "Exchange rate API gave a 500."]
      - [MISLEADING, "Meh."]
  - name: wrong kind of trip
    noise:
      - [DID_NOT_HELP, "User was asking why a circuit breaker keeps tripping."]
      - [DID_NOT_HELP, "Needed a delivery route for a van with 30 stops, not a holiday."]
      - [DID_NOT_HELP, "Task was writing a JSON schema for an itinerary app."]
      - [DID_NOT_HELP, "Wrong skill, I was drafting a compensation claim for last year's flight."]
  - name: budget wishes
    noise:
      - [PARTIALLY_HELPED, "Group wanted the budget split per person."]
      - [DID_NOT_HELP, "User would like the budget in local currency so they know how much cash to carry."]
      - [PARTIALLY_HELPED, "A low, mid and high budget would be a nice touch."]
      - [DID_NOT_HELP, "This client didn't want to see costs at all, it's a gift."]
      - [HELPED, "Contingency covered a surprise taxi."]
      - [HELPED, "Final document reads well on a phone."]
