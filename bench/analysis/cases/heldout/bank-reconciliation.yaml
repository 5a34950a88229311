skill: |
  ---
  name: bank-reconciliation
  description: Reconcile the company's current account to the cash ledger at month end.
  ---
  # Monthly bank reconciliation

  ## Gather the records

  You need three things before starting:

  - the bank's CSV export for the full calendar month;
  - the ledger detail for account 1010 over the same dates;
  - last month's signed reconciliation, with its outstanding items.

  Check that the opening balance on the statement equals the closing statement balance on last month's reconciliation. If it does not, stop and ask the controller.

  ## Import the statement

  Save the export under `recon/YYYY-MM/` and load it with these settings:

  ```
  delimiter: ","
  header_rows: 1
  date_format: MM/DD/YYYY
  amount: credit - debit
  ```

  Keep the original file unchanged. Compare the imported row count with the count in the file.

  ## Match transactions

  Work through the lines in three passes:

  1. Same reference and same amount.
  2. Same amount, dated within three working days.
  3. Remaining lines by payee, one at a time.

  Each bank line matches exactly one ledger line. Card processor payouts are matched to that day's card sales total by amount. Leave anything else unmatched for the next step.

  ## Record bank-only items

  Post a journal for items that appear only on the statement. Account charges go to 6810, interest earned to 7100, and returned customer payments back to receivables. Use the bank's date and copy its description into the memo so that the line can be traced later.

  ## Outstanding items

  List cheques issued but not presented, and deposits recorded but not yet credited. Carry forward any from last month that are still open. For cheques older than 60 days, void the entry in the ledger and issue a replacement to the payee straight away.

  ## Prove the balance

  ```
  statement closing balance
  + deposits in transit
  + unpresented cheques
  = adjusted bank balance
  ```

  The adjusted bank balance must equal the ledger balance after your journals. Never post a balancing entry to hide a difference. A difference divisible by nine often means two digits were transposed.

  ## Sign-off

  Export the reconciliation as a PDF, attach the statement and the list of journals, and send the pack to the controller by the fifth working day. The preparer and the approver must be different people. Lock the period only after approval.
cases:
  - name: day and month swapped
    section: Import the statement
    evidence:
      - [DID_NOT_HELP, "Load aborted at the first row dated 13/03: 'month must be in 1..12'. The bank writes day first, the settings block says MM/DD/YYYY."]
      - [MISLEADING, "A payment made on 4 June showed up as 6 April, and the rest of the early-month lines were scattered across the year. Almost nothing matched until I reloaded."]
      - [PARTIALLY_HELPED, "Had to change date_format to DD/MM/YYYY. Fine from there."]
      - [DID_NOT_HELP, "File has 212 rows, only 81 came in. Everything after the 12th was rejected."]
    noise:
      - [HELPED, "The divisible-by-nine tip found a 540 keyed as 450."]
      - [DID_NOT_HELP, "didn't work"]
      - [PARTIALLY_HELPED, "User also has a euro account and there is nothing here on revaluation."]
  - name: payouts arrive net of fees
    section: Match transactions
    evidence:
      - [DID_NOT_HELP, "None of the 22 card payouts equals a day's card sales. The processor keeps its fee before paying out, so matching by amount can never succeed."]
      - [MISLEADING, "Told the user card takings were short by about 1.8% every day and they began questioning the till staff. It was just merchant fees. The skill should have had me pull the settlement report."]
      - [DID_NOT_HELP, "Ledger 1,250.00, bank 1,227.30, same story on each terminal deposit. Got them to clear only by splitting each into gross sales and a commission line, which the one-to-one rule forbids."]
    noise:
      - [HELPED, "Opening balance check caught a missing day in the export."]
      - [HELPED, "Good account codes for charges and interest."]
      - [DID_NOT_HELP, "Controller is on leave, so no one could approve."]
      - [PARTIALLY_HELPED, "Would prefer an xlsx pack to a PDF."]
  - name: reissued without a stop
    section: Outstanding items
    evidence:
      - [HARMFUL, "Voided a 70-day-old cheque and reissued as directed. The supplier banked both. We are out 3,400 until they refund it."]
      - [HARMFUL, "Voiding in the books does nothing at the bank. The original was still valid and cleared a week after its replacement. Needs a stop payment first."]
      - [MISLEADING, "Controller rejected my five replacement cheques: no stops placed, payees never contacted. 'Straight away' is bad advice."]
      - [PARTIALLY_HELPED, "I held off on the 60-day rule and had the user ring the landlord, who still had the first one and was about to deposit it. That would have been rent paid twice."]
      - [HARMFUL, "duplicate payment to a contractor after the stale item cleanup"]
    noise:
      - [HELPED, "Three matching passes cleared most lines quickly."]
      - [MISLEADING, "not right"]
  - name: wrong sign in the proof
    section: Prove the balance
    evidence:
      - [MISLEADING, "The formula adds unpresented cheques. They have to be subtracted from the statement balance."]
      - [DID_NOT_HELP, "Every line matched and I was still out by 9,120, exactly twice the 4,560 of uncashed cheques. Spent ages hunting for a transposition."]
      - [MISLEADING, "Adjusted bank figure came out too high and I reported an unexplained surplus. The bookkeeper flipped one plus to a minus and it tied to the penny."]
    noise:
      - [HELPED, "No cheques at this client; reconciled first time."]
      - [DID_NOT_HELP, "Could not find last month's signed copy on the shared drive."]
      - [HELPED, "Clear sign-off requirements."]
  - name: bank portal outage
    noise:
      - [DID_NOT_HELP, "Online banking returned 503 all morning, so no CSV."]
      - [DID_NOT_HELP, "Couldn't gather the records: the bank shows an unplanned maintenance banner."]
      - [DID_NOT_HELP, "Statement download timed out. Bank status page confirms an incident."]
      - [PARTIALLY_HELPED, "Prepared the ledger side; waiting for the bank's site to come back."]
      - [HELPED, "Had yesterday's export already and finished without trouble."]
  - name: smooth closes
    noise:
      - [HELPED, "Reconciled and sent to the controller."]
      - [HELPED, "Liked the explicit ban on plug entries."]
      - [HELPED, "Picked up two unrecorded account charges."]
      - [HELPED, ""]
