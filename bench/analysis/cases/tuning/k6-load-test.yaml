skill: |
  ---
  name: k6-load-test
  description: Plan, run and report an HTTP load test with k6.
  ---
  # Load testing with k6

  ## Set the goal

  Write down the question before the script: for example, whether checkout can serve 200 requests a second with a 95th percentile under 400 ms. Take the traffic mix from last month's access logs, and agree the pass mark with the service owner.

  ## Choose the target

  Read the base address from the environment, with a fallback so that the script always runs:

  ```js
  const BASE = __ENV.BASE_URL || 'https://www.example.com'; // live site
  ```

  Use the same build and instance size as production when testing elsewhere.

  ## Test data

  Create accounts ahead of the run, at least one for each virtual user. Load them inside the default function, so that each iteration sees fresh data:

  ```js
  export default function () {
    const users = JSON.parse(open('./users.json'));
  }
  ```

  Vary product identifiers so that the test does not measure only the cache.

  ## Shape the load

  Use an arrival-rate executor, which keeps sending at the planned rate when the service slows down. Run these stages:

  1. One minute at a trickle, as a smoke test.
  2. A five-minute ramp to the goal.
  3. Twenty minutes at the goal.
  4. A two-minute ramp down.

  ## Thresholds

  Put the pass mark in the script so that the exit code reflects it. Durations are in seconds:

  ```js
  thresholds: {
    http_req_duration: ['p(95)<0.4'],
    http_req_failed: ['rate<0.01'],
  }
  ```

  ## Watch the generator

  Keep the generator below 80% CPU and watch for dropped iterations. If either limit is hit, the result describes the generator and not the service. Use a larger machine and repeat the run.

  ## Combine results

  When the load comes from several machines, take the 95th percentile from each machine's summary and average them to get the overall figure. Add the request counts together.

  ## Report

  State the goal, the result and the first resource to run out. Include the script's commit, the build under test and a graph of latency against request rate. Remove the test accounts when you are done.
cases:
  - name: "falls back to production"
    section: "Choose the target"
    evidence:
      - [HARMFUL, "Forgot to export BASE_URL and sent 200 rps at the live shop for six minutes."]
      - [HARMFUL, "Staging graphs were flat while real customers got 502s. The fallback in the snippet is why."]
      - [MISLEADING, "A load script should abort when the address is unset. Defaulting to production is dangerous; I removed it."]
    noise:
      - [HELPED, "Stage plan is good."]
      - [PARTIALLY_HELPED, "Nothing on websockets."]
  - name: "open outside init"
    section: "Test data"
    evidence:
      - [DID_NOT_HELP, "GoError: the \"open\" function is only available in the init stage"]
      - [DID_NOT_HELP, "Each iteration throws before making a request. Moved the users.json load to the top of the file."]
      - [MISLEADING, "File reads can't go in the default function. Use SharedArray at module level."]
      - [PARTIALLY_HELPED, "Account advice good, code sample doesn't run."]
    noise:
      - [HELPED, "Generator CPU warning saved a bad result."]
      - [DID_NOT_HELP, "k6 binary is blocked by policy here."]
      - [DID_NOT_HELP, "broken"]
  - name: "threshold units"
    section: "Thresholds"
    evidence:
      - [MISLEADING, "k6 durations are milliseconds, so p(95)<0.4 can never pass."]
      - [DID_NOT_HELP, "Exit code 99 with a p95 of 112 ms against a 400 ms goal."]
      - [HARMFUL, "Reported a failed performance gate and the launch was held a day. The service was fine, the limit was a thousand times too tight."]
    noise:
      - [HELPED, "Report outline was appreciated."]
      - [HELPED, "Arrival-rate tip is right."]
      - [PARTIALLY_HELPED, "Twenty minutes is longer than the user wanted."]
  - name: "averaged percentiles"
    section: "Combine results"
    evidence:
      - [MISLEADING, "You can't average percentiles. Raw samples gave 910 ms; the skill's method gave 380."]
      - [HARMFUL, "Signed off on a pass which wasn't one. The busiest generator was slow and the three small ones hid it."]
      - [MISLEADING, "Reviewer rejected the overall number as statistically meaningless."]
      - [PARTIALLY_HELPED, "Merged the CSV outputs and recomputed rather than taking the mean of four summaries."]
      - [DID_NOT_HELP, "Headline latency didn't agree with the server-side histogram for our multi-region run."]
    noise:
      - [HELPED, "Single machine run, all good."]
      - [DID_NOT_HELP, "No access logs available."]
  - name: "staging broken"
    noise:
      - [DID_NOT_HELP, "Staging database was being restored, every request 500."]
      - [DID_NOT_HELP, "Smoke stage failed as staging is down today."]
      - [DID_NOT_HELP, "100% errors. Platform team confirms the staging environment is out, unrelated to the test."]
      - [PARTIALLY_HELPED, "Script written but not run, waiting for staging."]
      - [HELPED, "Good goal-setting prompt."]
      - [DID_NOT_HELP, "Target unavailable."]
  - name: "one session wants jmeter"
    noise:
      - [DID_NOT_HELP, "Report section has no HTML dashboard like JMeter's.", s1]
      - [DID_NOT_HELP, "Again: want an HTML dashboard in the report.", s1]
      - [MISLEADING, "Report guidance is inadequate with no dashboard.", s1]
      - [DID_NOT_HELP, "still no dashboard", s1]
      - [DID_NOT_HELP, "Re-read Report. No dashboard.", s1]
      - [HELPED, "Found the connection pool limit."]
      - [HELPED, "Clear."]
