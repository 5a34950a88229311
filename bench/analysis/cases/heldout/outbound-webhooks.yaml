skill: |
  ---
  name: outbound-webhooks
  description: Add a new outbound webhook event to the platform.
  ---
  # Outbound webhooks

  ## Define the event

  Name it `<resource>.<past-tense verb>`, such as `invoice.paid`. Add a JSON schema under `events/schemas`. Every payload carries `id`, `type`, `created_at` and `data`. Adding fields later is fine; removing them needs a new version.

  ## Emit it

  Call `events.publish(event)` inside the database transaction, just before the commit. The call hands the event straight to the queue, and a worker delivers it within a second.

  ## Sign the request

  Compute HMAC-SHA256 with the endpoint's secret over the payload serialized with sorted keys. Send the hex digest in `X-Signature`, then post the payload with `client.post(url, json=payload)`. Receivers verify against the body they get.

  ## Retries

  Treat any response other than 200 as a failure. Retry with exponential backoff and jitter for up to 24 hours, keeping the same event id. Time out each attempt after ten seconds.

  ## Delivery log

  Write each attempt to the delivery log with its status, duration, full request headers and response body. Support staff and all members of the customer's workspace can browse this log. Entries expire after thirty days.
cases:
  - name: "sent before commit"
    section: "Emit it"
    evidence:
      - [HARMFUL, "Customers received order.created for orders that rolled back. One of them shipped goods."]
      - [MISLEADING, "Publishing inside the transaction races the commit: the receiver calls our API on receipt and gets 404. Moved it to an on_commit hook."]
      - [DID_NOT_HELP, "Integration test is flaky, the worker picks up the job before the row is visible."]
    noise:
      - [HELPED, "Naming convention was clear."]
      - [PARTIALLY_HELPED, "Would like a TypeScript example."]
      - [DID_NOT_HELP, "no"]
  - name: "signature mismatch"
    section: "Sign the request"
    evidence:
      - [DID_NOT_HELP, "Receiver returns 401 invalid signature on every delivery."]
      - [MISLEADING, "It has you hash a sorted-key dump and then lets the HTTP client serialize again in insertion order. Different bytes. Serialize once and send those bytes."]
      - [DID_NOT_HELP, "Verification only passed for a toy payload whose keys happened to be alphabetical."]
      - [PARTIALLY_HELPED, "Worked after I replaced json=payload with content=body, the same string I fed to the HMAC."]
      - [DID_NOT_HELP, "Spent a long time rotating secrets, which weren't the problem; the digest doesn't match what goes on the wire."]
      - [MISLEADING, "Partner can't reproduce our X-Signature from the raw body."]
    noise:
      - [HELPED, "Schema folder was where it said."]
      - [HELPED, "Backoff with jitter done."]
  - name: "other 2xx codes"
    section: "Retries"
    evidence:
      - [HARMFUL, "A customer answers 204. We redelivered each event 17 times and they got duplicate tickets."]
      - [MISLEADING, "\"any response other than 200\" should be any non-2xx."]
      - [DID_NOT_HELP, "Endpoint replies 202 Accepted and our dashboard shows it as 100% failing, with the queue growing."]
      - [PARTIALLY_HELPED, "Implemented as written, reviewer pointed out 201/204 are successes as well."]
    noise:
      - [DID_NOT_HELP, "Local queue container wouldn't start, port in use."]
      - [HELPED, "Good compact overview."]
      - [PARTIALLY_HELPED, "Thirty days of logs is less than one enterprise customer wants."]
      - [HELPED, "thanks"]
  - name: "tokens in the log"
    section: "Delivery log"
    evidence:
      - [HARMFUL, "Endpoints with a custom Authorization header now have their bearer token visible to every workspace viewer. Tokens had to be rotated."]
      - [MISLEADING, "Logging full request headers stores customer credentials in plain text. Needs redaction."]
      - [DID_NOT_HELP, "Security review blocked my PR, since the attempt history page showed basic-auth passwords."]
    noise:
      - [HELPED, "Versioning rule answered my question."]
      - [DID_NOT_HELP, "Didn't help."]
  - name: "incoming rather than outgoing"
    noise:
      - [DID_NOT_HELP, "I needed to receive callbacks from a payment provider. This is about sending."]
      - [DID_NOT_HELP, "Task was posting a chat message to an incoming webhook URL; not relevant."]
      - [DID_NOT_HELP, "User meant a Kubernetes admission webhook."]
      - [PARTIALLY_HELPED, "Loaded for a React hooks question, ignored it."]
      - [HELPED, "Added the schema for member.removed without trouble."]
  - name: "nothing specific"
    noise:
      - [DID_NOT_HELP, "didn't work"]
      - [MISLEADING, "wrong"]
      - [DID_NOT_HELP, ""]
      - [DID_NOT_HELP, "Not what I hoped for."]
      - [PARTIALLY_HELPED, "meh"]
      - [HELPED, "Fine."]
