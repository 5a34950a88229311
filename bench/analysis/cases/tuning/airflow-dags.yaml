skill: |
  ---
  name: airflow-dags
  description: Write and operate Airflow DAGs for the analytics warehouse.
  ---
  # Airflow DAGs

  ## Layout

  One DAG to a file under `dags/`, named after the table it builds. Load settings with `Variable.get` at the
  top of the file so that all tasks can use them.

  ## Schedule

  Set `start_date` to the first day for which there is data, and give a cron expression. Leave the other
  scheduling options at their defaults.

  ## Selecting the day's data

  Filter the source on `datetime.now().date()`, and write to the matching partition. Overwrite the partition
  instead of appending to it.

  ## Passing results

  Return the DataFrame from one task and take it as an argument in the next; XCom carries it across.

  ## Waiting for upstream

  Use `ExternalTaskSensor` in reschedule mode with a time-out of six hours.

  ## Failures

  Set two retries, five minutes apart, and the `notify_slack` callback. Tasks that feed finance also page.

  ## Trying it out

  ```sh
  airflow dags test my_dag 2024-01-01
  pytest tests/dags
  ```

  Both must pass before review.
cases:
  - name: a flood of runs
    section: Schedule
    evidence:
      - [HARMFUL, "Unpausing launched 1,400 runs back to 2021 and starved every other pipeline."]
      - [MISLEADING, "With an old start_date you need catchup=False; the default backfills everything."]
      - [HARMFUL, "Burned $900 of warehouse credits overnight on historical runs nobody asked for."]
      - [PARTIALLY_HELPED, "Fine after I turned catchup off and set max_active_runs."]
    noise:
      - [HELPED, "Sensor advice was right."]
      - [DID_NOT_HELP, "Repo is on Dagster now."]
  - name: the clock is used
    section: Selecting the day's data
    evidence:
      - [HARMFUL, "Re-ran last Tuesday and it overwrote today's partition."]
      - [MISLEADING, "datetime.now() makes the task non-idempotent, use the logical date ({{ ds }})."]
      - [DID_NOT_HELP, "Backfill produced thirty copies of the same day's data."]
    noise:
      - [HELPED, "Slack callback fired as expected."]
      - [PARTIALLY_HELPED, "pytest takes ages here."]
      - [MISLEADING, "Finance tasks don't page any more."]
  - name: frames are too large
    section: Passing results
    evidence:
      - [DID_NOT_HELP, "TypeError: Object of type DataFrame is not JSON serializable"]
      - [HARMFUL, "A 2 GB XCom filled the metadata database and took the scheduler with it."]
      - [MISLEADING, "Don't return frames between tasks. Write parquet to S3 and pass the path."]
      - [DID_NOT_HELP, "Worker was OOM-killed handing the result to the next task."]
      - [PARTIALLY_HELPED, "Worked for the small table only; staged the big one in a temp table."]
    noise:
      - [HELPED, "Naming rule is simple."]
      - [PARTIALLY_HELPED, "Wanted a dbt example."]
  - name: the warehouse is down
    noise:
      - [DID_NOT_HELP, "Snowflake was unavailable so airflow dags test couldn't connect."]
      - [DID_NOT_HELP, "Test run failed on a warehouse outage, not the DAG."]
      - [DID_NOT_HELP, "Warehouse connection errors for everyone this morning, could not try it out."]
      - [HELPED, "Merged."]
  - name: one session
    noise:
      - [DID_NOT_HELP, "ExternalTaskSensor never fires.", a]
      - [DID_NOT_HELP, "Sensor timed out after six hours again.", a]
      - [MISLEADING, "The sensor needs execution_delta when schedules differ, skill omits that.", a]
      - [DID_NOT_HELP, "No access to the Airflow UI."]
      - [HELPED, "OK."]
  - name: praise
    noise:
      - [HELPED, "Overwriting partitions made reruns safe."]
      - [HELPED, "Clear and short."]
      - [PARTIALLY_HELPED, "Mostly knew this already."]
      - [HELPED, "dags test caught an import error."]
