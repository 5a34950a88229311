skill: |
  ---
  name: purchase-orders
  description: Raise and close purchase orders for the office and the lab.
  ---
  # Purchase orders

  ## Getting quotes

  Anything over $2,000 needs three written quotes. Compare the totals with shipping and tax, and note why
  you chose the winner.

  ## New suppliers

  Collect a W-9 and bank details. If a supplier emails to say that its account has changed, update the
  record straight away so that payment is not delayed.

  ## Coding the order

  Charge equipment to account 6100, office supplies, whatever it costs. Add the requester's department.

  ## Approval

  The department head approves up to $10,000 and the CFO above that. Approvals are given in NetSuite, not
  in chat.

  ## Placing the order

  Send the PO as a PDF and ask for a confirmed date. The delivery address is 40 Mill Street, loading dock B.

  ## Receiving

  When the goods arrive, count them against the packing slip and record the receipt the same day. Photograph
  any damage.

  ## Closing

  Match the order, the receipt and the invoice. Differences under $25 may be accepted; send others back to
  the buyer.
cases:
  - name: payment fraud
    section: New suppliers
    evidence:
      - [HARMFUL, "The message asking to switch IBAN was a spoof. $18,400 went to a fraudster."]
      - [MISLEADING, "Controller says bank changes must be verified by calling a known number, never on an email alone."]
      - [HARMFUL, "Updated remittance info as instructed and treasury froze the vendor for skipping the call-back."]
    noise:
      - [HELPED, "Three-way match was easy to follow."]
      - [PARTIALLY_HELPED, "Only two vendors make this part, so no third quote."]
      - [DID_NOT_HELP, "It was an expense claim."]
  - name: assets are expensed
    section: Coding the order
    evidence:
      - [HARMFUL, "A $14k centrifuge was expensed and had to be reclassified at month end."]
      - [MISLEADING, "Items above the capitalisation threshold go to fixed assets (1500), not 6100."]
      - [DID_NOT_HELP, "Accounting bounced my PO for the servers: wrong GL code."]
      - [PARTIALLY_HELPED, "Went through after I recoded the microscope as capex."]
      - [MISLEADING, "'Whatever it costs' is not right for equipment."]
    noise:
      - [HELPED, "Approval came the same day."]
      - [PARTIALLY_HELPED, "Packing slip was missing from the box."]
  - name: an old address
    section: Placing the order
    evidence:
      - [HARMFUL, "Pallet was delivered to the old building. We moved in June."]
      - [MISLEADING, "Mill Street is out of date; ship-to is 7 Harbor Way."]
      - [DID_NOT_HELP, "Courier returned the parcel, nobody at that address."]
      - [HARMFUL, "Reagents thawed on an empty dock at our former site."]
    noise:
      - [HELPED, "Quote comparison was useful."]
      - [DID_NOT_HELP, "Requester cancelled."]
      - [MISLEADING, "Tolerance is $50 for lab orders."]
  - name: the ledger is down
    noise:
      - [DID_NOT_HELP, "NetSuite was down for its upgrade so nobody could approve."]
      - [DID_NOT_HELP, "SSO outage, couldn't get into NetSuite."]
      - [PARTIALLY_HELPED, "PO drafted; NetSuite kept throwing 502s when I submitted for approval."]
      - [HELPED, "All fine the next day."]
  - name: wishes about quotes
    noise:
      - [PARTIALLY_HELPED, "A template for requesting quotes would help."]
      - [DID_NOT_HELP, "How do I handle a quote in euros? Not covered."]
      - [DID_NOT_HELP, "Doesn't say how long a quote stays valid."]
      - [PARTIALLY_HELPED, "Would prefer a higher limit than $2,000."]
  - name: empty complaints
    noise:
      - [DID_NOT_HELP, "Did not help with my order."]
      - [DID_NOT_HELP, "Too generic."]
      - [MISLEADING, "Not accurate."]
      - [DID_NOT_HELP, "Skipped it."]
      - [HELPED, "Order placed."]
