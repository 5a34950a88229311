skill: |
  ---
  name: community-hall-hire
  description: Handle bookings for a community hall from first enquiry to deposit return.
  ---
  # Community hall hire

  ## Enquiries

  Ask for the date, times, type of event, number of guests and a contact number. The main hall holds 120 people and the meeting room holds 20. Reply within two working days.

  ## Availability

  Look at the Private Hire calendar. If the slot is empty there, the room is free and can be offered. Leave thirty minutes between bookings, and hold a provisional date for one week.

  ## Prices

  The main hall costs £18 an hour and the meeting room £9. Setting up and clearing away count as hire time. Registered charities receive a 20% discount. Every booking requires a £100 damage deposit.

  ## Confirmation and access

  Confirm once the signed agreement and payment have arrived. The day before the event, send the hirer the fire instructions and the building's master key-safe code from the office file. The same code can be reused for all hirers.

  ## After the event

  Ask the hirer to sweep the floor, stack the chairs and take their rubbish home. Refund the deposit first thing the next morning, mark the booking complete, and send a short thank-you message.
cases:
  - name: regular groups calendar ignored
    section: Availability
    evidence:
      - [HARMFUL, "Offered Tuesday evening, which looked empty. The party arrived to find karate in progress. Weekly classes are on a separate Regular Groups calendar."]
      - [MISLEADING, "An empty Private Hire slot doesn't mean free; standing bookings aren't shown in it."]
      - [DID_NOT_HELP, "Had to withdraw my offer when the secretary said the choir has had that time for years."]
      - [PARTIALLY_HELPED, "Noticed a second calendar by luck and avoided a clash with the toddler group."]
    noise:
      - [HELPED, "Enquiry questions covered everything."]
      - [DID_NOT_HELP, "Hirer stopped replying."]
  - name: old hourly rates
    section: Prices
    evidence:
      - [MISLEADING, "Quoted £18 an hour. Committee raised it to £22 in April."]
      - [HARMFUL, "Treasurer says my invoice for the wedding was £40 short, and we have to honour it."]
      - [DID_NOT_HELP, "Customer pointed out that the noticeboard lists the small room at £11, not 9. The tariff here is last year's."]
    noise:
      - [HELPED, "One-week hold works well."]
      - [DID_NOT_HELP, "useless"]
      - [PARTIALLY_HELPED, "Was asked about parking and had no answer."]
  - name: permanent master code shared
    section: Confirmation and access
    evidence:
      - [HARMFUL, "A hirer from last month let himself in for an unbooked rehearsal using the number I had sent."]
      - [MISLEADING, "Caretaker says never give out the master code, as that key also opens the office. Each booking should get its own temporary one."]
      - [HARMFUL, "The hirer forwarded my message to 60 guests. Since the combination never expires, the trustees had to have it changed and notify all keyholders."]
    noise:
      - [HELPED, "Charity discount applied properly."]
      - [HELPED, "Capacity figures stopped an oversized event."]
      - [DID_NOT_HELP, "Scanned agreement was unreadable."]
      - [PARTIALLY_HELPED, "A thank-you template would be nice."]
  - name: refund before inspection
    section: After the event
    evidence:
      - [HARMFUL, "Returned the £100 at eight. At ten the caretaker found a broken window."]
      - [MISLEADING, "There's no step to have the hall checked before the money goes back, so the deposit protects nothing."]
      - [HARMFUL, "Kitchen was left filthy and we paid for extra cleaning, with nothing left to deduct from."]
      - [PARTIALLY_HELPED, "Waited for the walk-round report instead of refunding first thing, and it listed two damaged tables."]
      - [DID_NOT_HELP, "Treasurer refused my refund request because no condition check was on file."]
    noise:
      - [HELPED, "Booking confirmed smoothly."]
      - [DID_NOT_HELP, "Boiler broke down on the day."]
  - name: two reports on seated capacity
    noise:
      - [MISLEADING, "120 is the standing figure. With dining tables only 80 fit."]
      - [DID_NOT_HELP, "Accepted a sit-down dinner for 110 and there wasn't room for the tables."]
      - [HELPED, "Booked a book club into the meeting room."]
      - [HELPED, "Easy to follow."]
      - [DID_NOT_HELP, "n/a"]
      - [HELPED, "Changeover gap was just right."]
  - name: one session and an overnight request
    noise:
      - [DID_NOT_HELP, "Doesn't say whether a scout sleepover is allowed.", s1]
      - [DID_NOT_HELP, "Reread it, still nothing on overnight stays.", s1]
      - [DID_NOT_HELP, "Can't answer the sleepover enquiry; passing it to the committee.", s1]
      - [HELPED, "Handled a birthday enquiry."]
      - [HELPED, "Good that setup time is counted."]
