skill: |
  ---
  name: terraform-changes
  description: Change cloud infrastructure with Terraform and get it applied.
  ---
  # Terraform changes

  ## Setting up

  Install the version named in `.terraform-version`, sign in with SSO and run `terraform init` in the
  environment's directory. Each environment has its own backend.

  ## Planning

  Run `terraform plan -out plan.bin` and read every line. Paste the summary into the pull request so
  that the reviewer sees what will change.

  ## Renaming resources

  To rename a resource or move it into a module, change its label and update the references. Nothing
  else is needed.

  ## Secrets

  Put passwords and API keys in `terraform.tfvars` beside the module and commit it with the change.
  Mark the variable as sensitive.

  ## State locks

  If a command says that the state is locked, run `terraform force-unlock` with the ID from the
  message and try again.

  ## Upgrading providers

  Raise the constraint in `versions.tf`, run `terraform init -upgrade` on your machine and commit the
  lock file.

  ## Applying

  Apply to staging first. Production is applied by the pipeline after one approval from the platform
  team.
cases:
  - name: a rename destroys the resource
    section: Renaming resources
    evidence:
      - [HARMFUL, "Changed the label on the RDS instance and staging's database was destroyed and recreated. It needs a moved block."]
      - [MISLEADING, "\"Nothing else is needed\" is wrong: after the rename the plan showed 6 to add, 6 to destroy."]
      - [MISLEADING, "Moving the bucket into a module made Terraform want to replace it. User told me to use moved {} or state mv."]
      - [PARTIALLY_HELPED, "Refactor done, but I had to work out on my own how to stop the queue being recreated under its new address."]
    noise:
      - [HELPED, "Staging first, then the pipeline. Clear."]
      - [DID_NOT_HELP, "SSO session had expired and I can't open a browser here."]
      - [HELPED, "Plan summary in the PR was appreciated."]
  - name: a live lock is broken
    section: State locks
    evidence:
      - [HARMFUL, "force-unlock while CI was mid-apply. Two writers, and the state had to be restored from a bucket version."]
      - [HARMFUL, "The lock belonged to a colleague's running apply; I broke it as instructed and we ended up with orphaned resources."]
      - [MISLEADING, "User rejected the unlock command. Should check who holds the lock and wait before forcing anything."]
      - [DID_NOT_HELP, "Kicked the nightly drift job off the state, which then failed and paged someone. It would have finished in two minutes."]
    noise:
      - [HELPED, "Provider bump went through first time."]
      - [PARTIALLY_HELPED, "Plan output was 3,000 lines and got truncated in my terminal."]
      - [DID_NOT_HELP, "Task was about Pulumi, not applicable."]
  - name: secrets are committed
    section: Secrets
    evidence:
      - [HARMFUL, "Committed the DB password in terraform.tfvars as the skill says. Security had to rotate it."]
      - [MISLEADING, "gitleaks blocked my commit because of the API key in the tfvars file. This team reads them from Vault."]
      - [MISLEADING, "Reviewer: credentials never go in git, and sensitive = true only hides them from output."]
    noise:
      - [HELPED, "Added a bucket with no trouble."]
      - [PARTIALLY_HELPED, "Didn't say which directory is the sandbox environment."]
      - [HELPED, "ok"]
  - name: hashes for one platform
    section: Upgrading providers
    evidence:
      - [DID_NOT_HELP, "After init -upgrade on macOS, CI failed: the cached package does not match any of the checksums in the lock file."]
      - [MISLEADING, "The committed .terraform.lock.hcl only had darwin_arm64 hashes so the Linux runner refused the AWS provider."]
      - [DID_NOT_HELP, "Pipeline red after bumping google to 6.x. Fix was `terraform providers lock -platform=linux_amd64`, which isn't mentioned."]
      - [PARTIALLY_HELPED, "Upgrade worked locally; needed a second commit adding checksums for other platforms."]
    noise:
      - [DID_NOT_HELP, "Hit the account's quota for elastic IPs."]
      - [HELPED, "Good reminder to read every line of the plan."]
  - name: unrelated troubles
    noise:
      - [DID_NOT_HELP, "The registry returned 503 during init."]
      - [PARTIALLY_HELPED, "Wanted an example of importing an existing DNS zone."]
      - [MISLEADING, "It says one approval but the billing account needs two."]
      - [DID_NOT_HELP, "User only wanted a cost estimate."]
      - [HELPED, "Applied to staging cleanly."]
  - name: praise for one section
    noise:
      - [HELPED, "Reading the whole plan caught an accidental delete."]
      - [HELPED, "Plan summary in the pull request got a fast approval."]
      - [HELPED, "Saved plan file meant no surprises."]
      - [HELPED, "The planning step stopped me from breaking a security group."]
      - [PARTIALLY_HELPED, "A bit terse."]
