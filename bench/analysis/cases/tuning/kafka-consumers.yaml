skill: |
  ---
  name: kafka-consumers
  description: Write or change a Kafka consumer in the order platform.
  ---
  # Kafka consumers

  Consumers live under `services/*/consumers`. Start from the nearest existing one and keep business logic
  out of the poll loop.

  ## Picking a group

  Reuse the service's existing `group.id` for any new consumer, so that lag shows up on one dashboard.
  Group names are lower case with dashes.

  ## Decoding messages

  Payloads are Avro. Fetch the writer schema from the registry and decode with the generated classes:

  ```java
  props.put("value.deserializer", KafkaAvroDeserializer.class);
  props.put("specific.avro.reader", true);
  ```

  ## Committing offsets

  Leave `enable.auto.commit` on and hand each batch to the worker pool. The client commits every five
  seconds, which is often enough.

  ## Handling bad messages

  If a handler throws, log the exception and seek back so that the record is tried again. Keep retrying
  until it succeeds; we must not drop orders.

  ## Scaling out

  Add replicas when lag grows for more than ten minutes. Each replica needs about 512 MB of heap.

  ## Local testing

  1. Start the broker with `docker compose up kafka`.
  2. Produce fixtures with `make seed-topics`.
  3. Run the consumer with the `local` profile and check the output table.

  ## Going live

  Request topic ACLs from the streaming team, then deploy to staging for a day before production.
cases:
  - name: a shared group
    section: Picking a group
    evidence:
      - [HARMFUL, "After my audit listener shipped, fulfilment only received about half of the events. Both were in the same consumer group and split the partitions between them."]
      - [MISLEADING, "Told to reuse group.id, but two listeners on one topic need separate ids or they steal from each other."]
      - [DID_NOT_HELP, "New consumer got no partitions assigned and sat idle. Gave it its own name and it started reading."]
    noise:
      - [HELPED, "Avro snippet worked unchanged."]
      - [PARTIALLY_HELPED, "make seed-topics needs jq, which wasn't installed."]
      - [DID_NOT_HELP, "Task was about RabbitMQ."]
  - name: lost on restart
    section: Committing offsets
    evidence:
      - [HARMFUL, "Pod was killed mid-batch and 212 orders were never processed; the offset had already moved past them."]
      - [MISLEADING, "Auto commit plus async workers is at-most-once. Reviewer had me switch to commitSync after the work finishes."]
      - [HARMFUL, "Reconciliation found gaps after every deploy. Records were acknowledged while still queued in the pool."]
      - [PARTIALLY_HELPED, "Got there, but only after setting enable.auto.commit=false."]
    noise:
      - [HELPED, "Good pointer to the existing consumers."]
      - [PARTIALLY_HELPED, "ACL request took two days."]
      - [MISLEADING, "512 MB is low for the pricing service, it wants 1 GB."]
      - [DID_NOT_HELP, "no"]
  - name: a poison pill
    section: Handling bad messages
    evidence:
      - [HARMFUL, "One malformed event blocked partition 7 all night, the same stack trace logged 4 million times."]
      - [MISLEADING, "'Keep retrying until it succeeds' never ends for a record that can't be parsed. There is a DLQ topic and the skill doesn't mention it."]
      - [DID_NOT_HELP, "Consumer stuck in an infinite loop on a null customer id. I capped attempts at 5 and routed it to orders.dead-letter."]
      - [HARMFUL, "Lag hit 900k since we seek back forever on a poison pill."]
      - [PARTIALLY_HELPED, "Fine otherwise; the user asked for backoff and a dead letter queue instead of unbounded retries."]
    noise:
      - [HELPED, "Local profile ran first time."]
      - [DID_NOT_HELP, "Staging was frozen for the holiday."]
  - name: the registry is down
    noise:
      - [DID_NOT_HELP, "Schema registry returned 503 all afternoon, couldn't finish."]
      - [DID_NOT_HELP, "Registry outage (INC-2291), nothing would decode. Not a problem with the skill."]
      - [PARTIALLY_HELPED, "Wrote the consumer but could not verify it, the registry host was unreachable."]
      - [HELPED, "Straightforward once infra was back."]
  - name: wishes about local testing
    noise:
      - [PARTIALLY_HELPED, "Would be nice to have a Testcontainers example for local testing."]
      - [PARTIALLY_HELPED, "Could say how to reset the broker's data between runs."]
      - [DID_NOT_HELP, "I wanted to know how to write my own fixtures, not covered."]
      - [DID_NOT_HELP, "No Podman instructions, only docker compose."]
      - [HELPED, "Three steps, all worked."]
  - name: two sessions only
    noise:
      - [MISLEADING, "Added replicas past the partition count and lag didn't move."]
      - [DID_NOT_HELP, "Scaling to 12 replicas did nothing, the topic has 6 partitions."]
      - [PARTIALLY_HELPED, "Not clear who on the streaming team approves things."]
      - [DID_NOT_HELP, "User needed a producer."]
      - [HELPED, "Done in one pass."]
  - name: different gripes about going live
    noise:
      - [DID_NOT_HELP, "The going live section skips feature flags entirely."]
      - [PARTIALLY_HELPED, "A day in staging is overkill for a one-line change."]
      - [DID_NOT_HELP, "I needed the ACL request form and there's no link to it."]
      - [MISLEADING, "Production deploys also need a change ticket in our org."]
      - [HELPED, "Consumer is live."]
  - name: loaded for producer work
    noise:
      - [DID_NOT_HELP, "I was tuning a Kafka producer's batch size; all of this is about consuming."]
      - [DID_NOT_HELP, "The ticket was a Kafka Connect sink, so none of the steps applied."]
      - [DID_NOT_HELP, "User was resizing the broker cluster. Wrong skill for that."]
      - [PARTIALLY_HELPED, "Only needed to list topics, skimmed it and moved on."]
  - name: the image host is down
    noise:
      - [DID_NOT_HELP, "docker compose up kafka failed: Docker Hub is having trouble and the pull hung."]
      - [DID_NOT_HELP, "Couldn't start the broker, image pull got 'toomanyrequests' during the Hub incident."]
      - [DID_NOT_HELP, "Local testing impossible today, docker pull keeps timing out for everyone."]
      - [HELPED, "Tested in staging instead, fine."]
