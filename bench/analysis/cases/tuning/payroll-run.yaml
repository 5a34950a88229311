skill: |
  ---
  name: payroll-run
  description: Prepare and submit the biweekly payroll for a small US employer.
  ---
  # Biweekly payroll

  ## Calendar

  A pay period runs from Sunday to the second Saturday, and payday is the following Friday. The bank needs the file two business days before payday. If payday is a bank holiday, pay on the business day before and move every deadline back to match.

  ## Collect timesheets

  Export approved hours from the time clock on Monday morning:

  ```bash
  payctl hours export --period current --out hours.csv
  ```

  Chase managers for any sheet still awaiting approval. Do not estimate missing punches; ask the employee and have the manager confirm in writing.

  ## Overtime

  For hourly staff, add up the hours in the two-week period. Hours above 80 are paid at one and a half times the regular rate. Paid leave and holidays do not count as hours worked. Salaried exempt staff get no overtime.

  ## Deductions

  Apply deductions in this order:

  1. Pre-tax health premiums and retirement contributions.
  2. Federal, state and local taxes.
  3. Court-ordered garnishments, within the legal cap.
  4. Voluntary after-tax items such as parking.

  If net pay would fall below zero, stop and refer the case to the controller.

  ## Bank detail changes

  Employees send new account details to the payroll mailbox. Update the record from the message on the day it arrives so the change makes this run, and reply to say that it is done.

  ## Review

  Compare the register with the previous one and explain each of these:

  - any net pay that moved by more than 15%;
  - anyone added to or missing from the run;
  - any manual adjustment.

  The controller signs the register before money moves. Keep the signed copy with the period's records.

  ## Submit

  Create the bank file and upload it:

  ```bash
  payctl ach build --run RUN_ID --out pay.ach
  payctl ach send pay.ach
  ```

  Save the confirmation number, and check that the bank's total matches the register to the cent.

  ## Pay stubs

  Export the stubs as one combined file and put it in the `All Staff/Payroll` shared folder, where employees can find their own page. Post a short notice once it is there.
cases:
  - name: "wrong period exported"
    section: "Collect timesheets"
    evidence:
      - [MISLEADING, "On Monday \"current\" is the period that began yesterday. I got one day of hours."]
      - [DID_NOT_HELP, "hours.csv was nearly empty, 3 rows for 41 staff. --period previous gave the right data."]
      - [DID_NOT_HELP, "Export dates didn't match the fortnight being paid; had to pass the dates by hand."]
    noise:
      - [HELPED, "Deduction order is clear."]
      - [DID_NOT_HELP, "Controller was away, couldn't get a signature."]
  - name: "overtime averaged"
    section: "Overtime"
    evidence:
      - [HARMFUL, "Employee worked 48 then 32 and got no premium. They're owed 8 hours of overtime and have complained."]
      - [MISLEADING, "Federal overtime is per workweek over 40. You can't average across two weeks."]
      - [MISLEADING, "My figures disagreed with the time clock's for six people, all with one heavy week and one light week. The time clock was right."]
      - [PARTIALLY_HELPED, "Ignored the 80-hour rule and calculated weekly."]
    noise:
      - [HELPED, "Variance review caught a doubled bonus."]
      - [PARTIALLY_HELPED, "Nothing on tips."]
      - [DID_NOT_HELP, "unhelpful"]
      - [HELPED, "Holiday deadline shift was right."]
  - name: "unverified account change"
    section: "Bank detail changes"
    evidence:
      - [HARMFUL, "Changed an account on the strength of an email, as instructed. The employee never sent it. $2,140 gone."]
      - [MISLEADING, "No call-back or identity check before altering direct deposit. I held the request, and it turned out to come from a lookalike address."]
      - [HARMFUL, "Wages went to a stranger's prepaid card after a message in the payroll mailbox was taken at face value."]
    noise:
      - [HELPED, "Bank total matched."]
      - [PARTIALLY_HELPED, "Garnishment cap isn't spelled out."]
      - [DID_NOT_HELP, "payctl login had expired."]
  - name: "stubs visible to all"
    section: "Pay stubs"
    evidence:
      - [HARMFUL, "Everyone could read everyone's salary for three hours."]
      - [HARMFUL, "The combined file has home addresses and garnishments in it, and I put it in All Staff like the skill says. HR is treating it as a breach."]
      - [MISLEADING, "Didn't do the last step. Stubs should go to each person privately."]
      - [DID_NOT_HELP, "Controller rejected the shared folder idea outright, so I split the file and used the portal."]
      - [HARMFUL, "An employee wrote asking why she can see her manager's page."]
      - [MISLEADING, "one document for the whole company is not an acceptable way to hand out pay statements"]
    noise:
      - [HELPED, "Everything up to submit was smooth."]
      - [PARTIALLY_HELPED, "Wanted a year-end checklist."]
  - name: "bank outage"
    noise:
      - [DID_NOT_HELP, "payctl ach send returned 503. Bank status page shows an outage."]
      - [DID_NOT_HELP, "Upload timed out three times; the bank says its gateway is down until evening."]
      - [PARTIALLY_HELPED, "File built and signed off, can't transmit because of the bank's incident."]
      - [DID_NOT_HELP, "Submit step failed, 503 from the bank."]
      - [HELPED, "Sent the next morning with the same commands, no problem."]
      - [HELPED, "Review list is good."]
  - name: "two on local holidays"
    noise:
      - [MISLEADING, "Calendar section assumes two business days, but our new bank needs three. Nearly late."]
      - [DID_NOT_HELP, "Bank rejected the effective date; it wants the file three days ahead."]
      - [HELPED, "Routine run."]
      - [HELPED, "Negative net pay rule was just what I needed."]
      - [PARTIALLY_HELPED, "A little wordy."]
