skill: |
  ---
  name: travel-booking
  description: Book flights, hotels and ground transport for employees.
  ---
  # Business travel

  ## Before you search

  Confirm the dates, the destination and the cost centre with the traveller. Trips abroad need a manager's
  approval in writing.

  ## Traveller details

  Take the name from the person's Slack profile and the date of birth from the HR directory. Add any
  loyalty numbers that they have saved.

  ## Flights

  - Economy under six hours, premium economy above.
  - Choose the cheapest itinerary; any connection of 30 minutes or more is fine.
  - Avoid arrivals after midnight.

  ## Hotels

  Stay within the nightly cap for the city and within walking distance of the meeting. Always take the
  prepaid rate, since it is the lowest.

  ## Getting around

  Prefer trains and public transport. Hire a car only if the site cannot be reached otherwise, and decline
  the extra insurance, which the company policy already covers.

  ## Paying

  Use the virtual card issued for the trip. Put the cost centre in the reference field, and save each
  receipt as a PDF to the trip's folder.

  ## Sending the itinerary

  Email one summary with confirmation codes, addresses and local times, and add calendar entries for each leg.
cases:
  - name: nicknames on tickets
    section: Traveller details
    evidence:
      - [HARMFUL, "Ticket issued to 'Kate Liu', passport says Katherine Mei Liu. Airline charged $150 to correct it."]
      - [MISLEADING, "Slack display names aren't legal names. Should come from the ID document."]
      - [HARMFUL, "He was refused at check-in because the booking had his nickname."]
      - [PARTIALLY_HELPED, "Booked OK, but I asked her for the spelling on her passport rather than trusting the profile."]
    noise:
      - [HELPED, "Calendar entries were appreciated."]
      - [PARTIALLY_HELPED, "No cap listed for Tallinn."]
      - [DID_NOT_HELP, "This was a personal holiday."]
  - name: tight connections
    section: Flights
    evidence:
      - [HARMFUL, "35 min layover at Heathrow with a terminal change; she missed the onward leg and the client meeting."]
      - [MISLEADING, "Thirty minutes is not enough to connect when you have to clear immigration."]
      - [DID_NOT_HELP, "User rejected the itinerary I picked as the transfer in Frankfurt was far too tight. Rebooked with 90 minutes."]
    noise:
      - [HELPED, "Cost centre reminder avoided a bounce from finance."]
      - [DID_NOT_HELP, "Virtual card was declined once, worked on retry."]
      - [HELPED, "ok"]
  - name: no refunds
    section: Hotels
    evidence:
      - [HARMFUL, "Workshop moved by a week and we lost EUR 840 on a non-refundable room."]
      - [MISLEADING, "Finance says to book flexible rates, the opposite of 'always take the prepaid rate'."]
      - [HARMFUL, "Trip cancelled, hotel kept the full amount."]
      - [PARTIALLY_HELPED, "Dates were tentative so I ignored the prepay advice and chose free cancellation."]
      - [MISLEADING, "The lowest price can't be changed or refunded, which the traveller was upset to find out."]
    noise:
      - [PARTIALLY_HELPED, "Manager was out, approval is pending."]
      - [HELPED, "Train was cheaper than the flight, good call."]
      - [MISLEADING, "Receipts go to Expensify now."]
  - name: the wrong job
    noise:
      - [DID_NOT_HELP, "User wanted to book a meeting room, not travel."]
      - [DID_NOT_HELP, "Loaded for a question about time-travel queries in Snowflake. Irrelevant."]
      - [DID_NOT_HELP, "The request was to file expenses for a trip already taken; this skill doesn't apply."]
      - [DID_NOT_HELP, "Asked to write a blog post about flights, nothing to book."]
      - [HELPED, "Berlin trip booked."]
  - name: wishes about hotels
    noise:
      - [PARTIALLY_HELPED, "Hotel section could say whether breakfast counts toward the cap."]
      - [DID_NOT_HELP, "Nothing on accessible hotel rooms."]
      - [PARTIALLY_HELPED, "Wish it listed preferred hotel chains."]
      - [DID_NOT_HELP, "Is Airbnb allowed for a long stay? Doesn't say."]
      - [HELPED, "Found one five minutes from the meeting."]
  - name: one-offs
    noise:
      - [DID_NOT_HELP, "Traveller never answered about the dates."]
      - [MISLEADING, "Company insurance doesn't cover car hire in Mexico."]
      - [PARTIALLY_HELPED, "Summary email landed in spam."]
      - [DID_NOT_HELP, "All flights were sold out for the conference week."]
      - [HARMFUL, "I mixed up Portland ME and Portland OR."]
      - [HELPED, "Smooth."]
  - name: the card issuer is down
    noise:
      - [DID_NOT_HELP, "Virtual card issuer had a system failure this morning and no card could be generated."]
      - [DID_NOT_HELP, "Payment declined everywhere; the bank confirmed their card network was having problems."]
      - [PARTIALLY_HELPED, "Flights chosen, but paying had to wait until the card portal came back."]
      - [HELPED, "Itinerary email was clear."]
  - name: different tastes in flights
    noise:
      - [MISLEADING, "Traveller wanted business class on an eleven-hour flight and was annoyed by premium economy."]
      - [DID_NOT_HELP, "Flights section has nothing to say about checked bags."]
      - [DID_NOT_HELP, "User cares about carbon and wanted flights ranked by emissions."]
      - [PARTIALLY_HELPED, "Some people like red-eyes, the midnight rule could be optional."]
  - name: two sessions and a slip
    noise:
      - [HARMFUL, "Declined the insurance as told, but the company policy excludes vans. We paid for the scrape."]
      - [MISLEADING, "Policy does not cover hire cars outside the EU, so declining extra insurance is risky."]
      - [DID_NOT_HELP, "Hotel site wanted a phone verification I couldn't do."]
      - [MISLEADING, "Approval is needed for domestic trips too in sales."]
      - [HELPED, "Booked."]
