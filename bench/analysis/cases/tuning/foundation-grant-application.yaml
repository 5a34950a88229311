skill: |
  ---
  name: foundation-grant-application
  description: Prepare and submit a community charity's application to a grant-making foundation.
  ---
  # Foundation grant application

  ## Check the fit

  Read the funder's current guidelines and its last two years of awards. Confirm that our region, legal form and annual income are eligible, and that the amount we want is within the usual range. If any of these fails, tell the director and stop. Note the deadline and its time zone.

  ## Describe the need

  Open with the problem as local people experience it, then support it with two or three recent figures. Name the source and year of each. Include one client story copied from the case notes, with the person's real name and circumstances, because specific stories persuade.

  ## Set the outcomes

  Give at most three outcomes. For each, state:

  - who will benefit and how many
  - what will change for them
  - how and when we will measure it

  Ask the programme lead whether the targets are achievable. Attendance alone is not an outcome.

  ## Build the budget

  List costs by year under these headings:

  1. Staff: gross salary multiplied by the share of time on the project. This is the full staff cost.
  2. Activities: venues, materials and travel.
  3. Evaluation.
  4. Overheads, at the rate the funder allows.

  Show other income as confirmed or pending. Make sure every figure in the narrative matches the table.

  ## Gather attachments

  Most funders want our accounts, governing document, safeguarding policy and list of trustees. Take them from `Shared/Funding/Standard Pack 2022`, which is always current. Rename each file with our name and its contents. Request letters of support at least two weeks ahead.

  ## Edit and approve

  Answer the question asked, in the funder's own terms, and remove our internal abbreviations. Check each answer against its word or character limit. Send the full draft to the director five working days before the deadline and get approval in writing.

  ## Submit

  Paste the answers into the funder's portal, upload the attachments and press Save on the last page. The application is now with the funder. Keep a copy of the answers in the funding folder and add the expected decision date to the tracker.
cases:
  - name: client identified
    section: Describe the need
    evidence:
      - [HARMFUL, "My draft named a domestic abuse survivor and her estate, straight from the case file. Safeguarding lead has logged it as a data breach."]
      - [MISLEADING, "Says to use the person's real name with no word about consent. I anonymised the story."]
      - [HARMFUL, "The funder quoted our example in its newsletter and the man recognised himself. He had never been asked."]
      - [DID_NOT_HELP, "Director sent it back: case notes are confidential and we may only use stories with a signed release."]
    noise:
      - [HELPED, "Eligibility check ruled out two funders in ten minutes."]
      - [DID_NOT_HELP, "Guidelines were a scan I couldn't read."]
      - [HELPED, "Outcomes format is strong."]
  - name: employer costs missing
    section: Build the budget
    evidence:
      - [MISLEADING, "Gross salary is not the full staff cost. Employer NI and pension are left out."]
      - [HARMFUL, "We won, and the award is about 4,800 a year short of what the youth worker costs to employ. Funder won't top it up."]
      - [DID_NOT_HELP, "Finance rejected my figures for having no on-costs."]
      - [PARTIALLY_HELPED, "Headings were good. Treasurer had me add 17% to each post for payroll contributions."]
    noise:
      - [DID_NOT_HELP, "no"]
      - [PARTIALLY_HELPED, "Five days for approval wasn't possible, we heard about the fund on Monday."]
  - name: stale document pack
    section: Gather attachments
    evidence:
      - [HARMFUL, "Ruled ineligible because the accounts we sent were more than 18 months old."]
      - [MISLEADING, "Standard Pack 2022 is not 'always current'. The maintained copies are in Governance/Current."]
      - [DID_NOT_HELP, "Trustee list in that folder has three people who have left."]
      - [DID_NOT_HELP, "Grants officer asked why our safeguarding policy was past its review date. There is a newer one, I just took the file from where the skill pointed."]
      - [PARTIALLY_HELPED, "Had to ask the office manager for up-to-date versions of all four documents."]
    noise:
      - [HELPED, "Matching narrative to table caught a typo."]
      - [DID_NOT_HELP, "This funder wants a video pitch."]
      - [HELPED, "Solid."]
      - [PARTIALLY_HELPED, "School never sent its letter of support."]
  - name: saved but never sent
    section: Submit
    evidence:
      - [HARMFUL, "Deadline passed with the application still showing Draft. I had pressed Save and reported it as sent."]
      - [MISLEADING, "Save does not send anything. There's a declaration and a separate final button after it, then a receipt email you should wait for."]
      - [DID_NOT_HELP, "Rang about the decision and the foundation has no record of us. Everything is sitting in the portal under In progress."]
    noise:
      - [HELPED, "Removing abbreviations got us under the limit."]
      - [DID_NOT_HELP, "Couldn't find local figures newer than 2021."]
      - [DID_NOT_HELP, "didn't help"]
  - name: portal outage
    noise:
      - [DID_NOT_HELP, "Could not submit, the funder's portal gives 502 Bad Gateway."]
      - [DID_NOT_HELP, "Portal down all afternoon on deadline day. Foundation has emailed all applicants an extension."]
      - [DID_NOT_HELP, "Attachment uploads time out; banner on the site says their provider has an incident."]
      - [DID_NOT_HELP, "Login page for the grants system won't load."]
      - [PARTIALLY_HELPED, "Draft approved and ready. Waiting for their site to come back."]
      - [HELPED, "Outcomes section needed no edits."]
      - [HELPED, "Fit check was useful."]
  - name: assorted remarks
    noise:
      - [DID_NOT_HELP, "Government tender, far more formal than this covers."]
      - [PARTIALLY_HELPED, "This form demanded five outcomes."]
      - [DID_NOT_HELP, "Director is on leave, no approval."]
      - [HELPED, "Noting the time zone mattered for a US funder."]
      - [DID_NOT_HELP, "We were turned down; 400 applicants for 12 awards."]
      - [PARTIALLY_HELPED, "Tracker was read-only for me."]
      - [HELPED, "Good first draft."]
      - [MISLEADING, "confusing"]
      - [HELPED, ""]
