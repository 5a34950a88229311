skill: |
  ---
  name: restic-backups
  description: Set up, schedule and restore encrypted file backups on a Linux server with restic.
  ---
  # Restic backups

  ## Create the repository

  Generate a random password into `/root/.restic-pass`, set `RESTIC_PASSWORD_FILE` and `RESTIC_REPOSITORY`, and run `restic init`. That file is the only copy you need.

  ## Choose what to back up

  Include `/etc`, `/home` and `/srv`. Leave out caches with `--exclude-caches`. Tell the owner about anything over 50 GB before the first run.

  ## Schedule

  Export the variables in root's `.bashrc`, then add this to root's crontab:

  ```
  0 2 * * * restic backup /etc /home /srv --exclude-caches
  ```

  ## Retention

  Once a week, run `restic forget --keep-daily 7 --keep-weekly 4 --keep-monthly 6`. This frees the storage used by old snapshots.

  ## Check integrity

  Run `restic check --read-data-subset=5%` monthly. Report any error to the owner before trying a repair.

  ## Restore files

  Find the snapshot with `restic snapshots`. To recover a lost file, run `restic restore <id> --target /` and confirm that the file opens.

  ## Hand over

  Tell the owner what is covered, when the job runs and how far back the snapshots go.
cases:
  - name: password only on the server
    section: Create the repository
    evidence:
      - [HARMFUL, "Server disk died. The bucket is intact but the password lived only on that disk, so nothing can be decrypted."]
      - [MISLEADING, "'The only copy you need' is dangerous. I put a second one in the owner's password manager."]
      - [DID_NOT_HELP, "Recovery drill on a fresh VM stopped at 'enter password for repository'. Nobody had it; setup never says to store it off the machine."]
    noise:
      - [HELPED, "Size warning saved us from uploading a 400 GB scratch folder."]
      - [DID_NOT_HELP, "Host is Windows."]
      - [HELPED, "ok"]
  - name: cron lacks environment
    section: Schedule
    evidence:
      - [DID_NOT_HELP, "Fatal: Please specify repository location (-r or --repository-file). Only at night; by hand it works."]
      - [MISLEADING, "cron does not source .bashrc, so the job sees neither variable."]
      - [HARMFUL, "Owner believed they had three weeks of nightlies. There is one snapshot, the one I took interactively on setup day."]
      - [PARTIALLY_HELPED, "Needed a wrapper script that loads an env file before the 02:00 job would run."]
      - [DID_NOT_HELP, "Crontab line fires according to syslog and exits 1 immediately. No new snapshots."]
    noise:
      - [HELPED, "Subset check is a good compromise on egress."]
      - [DID_NOT_HELP, "meh"]
      - [PARTIALLY_HELPED, "Would have added /opt to the defaults for this host."]
      - [DID_NOT_HELP, "The S3 key I was given had expired."]
  - name: forget without prune
    section: Retention
    evidence:
      - [MISLEADING, "forget doesn't free anything unless you add --prune."]
      - [DID_NOT_HELP, "Went from 210 snapshots to 15 and the bucket is still 1.3 TB."]
      - [HARMFUL, "Backup volume filled up despite the weekly cleanup, and new runs failed with no space left on device. Unreferenced packs had never been deleted."]
      - [PARTIALLY_HELPED, "Policy is sensible, but the storage bill only dropped after a separate restic prune."]
    noise:
      - [HELPED, "Init and first backup took five minutes."]
      - [HELPED, "Handover summary was appreciated."]
  - name: restore over live system
    section: Restore files
    evidence:
      - [HARMFUL, "User wanted one document back. The command rolled all of /home and /etc back to Tuesday."]
      - [HARMFUL, "--target / with no --include overwrote the day's uploads index with the old version."]
      - [MISLEADING, "Did not run this as written, since it writes the whole snapshot over live files. Restored the one path into a temp directory and copied it."]
      - [HARMFUL, "Got the deleted script back, but two colleagues lost their morning's edits and a new account vanished from passwd."]
    noise:
      - [DID_NOT_HELP, "failed"]
      - [HELPED, "Found the right snapshot quickly."]
      - [PARTIALLY_HELPED, "Upload was slow on the office line."]
  - name: two sessions on stale locks
    noise:
      - [DID_NOT_HELP, "restic check stopped with 'repository is already locked' from a crashed run. No mention of restic unlock."]
      - [DID_NOT_HELP, "Monthly integrity check blocked by a stale lock; had to look up how to clear it."]
      - [HELPED, "Check passed, no errors."]
      - [HELPED, "Short and adequate."]
      - [HELPED, "First snapshot is on B2."]
  - name: scattered one-offs
    noise:
      - [DID_NOT_HELP, "Company standard is Borg."]
      - [PARTIALLY_HELPED, "02:00 clashes with their batch job, moved it."]
      - [DID_NOT_HELP, "NAS was switched off."]
      - [PARTIALLY_HELPED, "Legal wants seven years of snapshots for this one share."]
      - [MISLEADING, "Thought it would make a bootable disk image."]
      - [HELPED, "exclude-caches cut 12 GB."]
      - [DID_NOT_HELP, "User cancelled before I started."]
