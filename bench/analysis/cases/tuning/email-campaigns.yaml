skill: |
  ---
  name: email-campaigns
  description: Prepare, send and report on a marketing email.
  ---
  # Email campaigns

  ## Choosing the audience

  Export all contacts from the customer table and upload the file as a new list. Name the list after
  the campaign and the date.

  ## Writing the copy

  Keep the subject under 50 characters and have one call to action. Write in the second person and
  avoid exclamation marks.

  ## Personalising

  Open with `Hi {{first_name}},`. Every contact has this field, so no further setup is needed.

  ## Templates

  Start from `base.html`. Lay columns out with flexbox and preview the result in a browser. Give every
  image alt text.

  ## Links

  Add `utm_source`, `utm_medium` and `utm_campaign` to every link, in lower case. Do not use link
  shorteners.

  ## Scheduling

  Send on Tuesday or Thursday at 10:00. Enter the time in the scheduler as it is; it uses each
  recipient's local time.

  ## Reporting

  After three days, report clicks, bounces and conversions, and compare them with the previous
  campaign.
cases:
  - name: people who opted out
    section: Choosing the audience
    evidence:
      - [HARMFUL, "The export included 1,900 people who had unsubscribed and they all got the email."]
      - [HARMFUL, "Spam complaints jumped; uploading a fresh list bypasses the suppression list."]
      - [MISLEADING, "Legal blocked the send. Contacts must be filtered on marketing_consent, not exported wholesale."]
      - [MISLEADING, "Told to take all contacts, but user pointed out many have opted out."]
    noise:
      - [HELPED, "Subject line advice was good."]
      - [PARTIALLY_HELPED, "No guidance on A/B tests."]
      - [HELPED, "UTM convention matched the dashboard."]
  - name: empty names
    section: Personalising
    evidence:
      - [HARMFUL, "About 12% of recipients got \"Hi ,\" as the greeting."]
      - [MISLEADING, "first_name is null for anyone who signed up through the footer form. Needs a fallback."]
      - [DID_NOT_HELP, "Test send rendered a blank where the name should be; the claim that every contact has it is false."]
      - [PARTIALLY_HELPED, "Added | default: \"there\" myself after spotting empty names."]
    noise:
      - [DID_NOT_HELP, "Couldn't log in to the mail platform, 2FA."]
      - [HELPED, "Report format worked."]
  - name: flexbox in mail clients
    section: Templates
    evidence:
      - [HARMFUL, "Columns collapsed in Outlook although the browser preview looked perfect."]
      - [MISLEADING, "Flexbox isn't supported by many mail clients. Designer had me redo it with tables."]
      - [DID_NOT_HELP, "Litmus showed a broken layout in 9 of 20 clients."]
      - [MISLEADING, "display:flex is ignored by desktop Outlook, so the two product cards stacked at full width."]
      - [DID_NOT_HELP, "Had to throw away my HTML and rebuild with nested tables and inline styles."]
    noise:
      - [PARTIALLY_HELPED, "The 50 character limit is hard in German."]
      - [HELPED, "Alt text reminder helped."]
      - [DID_NOT_HELP, "User wanted an SMS."]
  - name: the scheduler is in UTC
    section: Scheduling
    evidence:
      - [HARMFUL, "Entered 10:00 and California customers received it at 3 in the morning."]
      - [MISLEADING, "The scheduler is UTC, not recipient local time, unless you tick the time zone option."]
      - [MISLEADING, "Campaign queued for the wrong hour; user noticed that it'd land in the evening in Sydney."]
    noise:
      - [HELPED, "Copy approved with no edits."]
      - [PARTIALLY_HELPED, "Bounce numbers weren't ready after three days."]
      - [HELPED, "Thanks, quick job."]
  - name: only two sessions
    noise:
      - [MISLEADING, "Analytics expects utm_content as well on links."]
      - [DID_NOT_HELP, "Links were missing utm_content so the two buttons couldn't be told apart."]
      - [HELPED, "Links tracked correctly."]
      - [DID_NOT_HELP, "Image host was down."]
      - [HELPED, "Good tone guidance."]
  - name: loaded for other tasks
    noise:
      - [DID_NOT_HELP, "Not relevant, I was fixing a unit test."]
      - [DID_NOT_HELP, "Skill loaded but the task was a SQL question."]
      - [DID_NOT_HELP, "Irrelevant here; the user asked for a slide deck."]
      - [DID_NOT_HELP, "Didn't need it for this task."]
      - [HELPED, "Newsletter went out fine."]
