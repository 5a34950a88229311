skill: |
  ---
  name: mail-merge-letters
  description: Produce personalised postal letters from an Excel list and a Word template.
  ---
  # Mail merge letters

  ## Prepare the list

  Put one recipient on each row, with headings in the first row and no merged cells. Format the ZIP code column as Number. Delete blank rows and save a dated copy of the workbook.

  ## Connect the template

  Open the letterhead template in Word. Choose Tools > Letters and Mailings > Mail Merge, select Letters, and browse to the workbook. Pick the sheet that holds the recipients and confirm that the first row contains headings.

  ## Insert fields

  Place the address block where it shows through the envelope window. Add the greeting line, with "Dear Customer" as the fallback. Insert amounts as plain merge fields; Word keeps the currency formatting from Excel.

  ## Proofread

  Preview the first record, the last record and the one with the longest address. Check that each letter fits on its page. Have the sender approve a sample, then fold one test print into an envelope.

  ## Print and post

  Merge all records to a new document and send it to the office printer with its default settings, which are double-sided. Count the envelopes against the list and take them to the mail room before three o'clock.
cases:
  - name: leading zeros lost
    section: Prepare the list
    evidence:
      - [HARMFUL, "Forty letters to New England came back undeliverable with four-digit ZIPs."]
      - [MISLEADING, "Setting that column to Number strips leading zeros. It has to be Text."]
      - [DID_NOT_HELP, "02134 turned into 2134 as soon as I applied the format. Restored from the original and padded the codes."]
    noise:
      - [HELPED, "Longest-address preview caught an overflow."]
      - [DID_NOT_HELP, "Printer out of toner."]
  - name: obsolete menu
    section: Connect the template
    evidence:
      - [DID_NOT_HELP, "There is no Tools menu in the user's Word."]
      - [MISLEADING, "Sent the user looking for 'Letters and Mailings' for ten minutes. That path is from 2003; now it is the Mailings tab, Start Mail Merge."]
      - [PARTIALLY_HELPED, "Attached the workbook through Select Recipients on the ribbon since the described clicks don't exist. Rest was accurate."]
      - [DID_NOT_HELP, "UI automation failed at the first click, menu item not found (Microsoft 365 on Windows)."]
    noise:
      - [HELPED, "Greeting fallback handled the nameless rows."]
      - [MISLEADING, "bad"]
      - [PARTIALLY_HELPED, "Our mail room closes at two."]
      - [HELPED, "Test fold was a good idea."]
  - name: raw amounts
    section: Insert fields
    evidence:
      - [MISLEADING, "Word does not keep Excel's currency format. $1,249.90 merged as 1249.9000000000001."]
      - [DID_NOT_HELP, "Balances printed with no dollar sign and ragged decimals; sender refused the sample."]
      - [PARTIALLY_HELPED, "Needed a numeric picture switch on the Amount field to get two decimal places."]
      - [HARMFUL, "Three hundred donors were thanked for their gift of '50' or '12.5'. Reprinting on letterhead."]
      - [MISLEADING, "Reformatted the cells three times trusting that the money style would carry over. It never does."]
    noise:
      - [HELPED, "Dated copy came in handy."]
      - [DID_NOT_HELP, "Letterhead template was locked by another user."]
      - [HELPED, "Quick and clear."]
  - name: letters back to back
    section: Print and post
    evidence:
      - [HARMFUL, "Each sheet had one customer's arrears letter on the front and another's on the back. Some were mailed before anyone noticed; privacy officer is involved."]
      - [DID_NOT_HELP, "120 recipients, 60 sheets. Had to shred them and redo single-sided."]
      - [MISLEADING, "Duplex default is wrong for one-page letters merged into a single job."]
    noise:
      - [HELPED, "List prep removed the blank letters we used to get."]
      - [PARTIALLY_HELPED, "No mention of labels."]
      - [DID_NOT_HELP, "nope"]
  - name: empty complaints
    noise:
      - [DID_NOT_HELP, "didn't work"]
      - [DID_NOT_HELP, ""]
      - [MISLEADING, "Confusing."]
      - [DID_NOT_HELP, "Could not complete the task."]
      - [HELPED, "Letters done."]
      - [DID_NOT_HELP, "User unhappy with result."]
  - name: scattered gripes
    noise:
      - [DID_NOT_HELP, "User only has LibreOffice."]
      - [PARTIALLY_HELPED, "Sender took two days to approve the sample."]
      - [DID_NOT_HELP, "Workbook was password protected and no one knew the password."]
      - [PARTIALLY_HELPED, "'Dear Customer' doesn't suit a parish newsletter."]
      - [DID_NOT_HELP, "Office has run out of window envelopes."]
      - [HELPED, "Sent 85 renewal notices."]
      - [HELPED, "Envelope count showed one missing."]
