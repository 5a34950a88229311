skill: |
  ---
  name: linux-backups
  description: Set up and check nightly backups on a Linux server.
  ---
  # Server backups

  ## What to include

  Back up `/etc`, `/home`, `/srv` and `/var/lib`. Skip caches, `/proc` and anything that a package
  reinstalls.

  ## Databases

  MySQL's data directory is under `/var/lib`, so the file copy covers it. There is no need to stop the
  service or take a dump.

  ## Creating the repository

  ```sh
  openssl rand -base64 32 > /root/.restic-pass
  restic -r s3:backups/$(hostname) --password-file /root/.restic-pass init
  ```

  Keep the password in that file and nowhere else.

  ## Scheduling

  Add a line to root's crontab that runs `restic backup` at 02:00. It picks up the same variables as your
  shell.

  ## Retention

  Keep seven daily, four weekly and twelve monthly snapshots. Run `restic forget` with those options on
  Sundays to free the space.

  ## Alerts

  Ping the heartbeat URL when a run succeeds. The monitor pages if it hears nothing for 26 hours.

  ## Restore drill

  Once a quarter, restore the latest snapshot to a scratch machine, compare checksums and write down how
  long it took.
cases:
  - name: live database files
    section: Databases
    evidence:
      - [HARMFUL, "Restored server wouldn't start mysqld: InnoDB page corruption, log sequence number in the future."]
      - [MISLEADING, "Copying a running database's files isn't consistent. I added mysqldump --single-transaction beforehand."]
      - [HARMFUL, "In the drill three tables were unreadable because they were being written during the snapshot."]
      - [MISLEADING, "DBA was alarmed by 'no need to take a dump'."]
    noise:
      - [HELPED, "Heartbeat alert is neat."]
      - [PARTIALLY_HELPED, "restic wasn't in the distro's repo."]
      - [DID_NOT_HELP, "Host is Windows."]
  - name: cron has no environment
    section: Scheduling
    evidence:
      - [DID_NOT_HELP, "Works by hand, but overnight it logged 'restic: command not found'."]
      - [MISLEADING, "cron does not inherit the shell environment. AWS keys were unset so nothing was uploaded."]
      - [HARMFUL, "No backups for nine days, the 2am job was failing on missing credentials."]
      - [PARTIALLY_HELPED, "Ended up with a systemd timer and an EnvironmentFile since the cron job had no PATH."]
    noise:
      - [HELPED, "Include list was right."]
      - [PARTIALLY_HELPED, "Quarterly drills seem too rare to me."]
  - name: forget frees nothing
    section: Retention
    evidence:
      - [DID_NOT_HELP, "Bucket is still 2.1 TB after removing 300 old snapshots."]
      - [MISLEADING, "forget alone doesn't free space, you need --prune."]
      - [DID_NOT_HELP, "Storage bill kept growing; unreferenced packs are never deleted until a prune is run."]
    noise:
      - [HELPED, "Init worked as shown."]
      - [DID_NOT_HELP, "I had no root on that machine."]
      - [MISLEADING, "Our monitor's grace period is 25 hours, not 26."]
      - [HELPED, "Thanks"]
  - name: the network is down
    noise:
      - [DID_NOT_HELP, "S3 endpoint was down for maintenance, so init failed with connection refused."]
      - [DID_NOT_HELP, "Object storage unavailable during the datacentre power work; no repository could be created."]
      - [DID_NOT_HELP, "Connection refused from the storage gateway. Ops say it is a known outage."]
      - [HELPED, "Retention numbers matched policy."]
  - name: scattered
    noise:
      - [PARTIALLY_HELPED, "App keeps uploads in /opt, which I had to add."]
      - [DID_NOT_HELP, "No scratch machine was available."]
      - [MISLEADING, "02:00 clashes with the ETL on this host."]
      - [DID_NOT_HELP, "User already uses Borg."]
      - [PARTIALLY_HELPED, "First backup took six hours."]
  - name: mostly praise
    noise:
      - [HELPED, "Restore drill found a missing directory, glad it's in there."]
      - [HELPED, "Restored a snapshot in 12 minutes."]
      - [PARTIALLY_HELPED, "Restore steps were right, I only needed one file though."]
      - [HELPED, "Checksums matched."]
  - name: different gripes about alerts
    noise:
      - [PARTIALLY_HELPED, "Alerts should go to Slack as well as the pager, in my view."]
      - [DID_NOT_HELP, "No idea where to obtain a heartbeat URL for a new host."]
      - [DID_NOT_HELP, "User wants an alert when the backup size jumps, which isn't described."]
      - [HELPED, "Pager test worked."]
  - name: loaded for other backups
    noise:
      - [DID_NOT_HELP, "Asked to back up an iPhone."]
      - [DID_NOT_HELP, "This was about RDS snapshots in the AWS console; there is no Linux server."]
      - [DID_NOT_HELP, "User needed to restore a deleted git branch. Skill has no bearing on it."]
      - [MISLEADING, "Got loaded for a Google Workspace backup and sent me looking for a server that doesn't exist."]
  - name: two sessions on the password
    noise:
      - [HARMFUL, "Server's disk died and the only copy of the password died with it. Backups are unreadable."]
      - [MISLEADING, "'Nowhere else' is dangerous, the restic password must also be in the vault."]
      - [DID_NOT_HELP, "SSH key for the host had expired."]
      - [PARTIALLY_HELPED, "Took a while to find the bucket name."]
      - [HELPED, "Nightly job is running."]
