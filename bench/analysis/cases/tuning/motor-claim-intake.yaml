skill: |
  ---
  name: motor-claim-intake
  description: Take the first report of a car insurance claim and route it to a handler.
  ---
  # Motor claim intake

  ## Safety first

  Ask whether anyone is hurt and whether the caller is somewhere safe. If anyone needs medical help or the road is blocked, tell them to ring the emergency services and offer to call back. Do not continue with questions while they are standing in traffic.

  ## Identify the policy

  Search by policy number or registration plate. Confirm the caller's name, date of birth and postcode. Check that the policy is active today; if it is not, tell the caller there is no cover and close the contact.

  ## Record the incident

  Take the account in the caller's own words, and then fill in:

  - the date, time and place;
  - weather and road conditions;
  - who was driving, and any passengers;
  - the police reference, if there is one.

  Do not comment on who was at fault.

  ## Other parties

  Record the make and colour of any other vehicle and where it was damaged. That is all the recovery team needs at this stage. Note whether the other driver said anything about the cause.

  ## Photographs

  Send the upload link by text. Ask for all four corners of the car, close views of the damage and the odometer. Dashcam footage is often overwritten within days, so ask the caller to save it now.

  ## Create the claim

  Submit the claim to the claims system:

  ```
  POST https://claims.example.com/v2/claims
  {"policy": "P123456", "loss_date": "2026-03-04", "type": "collision"}
  ```

  If the request times out, send it again until you get a claim number. Read the number back to the caller.

  ## Replacement car

  Every policy includes a courtesy car for the whole of the repair. Tell the caller so and book one with the hire partner before ending the call. Ask whether they need an automatic or a child seat.

  ## Routing

  Send claims with injuries to the injury team the same day. Send cars that cannot be driven to the total loss desk for assessment, and everything else to the repair network. Tell the caller who will contact them and by when.
cases:
  - name: "cover checked on wrong date"
    section: "Identify the policy"
    evidence:
      - [HARMFUL, "Turned away a customer whose policy ended on Monday. The crash was the Saturday before, so she was covered."]
      - [MISLEADING, "What matters is whether it was in force on the loss date, not today."]
      - [MISLEADING, "Accepted a claim for damage that happened two days before the policy began, since it shows as active now."]
    noise:
      - [HELPED, "Safety opening felt right."]
      - [DID_NOT_HELP, "Caller hung up."]
  - name: "third party details"
    section: "Other parties"
    evidence:
      - [DID_NOT_HELP, "Handler sent it back: no registration, name or insurer for the other driver."]
      - [HARMFUL, "The other motorist was still at the scene during the call and I never asked for his plate. Now untraceable, and our customer loses the excess."]
      - [MISLEADING, "\"That is all the recovery team needs\" - they say otherwise. A silver hatchback is not something they can pursue."]
      - [PARTIALLY_HELPED, "Asked for third-party contact details on my own initiative."]
    noise:
      - [HELPED, "Dashcam reminder was valuable."]
      - [PARTIALLY_HELPED, "Upload link slow."]
      - [DID_NOT_HELP, "poor"]
  - name: "duplicate claims"
    section: "Create the claim"
    evidence:
      - [HARMFUL, "Three claim numbers for one accident. The timed-out requests had all gone through."]
      - [HARMFUL, "Retrying created a duplicate, which tripped the fraud flag on an innocent customer."]
      - [MISLEADING, "Should search for an existing claim before resending. The POST isn't idempotent."]
      - [DID_NOT_HELP, "Two garages were instructed for the same car after my second submit."]
    noise:
      - [HELPED, "Routing rules are clear."]
      - [HELPED, "Incident checklist good."]
  - name: "courtesy car promised"
    section: "Replacement car"
    evidence:
      - [HARMFUL, "Customer is on the basic tier and has now been billed 420 for a hire I said was included."]
      - [MISLEADING, "It's an optional extra. Check the schedule first."]
      - [DID_NOT_HELP, "Hire partner declined the booking, no entitlement, after I had already promised a vehicle."]
      - [HARMFUL, "Complaint upheld against us for telling a third-party-only policyholder she'd get a car."]
      - [MISLEADING, "not every policy has this"]
    noise:
      - [PARTIALLY_HELPED, "No guidance for windscreen-only claims."]
      - [HELPED, "Smooth call."]
      - [DID_NOT_HELP, "Interpreter line was unavailable."]
  - name: "text gateway outage"
    noise:
      - [DID_NOT_HELP, "Photo link never arrived. Messaging provider has an incident open."]
      - [PARTIALLY_HELPED, "Texts are not going out today, so I emailed the upload link."]
      - [DID_NOT_HELP, "Caller didn't receive the link; IT says the gateway's down company-wide."]
      - [DID_NOT_HELP, "Couldn't collect photographs, text service outage."]
      - [HELPED, "Claim logged in eight minutes."]
  - name: "two on routing"
    noise:
      - [MISLEADING, "A car with just a flat tyre went to the total loss desk as it couldn't be driven. They bounced it."]
      - [DID_NOT_HELP, "Total loss desk rejected my referral: broken headlamp, undriveable but plainly repairable."]
      - [HELPED, "Injury claim reached the right team."]
      - [HELPED, "Good structure."]
      - [DID_NOT_HELP, "eh"]
      - [PARTIALLY_HELPED, "Caller found the ID questions tedious."]
