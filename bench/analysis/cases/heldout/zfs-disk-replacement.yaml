skill: |
  ---
  name: zfs-disk-replacement
  description: Replace a failed disk in a ZFS pool on our storage servers.
  ---
  # Replacing a ZFS disk

  ## Confirm the fault

  Run `zpool status -v tank` and note which member is FAULTED or UNAVAIL. Save its SMART output and serial number in the hardware ticket.

  ## Find the bay

  Light the bay with `ledctl locate=/dev/<disk>`. Ask the on-site technician to read the serial number back before pulling the caddy.

  ## Choose a spare

  Take any SATA drive from the spares cabinet that is at least as large as the failed one. Record its serial number in the inventory.

  ## Swap it in

  Take the old member offline, have the drives exchanged, then run `zpool add -f tank /dev/disk/by-id/<new>`. Always use the by-id path, because device letters change between boots.

  ## Watch the rebuild

  Check `zpool status tank` every hour. The resilver is finished when the scan line reads `scrub repaired`. Do not start large transfers until then.

  ## Close out

  Clear the error counters with `zpool clear tank` and turn the bay light off. Put the old drive in the vendor's return box, post it, and add the tracking number to the ticket.
cases:
  - name: "shingled spares"
    section: "Choose a spare"
    evidence:
      - [DID_NOT_HELP, "Picked an 8 TB SATA drive off the shelf as allowed. It is an SMR model and the resilver fell to 4 MB/s, ETA 19 days."]
      - [MISLEADING, "\"Any SATA drive\" is too loose. Half of the cabinet is shingled archive disks, which time out under sustained writes and get kicked from the pool. Needed a CMR one."]
      - [PARTIALLY_HELPED, "Got there on the second drive. The first was big enough but drive-managed SMR and faulted at 31%."]
      - [DID_NOT_HELP, "New disk kept stalling with command timeouts though SMART was clean. Datasheet says shingled recording. Technician had to come back with a conventional one."]
    noise:
      - [HELPED, "Serial read-back caught a mislabelled caddy."]
      - [DID_NOT_HELP, "didn't work"]
      - [PARTIALLY_HELPED, "ledctl wasn't installed on this box."]
  - name: "new top-level vdev"
    section: "Swap it in"
    evidence:
      - [HARMFUL, "The disk went in as its own single-disk vdev next to raidz2-0. Pool is still degraded and now depends on one unprotected drive. It can't be removed either."]
      - [MISLEADING, "Should be zpool replace tank <old> <new>. I did a dry run with -n and saw add would stripe it."]
      - [HARMFUL, "After following this, capacity grew by 7 TB and the old member still shows OFFLINE. No resilver ever began. We are planning a rebuild from backup."]
    noise:
      - [HELPED, "Clear and short."]
      - [HELPED, "by-id advice is right, letters did move after reboot."]
  - name: "waiting for the wrong line"
    section: "Watch the rebuild"
    evidence:
      - [DID_NOT_HELP, "Polled for 14 hours for \"scrub repaired\". Status had been saying \"resilvered 5.1T ... with 0 errors\" since hour six."]
      - [MISLEADING, "That string only appears after a scrub, not after a disk rebuild."]
      - [DID_NOT_HELP, "My wait loop never exited even though every member was ONLINE. User cancelled the task."]
      - [PARTIALLY_HELPED, "Pool is healthy, but I had to work out myself that the completion text is \"resilvered\"."]
      - [MISLEADING, "Kept the nightly transfers paused all weekend for a scan message which never came."]
    noise:
      - [PARTIALLY_HELPED, "Would be nice to have a ticket template."]
      - [DID_NOT_HELP, "Technician wasn't on site until Monday."]
      - [HELPED, "ok"]
      - [HELPED, "Found the faulted member right away."]
  - name: "data leaves the building"
    section: "Close out"
    evidence:
      - [HARMFUL, "Drive was posted to the vendor with unencrypted customer data on it. Security opened an incident. Nothing here mentions erasing."]
      - [DID_NOT_HELP, "Asset team rejected the RMA: no sanitisation certificate. A wipe (or shredding, if it won't spin up) has to come before the return box."]
      - [HARMFUL, "The old disk was still mostly readable and I told the technician to ship it as it was. We had to recall the parcel."]
    noise:
      - [HELPED, "Counters cleared, pool ONLINE."]
      - [DID_NOT_HELP, "not useful"]
      - [PARTIALLY_HELPED, "Bay light doesn't work on the rear backplane of one old chassis."]
  - name: "all fine"
    noise:
      - [HELPED, "Identified the bad disk and filed the ticket."]
      - [HELPED, "Good."]
      - [HELPED, "Locate LED plus serial check made the remote hands call easy."]
      - [HELPED, "Just needed the diagnosis part, and it was accurate."]
  - name: "bastion down"
    noise:
      - [DID_NOT_HELP, "ssh to bastion.example.com timed out, never reached the server."]
      - [DID_NOT_HELP, "Jump host is in maintenance, couldn't run anything."]
      - [DID_NOT_HELP, "No route to the storage VLAN this morning. Network team is aware."]
      - [PARTIALLY_HELPED, "Drafted the ticket from the alert, but the bastion outage blocked the rest."]
      - [HELPED, "Worked once access was back."]
