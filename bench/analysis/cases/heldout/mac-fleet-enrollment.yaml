skill: |
  ---
  name: mac-fleet-enrollment
  description: Prepare a company Mac and enroll it in device management.
  ---
  # Enrolling a company Mac

  ## Register

  Find the serial number in the purchasing portal and assign it to our management server. Record the asset tag and the intended user in the inventory.

  ## First boot

  Power on the Mac and choose the language. Skip the network screen to save time; the Remote Management prompt appears next. Accept it and create the user's account.

  ## Encryption

  Turn on FileVault in System Settings. Choose the local recovery key option and dismiss the key when it is displayed. Leave the Mac on power until the status shows that encryption is on.

  ## Software

  Assign the Standard Apps group in the console. It installs the browser, chat client, VPN and endpoint agent in about twenty minutes. Other apps come from the self-service catalogue.

  ## Updates

  Run `sudo softwareupdate --install --all --restart` before handover. Then defer major upgrades by running `sudo softwareupdate --ignore` with the upgrade's name.

  ## Reusing a returned Mac

  Confirm that the previous user's files have been archived. Start in Recovery, erase the internal disk, and reinstall macOS. The machine is then ready for the next person.
cases:
  - name: "offline setup"
    section: "First boot"
    evidence:
      - [DID_NOT_HELP, "No Remote Management screen. Setup went straight to account creation and the Mac isn't in the console."]
      - [MISLEADING, "You can't skip the network step; the enrollment profile is fetched online."]
      - [DID_NOT_HELP, "Six laptops ended up unmanaged. Redid them connected to Wi-Fi and all enrolled."]
      - [PARTIALLY_HELPED, "Recovered with profiles renew -type enrollment after going online."]
    noise:
      - [HELPED, "Serial assignment was easy."]
      - [DID_NOT_HELP, "doesn't work"]
      - [PARTIALLY_HELPED, "Asset tag printer was out of labels."]
  - name: "key not escrowed"
    section: "Encryption"
    evidence:
      - [HARMFUL, "User forgot their password and nobody has the recovery key. Disk had to be wiped."]
      - [MISLEADING, "Dismissing the key leaves no copy anywhere. FileVault should be enabled by the MDM profile so it's escrowed."]
      - [DID_NOT_HELP, "Compliance dashboard: encrypted, recovery key missing, for each machine I prepared."]
    noise:
      - [HELPED, "Apps arrived in fifteen minutes."]
      - [HELPED, "Good checklist."]
  - name: "ignore flag gone"
    section: "Updates"
    evidence:
      - [DID_NOT_HELP, "softwareupdate: unrecognized option `--ignore'"]
      - [MISLEADING, "That way of hiding upgrades was removed years ago. Deferral is a restrictions profile now."]
      - [DID_NOT_HELP, "Patches installed OK but the deferral command just prints usage, and the user is still offered the new major version."]
      - [PARTIALLY_HELPED, "Second command is dead, set a 90-day delay in the console instead."]
      - [MISLEADING, "Couldn't hold back the OS upgrade from the terminal as described."]
    noise:
      - [PARTIALLY_HELPED, "Catalogue lacks the design tool this user wanted."]
      - [HELPED, "Inventory reminder useful."]
      - [DID_NOT_HELP, "Laptop arrived with a cracked screen."]
  - name: "activation lock"
    section: "Reusing a returned Mac"
    evidence:
      - [HARMFUL, "Erased it and now it demands the former employee's Apple account. Unusable until support unlocks it."]
      - [DID_NOT_HELP, "Stuck at Activation Lock after the wipe. Should have said to clear that first."]
      - [MISLEADING, "Not \"ready for the next person\": Find My was still on, and we needed a bypass code the skill never mentions."]
      - [DID_NOT_HELP, "Reinstall can't start, activation screen asks for the previous owner's login. New hire got a loaner."]
    noise:
      - [HELPED, "Archive check saved someone's files."]
      - [PARTIALLY_HELPED, "Download was slow on office Wi-Fi."]
      - [HELPED, "fine"]
      - [DID_NOT_HELP, "ugh"]
  - name: "single session on VPN"
    noise:
      - [DID_NOT_HELP, "VPN client didn't install with Standard Apps.", s1]
      - [DID_NOT_HELP, "Re-pushed the group, VPN still pending.", s1]
      - [MISLEADING, "Says twenty minutes; an hour on and no VPN.", s1]
      - [HELPED, "All four apps installed on schedule."]
      - [HELPED, "Registered a batch of ten."]
  - name: "happy users"
    noise:
      - [HELPED, "Serial assigned and inventory updated."]
      - [HELPED, "Answered the user's question about which apps are standard."]
      - [HELPED, "Short enough to paste into the ticket."]
      - [HELPED, "No issues."]
      - [HELPED, "Pointed them to self-service, done."]
      - [HELPED, ""]
