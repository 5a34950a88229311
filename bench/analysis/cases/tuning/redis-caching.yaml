skill: |
  ---
  name: redis-caching
  description: Add or change a Redis cache in the backend services.
  ---
  # Redis caching

  ## When to cache

  Cache only reads that you have measured to be slow and that tolerate a little staleness. Try an
  index first.

  ## Connecting

  Create a client with `redis.Redis.from_url` inside each request handler, with a timeout of 200 ms.
  If Redis is down, fall back to the database.

  ## Naming keys

  Use `service:entity:id`, such as `shop:invoice:42`. The entity and its id are enough to make a key
  unique.

  ## Serialising

  Store JSON, never pickle. Add a version field so that old values can be ignored after a deploy.

  ## Expiry

  Give every entry a TTL of exactly one hour. The warm-up job fills the cache after each deploy.

  ## Invalidating

  After a write, find the affected entries with `KEYS pattern` and delete them.

  ## Testing

  Use the Redis container from the compose file. Test a hit, a miss and an outage.

  ## Monitoring

  Export the hit rate and latency. A hit rate under 50% means that the cache should be removed.
cases:
  - name: a blocking scan
    section: Invalidating
    evidence:
      - [HARMFUL, "KEYS shop:* blocked production Redis for 4 seconds and everything timed out."]
      - [DID_NOT_HELP, "NOPERM: the keys command is disabled on the managed cluster, so the invalidation code throws."]
      - [MISLEADING, "Reviewer rejected it as O(N) over 20M entries. Use SCAN or keep a tag set."]
      - [HARMFUL, "p99 spiked on each write once my pattern delete shipped. Reverted."]
    noise:
      - [HELPED, "JSON with a version field was a good call."]
      - [PARTIALLY_HELPED, "Compose file uses a port that was already taken."]
  - name: tenants share keys
    section: Naming keys
    evidence:
      - [HARMFUL, "Customer A saw customer B's invoice. Ids are per tenant and the key has no tenant in it."]
      - [MISLEADING, "service:entity:id collides across organisations; had to add an org prefix."]
      - [MISLEADING, "Entity plus id is not unique here, the isolation test failed with another account's cached record."]
    noise:
      - [HELPED, "Tried an index first and didn't need a cache."]
      - [DID_NOT_HELP, "Service uses Memcached."]
      - [PARTIALLY_HELPED, "Would like a sample Grafana panel."]
  - name: everything expires at once
    section: Expiry
    evidence:
      - [HARMFUL, "Every warmed entry expired in the same second an hour after deploy and the database fell over."]
      - [MISLEADING, "A fixed TTL causes a stampede. SRE asked for random jitter."]
      - [HARMFUL, "Hourly sawtooth of misses and Postgres CPU at 100% after I followed the one-hour rule."]
      - [DID_NOT_HELP, "Load test showed a thundering herd at the 60 minute mark; nothing in the skill on spreading TTLs."]
      - [PARTIALLY_HELPED, "Worked, added ±10% jitter on review."]
    noise:
      - [HELPED, "Outage test caught a missing fallback."]
      - [PARTIALLY_HELPED, "Decimal values aren't JSON serialisable, needed an encoder."]
  - name: a client for each request
    section: Connecting
    evidence:
      - [HARMFUL, "ERR max number of clients reached, after creating a client in every handler."]
      - [MISLEADING, "Should reuse the shared pool in app/cache.py instead of calling from_url per request."]
      - [DID_NOT_HELP, "Cached endpoint was slower than before since each call does a new TLS handshake."]
      - [HARMFUL, "Leaked thousands of sockets under load."]
      - [MISLEADING, "Code review: one module-level client, not one a request."]
      - [DID_NOT_HELP, "Ran out of file descriptors in staging from all the Redis connections."]
    noise:
      - [HELPED, "Hit rate 93% afterwards."]
      - [DID_NOT_HELP, "Docker wasn't available in the sandbox."]
  - name: the same word, different troubles
    noise:
      - [DID_NOT_HELP, "Redis isn't installed on this laptop and I have no sudo."]
      - [DID_NOT_HELP, "User wanted Redis streams for a job queue, which is out of scope."]
      - [MISLEADING, "The Redis metrics are exported already by a sidecar, so mine were redundant."]
      - [HELPED, "Redis cache added and tests pass."]
      - [PARTIALLY_HELPED, "Had to look up the async API."]
  - name: smooth with small remarks
    noise:
      - [HELPED, "Cut the endpoint from 900 ms to 40."]
      - [PARTIALLY_HELPED, "Fine, though the repo uses msgpack in one place."]
      - [HELPED, "Three test cases were a useful checklist."]
      - [PARTIALLY_HELPED, "I forgot to start the container, my fault."]
      - [HELPED, "Clear and short."]
