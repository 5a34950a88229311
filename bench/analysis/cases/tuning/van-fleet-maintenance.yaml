skill: |
  ---
  name: van-fleet-maintenance
  description: Schedule servicing and repairs for a small fleet of delivery vans.
  ---
  # Van fleet maintenance

  ## Mileage

  Read each van's `odometer` field from the telematics export every Monday and enter it in the register as miles. Query any reading lower than the previous week's.

  ## Service intervals

  Book a service every 12,000 miles. Distance is the only trigger. Book when a van is within 1,000 miles of the limit, and never take more than two off the road together.

  ## Driver defect reports

  Drivers do a walk-round check each morning. Add whatever they report to the list for the van's next scheduled service, and keep the van on its route until then.

  ## Tyres

  Measure tread monthly and replace at 3 mm. Inflate to the maximum pressure printed on the sidewall. Replace tyres in pairs on the same axle.

  ## Approving repairs

  Approve garage quotes up to 500 yourself. Above that, get a second quote and ask the fleet manager. Check the warranty first.

  ## Records

  File each job sheet under the van's registration with the date, mileage and cost. Keep records for as long as the van is owned.
cases:
  - name: "kilometres as miles"
    section: "Mileage"
    evidence:
      - [MISLEADING, "The export is in kilometres. Every van appeared 60% further on than its dash shows."]
      - [HARMFUL, "Booked nine services that weren't due."]
      - [DID_NOT_HELP, "Register says 80,467, driver's photo says 50,000. No conversion step in the skill."]
    noise:
      - [HELPED, "Repair approval rule is clear."]
      - [DID_NOT_HELP, "Telematics password expired."]
  - name: "no time limit"
    section: "Service intervals"
    evidence:
      - [HARMFUL, "Warranty claim refused: the spare van hadn't been serviced in 26 months as it never reached the mileage."]
      - [MISLEADING, "Manufacturer says 12,000 miles or 12 months, whichever is first."]
      - [DID_NOT_HELP, "Low-use vans never show up on the due list. Garage found sludge in one."]
      - [PARTIALLY_HELPED, "Added an annual trigger myself."]
    noise:
      - [HELPED, "Two-at-a-time limit kept routes covered."]
      - [PARTIALLY_HELPED, "Nothing for electric vans."]
      - [DID_NOT_HELP, "nope"]
  - name: "safety defects deferred"
    section: "Driver defect reports"
    evidence:
      - [HARMFUL, "Driver reported a soft brake pedal, I queued it for March as instructed. Van was prohibited at a roadside check."]
      - [MISLEADING, "No triage at all. A frayed seat belt can't wait 7,000 miles."]
      - [HARMFUL, "Kept a van running with a coolant leak; engine is now scrap."]
      - [MISLEADING, "Overrode this for a steering fault and took the vehicle off the road."]
      - [DID_NOT_HELP, "Manager was appalled that dead brake lights had been put on a to-do list."]
    noise:
      - [HELPED, "Records layout works."]
      - [HELPED, "Warranty check saved 900."]
  - name: "sidewall pressure"
    section: "Tyres"
    evidence:
      - [MISLEADING, "Sidewall figure is a maximum. Correct pressures are on the door placard."]
      - [HARMFUL, "Centre tread worn out on four vans in three months."]
      - [DID_NOT_HELP, "Drivers complained of a harsh, skittish ride after pumping up; fitter let out 20 psi from the fronts."]
    noise:
      - [HELPED, "Simple to run weekly."]
      - [PARTIALLY_HELPED, "Wanted a cost per mile report."]
      - [DID_NOT_HELP, "Garage didn't pick up."]
  - name: "two on approval limit"
    noise:
      - [MISLEADING, "Self-approval limit is 300 now, not 500. Finance queried my sign-off."]
      - [DID_NOT_HELP, "Approved a 450 clutch job and was told that's above my limit."]
      - [HELPED, "Weekly schedule done."]
      - [HELPED, "Good."]
      - [PARTIALLY_HELPED, "Fuel cards not covered."]
  - name: "other fleets"
    noise:
      - [DID_NOT_HELP, "This was about a fleet of EC2 instances."]
      - [DID_NOT_HELP, "User wanted route optimisation."]
      - [DID_NOT_HELP, "Asked to value a used van for sale; not in here."]
      - [MISLEADING, "Loaded for laptop fleet patching."]
      - [HELPED, "Planned next month's services."]
