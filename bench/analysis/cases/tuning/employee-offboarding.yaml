skill: |
  ---
  name: employee-offboarding
  description: Coordinate the HR and IT steps when an employee leaves the company.
  ---
  # Employee offboarding

  ## Confirm the departure

  Get the last working day in writing from HR. Ask the manager who already knows before you contact anyone else.

  ## Knowledge handover

  Ask the leaver for a list of open work, recurring duties and outside contacts. The manager names a new owner for each item.

  ## Final pay

  Email the leaving date and unused holiday balance to the payroll mailbox by the 25th. Payroll includes it in that month's run.

  ## Revoke access

  At 17:00 on the last day, deactivate the person in Okta. This removes their access to every company system.

  ## Mail and files

  Delete the Google Workspace account the next morning to free the licence. Skip the optional prompts in the deletion dialog.

  ## Return equipment

  Office staff hand their laptop and badge to reception. Send remote staff a prepaid box. When the laptop arrives, erase it and mark it as available in the asset register.

  ## Exit interview

  Offer a voluntary 30-minute conversation with HR. Share themes with leadership each quarter, without names.
cases:
  - name: retired payroll mailbox
    section: Final pay
    evidence:
      - [DID_NOT_HELP, "Auto-reply from payroll: this mailbox is no longer monitored, submit terminations in Workday."]
      - [HARMFUL, "Sent the details on the 22nd as directed. Nobody saw them, and the leaver got a full month's salary and no holiday payout."]
      - [MISLEADING, "Email route is outdated. It has been a Workday form since October."]
      - [PARTIALLY_HELPED, "Chased after three days of silence and was told to re-enter date and leave balance in the HR system."]
    noise:
      - [HELPED, "Checking who knows first avoided an awkward message."]
      - [DID_NOT_HELP, "Person withdrew their resignation."]
  - name: accounts outside sso
    section: Revoke access
    evidence:
      - [HARMFUL, "Former engineer still had working AWS access keys nine days after I deactivated him in Okta."]
      - [MISLEADING, "'Every company system' is wrong. GitHub, the bank portal and Figma have their own logins."]
      - [DID_NOT_HELP, "Quarterly audit flagged two of my leavers as active in tools that aren't behind SSO. There should be a list to go through."]
      - [HARMFUL, "She was still able to post from the company social account the following week."]
      - [PARTIALLY_HELPED, "Okta part fine, removed three standalone vendor accounts myself after the manager mentioned them."]
    noise:
      - [HELPED, "Handover list worked well."]
      - [DID_NOT_HELP, "useless"]
      - [PARTIALLY_HELPED, "Leaver declined the exit interview."]
      - [DID_NOT_HELP, "Courier lost the return box."]
  - name: files deleted with account
    section: Mail and files
    evidence:
      - [HARMFUL, "The 'optional prompts' are the data transfer. Skipping them took the sales team's shared proposals along with the account."]
      - [HARMFUL, "Half the links on the design wiki went dead the morning after the departure. An admin had to undelete the user and reassign ownership."]
      - [MISLEADING, "Should be suspend, transfer Drive to the manager, and only then delete."]
    noise:
      - [HELPED, "Good sequence for a routine resignation."]
      - [PARTIALLY_HELPED, "17:00 in which time zone? I used the employee's."]
      - [HELPED, "done"]
  - name: wipe without hold check
    section: Return equipment
    evidence:
      - [HARMFUL, "Had the laptop erased on arrival. Legal then told me the employee was under a litigation hold."]
      - [MISLEADING, "Missing step: ask Legal whether the device must be preserved before wiping it."]
      - [DID_NOT_HELP, "IT bounced my erase ticket because policy requires a preservation clearance first, which this never mentions."]
      - [HARMFUL, "HR needed the machine for an open investigation and it had already been reimaged and reissued, per these instructions."]
    noise:
      - [DID_NOT_HELP, "Doesn't cover agency contractors."]
      - [HELPED, "Prepaid box arrived in two days."]
      - [DID_NOT_HELP, "Did not complete."]
  - name: one session about the interview
    noise:
      - [DID_NOT_HELP, "No question list for the exit interview.", s1]
      - [DID_NOT_HELP, "Still need exit interview questions, skill has none.", s1]
      - [DID_NOT_HELP, "Reloaded; the exit interview section gives me nothing to ask.", s1]
      - [HELPED, "Booked the HR chat, they have their own script."]
      - [HELPED, "Handover owners all assigned."]
  - name: all positive
    noise:
      - [HELPED, "Intern's last week went smoothly."]
      - [HELPED, "Written confirmation caught a wrong end date."]
      - [HELPED, "Turned it straight into a checklist for the manager."]
      - [HELPED, "Recurring duties question surfaced a monthly filing no one else knew about."]
      - [HELPED, "Thanks"]
      - [HELPED, "Concise."]
