skill: |
  ---
  name: sales-commissions
  description: Calculate quarterly commissions for account executives and issue their statements.
  ---
  # Quarterly sales commissions

  ## Pull the deals

  Export all opportunities with the stage Closed Won whose Created Date falls in the quarter. Include these columns:

  - opportunity ID and account name;
  - owner and any split percentages;
  - first-year contract value and currency;
  - signature date and a link to the signed order form.

  Save the export unchanged as the source tab of the workbook. A deal without a signed order form is held until sales operations supplies one.

  ## Work out credit

  Commission is earned on first-year recurring value, after discounts and before tax. Exclude one-off setup fees and expenses billed to the customer. Convert foreign currency at finance's published rate for the month of signature. Where two people share a deal, apply the recorded split and check that it totals 100%.

  ## Apply the rates

  Divide each person's credit by their quarterly quota to find attainment.

  ```
  attainment      rate
  up to 100%       8%
  100% to 150%    12%
  above 150%      15%
  ```

  Find the band that the person reached and multiply their whole credit by that rate. New starters use the reduced quota in their offer letter. Round only the final amount, to the nearest cent.

  ## Adjustments

  Start from the calculated commission, then:

  1. Deduct commission on deals cancelled within 90 days of signature.
  2. Add any contest prizes approved in writing by the sales director.
  3. Add or deduct agreed corrections from the previous quarter.

  The result is the amount payable. Give each adjustment its own line with a reason and the name of the approver.

  ## Send statements

  Make one tab per person showing deals, credit, attainment, rate and adjustments. Email the workbook to the sales team list so that everyone can check their own tab. Allow five working days for questions, and log each dispute with its outcome.

  ## Approval and payment

  The sales director and the finance controller both approve the totals. Send payroll the employee number and gross amount by the fifteenth of the month after quarter end. Compare the total with the accrual, explain any variance over 5%, and make the workbook read-only once it has been paid.
cases:
  - name: filtered on the wrong date
    section: Pull the deals
    evidence:
      - [MISLEADING, "Filtering on Created Date leaves out everything opened earlier and signed this quarter. Should be Close Date."]
      - [HARMFUL, "Our top enterprise rep got a statement for zero. Her deals take nine months, so none was in the export."]
      - [DID_NOT_HELP, "My list totals 410k against 1.3M bookings in finance's report. Only short-cycle opportunities came through."]
      - [PARTIALLY_HELPED, "Re-ran the report by signature date and 31 missing wins appeared."]
    noise:
      - [HELPED, "Split check found a deal credited at 120%."]
      - [DID_NOT_HELP, "Finance hasn't published the March exchange rate yet."]
  - name: accelerator applied to everything
    section: Apply the rates
    evidence:
      - [HARMFUL, "Overpaid a rep at 110% by 8,000. The plan pays 12% only on the portion over quota; the skill has you multiply the whole credit."]
      - [MISLEADING, "Bands are marginal according to the signed comp plan."]
      - [DID_NOT_HELP, "Controller's figures agree with mine for everyone under target and are much lower for everyone over. Rebuilt it as a tiered calculation."]
    noise:
      - [HELPED, "Good reminder to exclude setup fees."]
      - [PARTIALLY_HELPED, "Couldn't locate one offer letter."]
      - [DID_NOT_HELP, "wrong"]
      - [HELPED, "Dispute log kept things orderly."]
  - name: draws not recovered
    section: Adjustments
    evidence:
      - [HARMFUL, "Reps get a monthly recoverable draw. The three-item list never subtracts it, so four people were paid the same money twice."]
      - [DID_NOT_HELP, "Payroll bounced the file: amounts are not net of advances already paid in the quarter."]
      - [MISLEADING, "Told a new hire 9,200 was payable. She had already received 6,000 up front against it. Awkward correction."]
      - [PARTIALLY_HELPED, "Clawbacks and prizes OK, but I had to add a fourth deduction for draw balances."]
      - [DID_NOT_HELP, "no step for netting off prepaid commission"]
    noise:
      - [HELPED, "Variance check was useful."]
      - [DID_NOT_HELP, "Reseller partners are on a different plan, out of scope."]
      - [HELPED, "Rounding rule settled a one-cent argument."]
  - name: everyone sees all earnings
    section: Send statements
    evidence:
      - [HARMFUL, "Mailed the workbook to the team list as written. All 24 reps can see each other's pay. HR has opened an incident."]
      - [MISLEADING, "Declined to send a file containing everybody's compensation to a group address; made individual PDFs."]
      - [HARMFUL, "Within an hour two people had complained about a colleague's lower quota, which they read on his tab. Recall failed."]
    noise:
      - [HELPED, "Credit rules are unambiguous."]
      - [PARTIALLY_HELPED, "Cutoff was the twelfth this month due to a holiday."]
  - name: one session disputes currency
    noise:
      - [MISLEADING, "User thinks the exchange rate should be the invoice day's, not the signature month's.", s1]
      - [DID_NOT_HELP, "Again the monthly rate gives less than the user expects on the yen deal.", s1]
      - [DID_NOT_HELP, "Still disagree with the conversion rule.", s1]
      - [HELPED, "Multi-currency credit tied to finance's numbers."]
      - [HELPED, "Approvals went through on time."]
      - [HELPED, "Held two deals lacking order forms, correctly."]
  - name: other kinds of commission
    noise:
      - [DID_NOT_HELP, "User is an illustrator pricing art commissions."]
      - [DID_NOT_HELP, "Request was a commissioning checklist for a boiler."]
      - [DID_NOT_HELP, "Wanted next quarter's sales forecast. Not this skill."]
      - [DID_NOT_HELP, "Question concerned an estate agent's fee on a house sale."]
