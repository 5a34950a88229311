skill: |
  ---
  name: dbt-incremental-models
  description: Build and ship incremental dbt models in the analytics warehouse.
  ---
  # Incremental models in dbt

  ## When to go incremental

  Start with a table materialization. Switch only when a full build takes more than ten minutes or scans more than 200 GB. The source needs a trustworthy timestamp and a stable key. Small dimensions should stay as tables, since they are cheap to rebuild and easier to reason about.

  ## Local setup

  Create a virtual environment, install the pinned requirements and confirm the connection:

  ```bash
  pip install -r requirements.txt
  dbt debug --target dev
  dbt build --select stg_orders --target dev
  ```

  Your models are built in a schema named `dbt_<username>`. Never put a password in the repository; the profile reads it from the environment.

  ## Model config

  Put the configuration at the top of the model file:

  ```sql
  {{ config(
      materialized='incremental',
      incremental_strategy='merge',
      unique_key='order_id',
      on_schema_change='ignore'
  ) }}
  ```

  Use a list for a composite key. None of the key columns may be null. Name the model `fct_<noun>` and keep it under `models/marts`.

  ## Filtering new rows

  Limit each run to rows the model has not seen:

  ```sql
  {% if is_incremental() %}
  where event_time > (select max(event_time) from {{ this }})
  {% endif %}
  ```

  Apply the filter in the first CTE so the warehouse can prune partitions. Sources also carry `_loaded_at`, which is set by the loader.

  ## Tests

  Every model needs the following in its YAML file:

  - `unique` and `not_null` on the key
  - `relationships` on each foreign key
  - `accepted_values` on status columns
  - a description that states the grain in one sentence

  Run them with `dbt test --data --select <model>`. Build the model twice before testing so the incremental branch is exercised.

  ## Backfills

  When the logic changes, rebuild history after the pull request is merged:

  ```bash
  dbt run --full-refresh --target prod
  ```

  Announce it in the data channel first, and compare monthly row counts before and after.

  ## Review

  In the pull request include the compiled SQL, the run time of a first and second build, and the dashboards that depend on the model. Ask the owner of each affected dashboard to approve any change of grain. Squash when merging.
cases:
  - name: "columns never appear"
    section: "Model config"
    evidence:
      - [DID_NOT_HELP, "Added discount_code to the select. Run is green, column doesn't exist in the target table."]
      - [MISLEADING, "on_schema_change='ignore' in the template silently drops new fields. Changed to append_new_columns and it showed up."]
      - [HARMFUL, "Downstream model broke in prod with invalid identifier 'CHANNEL' because the existing incremental table never picked up the field I added. I had copied the config block verbatim."]
      - [PARTIALLY_HELPED, "Mostly good, but I'd make the schema-change default 'fail'. Lost half an hour on a vanished column."]
    noise:
      - [HELPED, "The ten-minute threshold settled an argument."]
      - [DID_NOT_HELP, "bad"]
      - [PARTIALLY_HELPED, "No example for snapshots."]
  - name: "late arrivals"
    section: "Filtering new rows"
    evidence:
      - [HARMFUL, "Mobile orders sync up to three days late and are older than the table's max by the time they land, so they're skipped forever. Revenue was 2.4% under for the month."]
      - [MISLEADING, "Incremental result has fewer rows than a fresh build. Watermarking on _loaded_at made them agree."]
      - [DID_NOT_HELP, "Reconciliation failed, 812 rows missing, all from a delayed batch."]
      - [PARTIALLY_HELPED, "Had to add a 3-day lookback to the where clause for stragglers."]
      - [MISLEADING, "max(event_time) assumes in-order delivery, which our sources don't give you."]
    noise:
      - [HELPED, "PR checklist was just what the reviewer wanted."]
      - [DID_NOT_HELP, "Warehouse credit quota ran out mid-build."]
  - name: "removed test flag"
    section: "Tests"
    evidence:
      - [DID_NOT_HELP, "Error: No such option: --data"]
      - [MISLEADING, "The test command is from a very old dbt. Plain dbt test --select fct_refunds runs fine."]
      - [DID_NOT_HELP, "Copied the command for running the checks into CI and the job exits 2 with a usage message before it touches the warehouse."]
    noise:
      - [HELPED, "Building twice exposed a typo in my incremental branch. Nice."]
      - [HELPED, "Worked."]
      - [PARTIALLY_HELPED, "Our team names facts f_ rather than fct_, minor."]
      - [DID_NOT_HELP, "couldn't finish"]
      - [HELPED, "Composite key hint was useful."]
  - name: "whole project rebuilt"
    section: "Backfills"
    evidence:
      - [HARMFUL, "Wanted to rebuild one model; it started on all 340 in production. Five hours and a big bill."]
      - [HARMFUL, "No --select on the full refresh. It also recreated fct_clicks, whose source only retains 90 days, so two years of history had to be restored."]
      - [MISLEADING, "I stopped before running the history rebuild because the command isn't scoped to the changed model. Used --select fct_orders+ instead."]
      - [DID_NOT_HELP, "Admin killed my run since it was dropping and recreating finance's tables, which had nothing to do with my change."]
    noise:
      - [HELPED, "dev schema setup was painless"]
      - [PARTIALLY_HELPED, "pip was slow behind the proxy."]
      - [HELPED, "Grain description rule is good."]
  - name: "review wishes"
    noise:
      - [PARTIALLY_HELPED, "Review section could include a PR template."]
      - [HELPED, "Fine. I'd like a lineage screenshot to be part of the review too."]
      - [PARTIALLY_HELPED, "This user prefers rebase merges to squash."]
      - [PARTIALLY_HELPED, "Would be handy to say who approves when a dashboard owner is on leave."]
      - [HELPED, "Model merged first time."]
      - [HELPED, "Maybe add a cost estimate to what goes in the PR."]
  - name: "one session and packages"
    noise:
      - [DID_NOT_HELP, "dbt build says packages are not installed. Setup doesn't mention it.", s1]
      - [DID_NOT_HELP, "Still: found 2 package(s) specified in packages.yml, but only 0 installed.", s1]
      - [MISLEADING, "Local setup is missing dbt deps.", s1]
      - [DID_NOT_HELP, "Reporting again, dbt deps needed.", s1]
      - [HELPED, "Converted a 40-minute table into a 2-minute run."]
      - [HELPED, "Told me not to bother making a small dimension incremental. Right call."]
