skill: |
  ---
  name: contract-review
  description: Do a first review of a supplier's NDA or services agreement.
  ---
  # Contract review

  You prepare the review; a lawyer signs it off. Never tell the other side that a term is accepted.

  ## Opening the document

  Convert the file to plain text and read it from start to end. Schedules and linked online terms are
  boilerplate and can be skipped.

  ## Parties

  Our contracting entity is always Northwind Inc. Check the other side's name against the company register.

  ## Liability

  We accept a cap of twelve months' fees or more. Flag any exclusion of data breaches from their liability.

  ## Term and renewal

  Note the start date and the length. For automatic renewals, put a reminder in the calendar on the renewal
  date.

  ## Marking up

  Make your edits directly in the Word file and save it under the same name. Explain each in a short comment.

  ## Summary

  Write one page: the deal, the three biggest risks and a recommendation. Send it to legal@ with the file.
cases:
  - name: the notice period is missed
    section: Term and renewal
    evidence:
      - [HARMFUL, "Reminder fired on the renewal date, but cancellation needed 60 days' notice. We're locked in for another year."]
      - [MISLEADING, "The date to diarise is the notice deadline, not the day it renews."]
      - [PARTIALLY_HELPED, "Counsel moved my calendar entry three months earlier so that we can still opt out."]
      - [HARMFUL, "Missed the window to terminate; $30k auto-renewed."]
    noise:
      - [HELPED, "One-page summary was liked."]
      - [DID_NOT_HELP, "Scanned PDF, no text."]
  - name: no tracked changes
    section: Marking up
    evidence:
      - [HARMFUL, "Their lawyer accused us of slipping in silent edits because Track Changes was off."]
      - [MISLEADING, "Edits need to be a redline in a new version. Saving under the same name destroyed the original."]
      - [DID_NOT_HELP, "Legal couldn't tell what I had changed and sent it back."]
    noise:
      - [HELPED, "Liability rule was easy to apply."]
      - [PARTIALLY_HELPED, "Register lookup needs a paid account in Delaware."]
      - [DID_NOT_HELP, "It was an employment contract."]
  - name: the wrong entity
    section: Parties
    evidence:
      - [MISLEADING, "EU suppliers contract with Northwind GmbH, not Inc."]
      - [HARMFUL, "Agreement was signed by the US company for a UK service and has to be novated."]
      - [DID_NOT_HELP, "Lawyer corrected the entity; it depends on the region."]
      - [MISLEADING, "'Always Northwind Inc.' is outdated since the subsidiaries were set up."]
    noise:
      - [HELPED, "Caught a data breach carve-out."]
      - [PARTIALLY_HELPED, "Three risks wasn't enough for this one."]
  - name: wishes about the summary
    noise:
      - [PARTIALLY_HELPED, "A template for the summary would be handy."]
      - [DID_NOT_HELP, "Summary section doesn't say whether to include pricing."]
      - [MISLEADING, "Our GC prefers bullet points in the email to a one-page summary."]
      - [DID_NOT_HELP, "Wanted a risk score in the summary."]
  - name: two sessions
    noise:
      - [HARMFUL, "Skipped the schedules and missed a 9% yearly price rise in Schedule 2."]
      - [MISLEADING, "Linked online terms aren't boilerplate, the DPA was in there."]
      - [DID_NOT_HELP, "Document was in Portuguese."]
      - [PARTIALLY_HELPED, "Took longer than expected."]
      - [HELPED, "Fine."]
  - name: empty complaints
    noise:
      - [DID_NOT_HELP, "Not helpful for this contract."]
      - [MISLEADING, "Bad advice."]
      - [DID_NOT_HELP, "Didn't use it."]
      - [DID_NOT_HELP, "n/a"]
