skill: |
  ---
  name: hiring-pipeline
  description: Move candidates through Greenhouse, from application to offer.
  ---
  # Hiring pipeline

  ## Posting a role

  Copy the closest template, fill in the team and level, and have the hiring manager read it. Leave pay out
  of the advert; it is discussed at the offer stage.

  ## Adding candidates

  For a referral or a sourced profile, create a new candidate with `POST /candidates` and attach the CV. Set
  the source so that reports are right.

  ## Screening

  Compare the CV with the must-have list only. Write two sentences of reasons, and never mention age,
  family or nationality.

  ## Arranging interviews

  Offer three slots over the next week. Panels are four interviews of 45 minutes, with a break in the
  middle. Send the video link and the names of the interviewers the day before.

  ## Collecting scorecards

  Remind interviewers after 24 hours. Paste the ratings received so far into the reminder so that they
  have context.

  ## Rejections

  Call the reject endpoint with a reason. The candidate is emailed automatically, so there is nothing more
  to send.

  ## Offers

  Draft the letter from the approved band, get sign-off from finance and send it through DocuSign with a
  week to reply.
cases:
  - name: pay must be shown
    section: Posting a role
    evidence:
      - [HARMFUL, "Legal pulled the listing: New York and Colorado require a salary range."]
      - [MISLEADING, "Says to leave pay out, which breaks transparency laws for remote US jobs."]
      - [DID_NOT_HELP, "The job board refused the post without min and max compensation."]
      - [PARTIALLY_HELPED, "Template was good. Recruiter added the salary band to the ad afterwards."]
    noise:
      - [HELPED, "Screening rubric kept it fair."]
      - [DID_NOT_HELP, "API key lacked Harvest permissions."]
  - name: duplicates
    section: Adding candidates
    evidence:
      - [HARMFUL, "She had applied in March, so now there are two profiles and two recruiters contacted her."]
      - [MISLEADING, "Should search by email first. POST /candidates happily makes duplicates."]
      - [HARMFUL, "Imported 60 referrals and 17 already existed; ops had to merge them by hand."]
    noise:
      - [HELPED, "Three slots worked well."]
      - [PARTIALLY_HELPED, "Finance sign-off is slow."]
      - [DID_NOT_HELP, "We use Lever in this subsidiary."]
      - [PARTIALLY_HELPED, "CV was a scanned image, hard to screen."]
  - name: no email goes out
    section: Rejections
    evidence:
      - [HARMFUL, "Applicant wrote three weeks later asking for news. We had closed him out but he was never told."]
      - [MISLEADING, "No mail is sent unless you pass rejection_email with a template id."]
      - [HARMFUL, "Forty people ghosted, and a Glassdoor review about it. 'Emailed automatically' is untrue."]
      - [PARTIALLY_HELPED, "Status changed but the activity feed showed no message, so I wrote to the candidate myself."]
      - [DID_NOT_HELP, "Rejected in the system, no notification went out."]
    noise:
      - [HELPED, "Offer letter signed in a day."]
      - [MISLEADING, "Design panels are five interviews, not four."]
  - name: the vendor is down
    noise:
      - [DID_NOT_HELP, "DocuSign was down, offer could not be sent."]
      - [DID_NOT_HELP, "Envelope stuck in DocuSign for hours; their status page shows degraded service."]
      - [PARTIALLY_HELPED, "Letter drafted and approved, but the e-signature provider had an outage."]
      - [HELPED, "Reminder got all scorecards in."]
  - name: wishes about interviews
    noise:
      - [PARTIALLY_HELPED, "Would help to cover on-site interviews and travel."]
      - [DID_NOT_HELP, "Doesn't say what to do when an interviewer cancels."]
      - [MISLEADING, "I think 45 minutes is short for a system design interview."]
      - [PARTIALLY_HELPED, "A template for the slots email would save time."]
      - [HELPED, "Panel booked."]
  - name: scattered
    noise:
      - [DID_NOT_HELP, "Candidate withdrew before I started."]
      - [DID_NOT_HELP, "Role was frozen, nothing to do."]
      - [MISLEADING, "No must-have list exists for this role."]
      - [PARTIALLY_HELPED, "Candidate asked about visas and I had no answer."]
      - [HELPED, "Quick."]
  - name: the tracker is down
    noise:
      - [DID_NOT_HELP, "Greenhouse API gave 500 on POST /candidates all morning, their side."]
      - [DID_NOT_HELP, "Couldn't add the referral, Greenhouse was having an incident."]
      - [DID_NOT_HELP, "Every Greenhouse call timed out, including creating the candidate. Worked again next day with the same steps."]
      - [HELPED, "Role posted."]
  - name: different gripes about offers
    noise:
      - [DID_NOT_HELP, "Offers section leaves out equity."]
      - [PARTIALLY_HELPED, "A week to reply is long for contractors."]
      - [DID_NOT_HELP, "Candidate negotiated and I had no guidance on counter-offers."]
      - [MISLEADING, "Offer letters for Germany need wet signatures."]
      - [HELPED, "Signed."]
  - name: two sessions on scorecards
    noise:
      - [HARMFUL, "Sharing ratings in the reminder biased the last interviewer, per the recruiter."]
      - [MISLEADING, "Interviewers must not see other ratings before they submit."]
      - [DID_NOT_HELP, "Hiring manager never read the advert."]
      - [DID_NOT_HELP, "Calendar access was denied."]
      - [PARTIALLY_HELPED, "Fine but wordy."]
