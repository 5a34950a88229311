skill: |
  ---
  name: prometheus-alert-rules
  description: Write, test and load Prometheus alerting rules for a service.
  ---
  # Prometheus alert rules

  ## What to alert on

  Page on symptoms that users feel: errors, slowness and absence of service. Causes such as high CPU belong on a dashboard or in a ticket. For every page there must be something the person woken can do about it.

  ## Error rate

  Our targets are scraped once a minute. Compute the share of failing requests like this:

  ```promql
  sum(rate(http_requests_total{code=~"5.."}[1m])) / sum(rate(http_requests_total[1m])) > 0.02
  ```

  Add `for: 5m` so that a single bad scrape does not wake anyone.

  ## Latency

  Take the 99th percentile from the histogram, grouped by service:

  ```promql
  histogram_quantile(0.99, sum by (service) (rate(http_request_seconds_bucket[5m]))) > 1
  ```

  Choose a threshold close to a bucket boundary, because values between boundaries are interpolated.

  ## Missing targets

  Alert on `up == 0` for a target that fails its scrape, and on `absent(up{job="NAME"})` for a job that has vanished from discovery. Give both ten minutes, which is long enough for an ordinary restart.

  ## Labels and annotations

  Each rule needs:

  - a `severity` label, either `page` or `ticket`;
  - a `team` label, which decides the route;
  - a `current` label set to `{{ $value }}`, so that the reading shows in the notification;
  - a `runbook` annotation linking to the instructions.

  Write the summary so that it makes sense on a phone's lock screen.

  ## Check the file

  Check the syntax before merging:

  ```bash
  promtool check rules rules/service.yml
  ```

  Then graph the expression over the past two weeks and count how often it would have fired. More than twice a week is too often for a page.

  ## Load the rules

  Copy the file to the rules directory and ask the server to reload. Confirm on the rules page that the new group is listed and that its health is shown as ok.

  ## Silences

  Before planned maintenance, add a silence:

  ```bash
  amtool silence add 'alertname=~".+"' --duration=72h --comment="maintenance"
  ```

  Mention it in the team channel so that nobody is surprised by the quiet.
cases:
  - name: "window too short"
    section: "Error rate"
    evidence:
      - [DID_NOT_HELP, "Query returns no data. One sample per minute in a [1m] range isn't enough for rate()."]
      - [HARMFUL, "We had 30% 5xx for an hour and the alert never fired."]
      - [MISLEADING, "Graph of the failing-requests ratio is empty; widening to 5m fills it in."]
    noise:
      - [HELPED, "Symptom vs cause advice is good."]
      - [PARTIALLY_HELPED, "No burn-rate examples."]
  - name: "le dropped"
    section: "Latency"
    evidence:
      - [DID_NOT_HELP, "histogram_quantile gives an empty result because the sum drops le."]
      - [MISLEADING, "Should be sum by (service, le)."]
      - [DID_NOT_HELP, "p99 rule is accepted by promtool but evaluates to nothing, even while the service is visibly slow."]
      - [PARTIALLY_HELPED, "PromQL warning: bucket label \"le\" is missing. Fixed the grouping and it's fine."]
    noise:
      - [HELPED, "absent() tip was new to the user."]
      - [DID_NOT_HELP, "No write access to the rules repo."]
      - [DID_NOT_HELP, "nah"]
  - name: "value in a label"
    section: "Labels and annotations"
    evidence:
      - [DID_NOT_HELP, "Alert sits in pending for ever; its timer restarts on every evaluation."]
      - [MISLEADING, "$value in a label makes a new alert identity each time. It belongs in an annotation."]
      - [HARMFUL, "On a rule with no for clause, on-call got 41 separate pages, each with a slightly different \"current\"."]
      - [DID_NOT_HELP, "ALERTS series count exploded after adding the required labels."]
    noise:
      - [HELPED, "Two-week backtest is a great habit."]
      - [PARTIALLY_HELPED, "We use three severities."]
  - name: "silence everything"
    section: "Silences"
    evidence:
      - [HARMFUL, "The matcher muted every team's alerts. A database outage went unnoticed on Saturday."]
      - [MISLEADING, ".+ for 72h on a shared Alertmanager, for a 20 minute job? Scoped it to our service."]
      - [HARMFUL, "Platform team expired my silence and asked why the whole company had stopped getting pages."]
    noise:
      - [HELPED, "Rules loaded first time."]
      - [HELPED, "Lock screen tip is nice."]
      - [DID_NOT_HELP, "promtool version mismatch on my box."]
      - [PARTIALLY_HELPED, "Bit terse about reload."]
  - name: "one session lacks promtool"
    noise:
      - [DID_NOT_HELP, "Check the file: promtool not found.", s1]
      - [DID_NOT_HELP, "promtool still not on PATH, can't check.", s1]
      - [DID_NOT_HELP, "Could not validate the rules, no promtool in my sandbox.", s1]
      - [HELPED, "Validated and merged."]
      - [HELPED, "Missing target alerts work."]
  - name: "scattered remarks"
    noise:
      - [PARTIALLY_HELPED, "Would like recording rules covered."]
      - [DID_NOT_HELP, "User actually wanted a Grafana panel."]
      - [HELPED, "Cut noisy CPU pages, team is happy."]
      - [DID_NOT_HELP, "Metrics endpoint was behind a VPN I lack."]
      - [PARTIALLY_HELPED, "Ten minutes is short for our slow-booting app."]
      - [DID_NOT_HELP, "no"]
      - [HELPED, "Useful."]
      - [PARTIALLY_HELPED, "YAML indentation tripped me, my own mistake."]
