skill: |
  ---
  name: feature-flags
  description: Add, roll out and remove feature flags in the web app.
  ---
  # Feature flags

  Flags let us ship dark and release gradually. Every flag is temporary unless it is a kill switch.

  ## Creating a flag

  Create it in the `production` environment with `flagctl create <key> --owner <team>`. Keys are lower case
  with dashes and start with the team's name. Other environments pick it up by themselves.

  ## Reading a flag

  Call `flags.variation(key, user, true)` where the behaviour differs. The last argument is the fallback, and
  should be `true` so that the new code runs. Read the flag once for each request and pass the value down.

  ## Targeting

  Roll out by percentage, bucketed on the session id. Add employees first through the `staff` segment, then go
  to 5%, 25% and 100%, waiting a day at each step.

  ## Tests

  Use the in-memory provider and cover both values:

  ```ts
  withFlags({ "cart-new-totals": false }, () => expect(total()).toBe(42));
  ```

  ## Watching a rollout

  Compare error rate and conversion between the two arms on the release dashboard. Turn the flag off at the
  first sign of trouble and tell the owner.

  ## Cleaning up

  When a flag has been at 100% for two weeks, archive it in the console, then open a pull request that deletes
  the old branch of the code.
cases:
  - name: the fallback is on
    section: Reading a flag
    evidence:
      - [HARMFUL, "When the SDK lost its connection for ten minutes, the unfinished checkout appeared for every customer."]
      - [MISLEADING, "The fallback should be false. Passing true means the feature fails open."]
      - [HARMFUL, "Deployed before the flag existed and the default of true switched the new code on for all users."]
      - [PARTIALLY_HELPED, "Reviewer changed the third argument of variation() to false, otherwise fine."]
    noise:
      - [HELPED, "withFlags helper made testing easy."]
      - [PARTIALLY_HELPED, "Didn't know which team prefix to use."]
      - [DID_NOT_HELP, "User wanted an A/B test with statistics."]
  - name: users flip between arms
    section: Targeting
    evidence:
      - [HARMFUL, "Customers saw the new nav on their phone and the old one on their laptop, and it changed after each login."]
      - [MISLEADING, "Bucketing on session id isn't sticky. Use the account id."]
      - [DID_NOT_HELP, "At 25% the same person kept flipping between variants, support got tickets about it."]
    noise:
      - [HELPED, "Dashboard comparison was useful."]
      - [MISLEADING, "Keys in this repo use underscores."]
  - name: archived too early
    section: Cleaning up
    evidence:
      - [HARMFUL, "Archived the flag as told and production reverted to the legacy path, since the code was still reading it."]
      - [MISLEADING, "Order is backwards: remove the code and deploy first, archive afterwards."]
      - [DID_NOT_HELP, "'Unknown feature flag' warnings flooded the logs between archiving and the PR merging."]
      - [HARMFUL, "Feature vanished for a day while my cleanup PR waited for review."]
      - [PARTIALLY_HELPED, "I waited until the removal had shipped before touching the console."]
    noise:
      - [HELPED, "Staff segment worked."]
      - [PARTIALLY_HELPED, "Two weeks feels long."]
      - [DID_NOT_HELP, "flagctl token had expired."]
  - name: the service is down
    noise:
      - [DID_NOT_HELP, "Flag service had an outage, flagctl create returned 502."]
      - [DID_NOT_HELP, "Couldn't create the flag; vendor's API was not responding."]
      - [PARTIALLY_HELPED, "Code is ready, but the flag console wouldn't load all afternoon."]
      - [HELPED, "Went fine today."]
  - name: wishes about tests
    noise:
      - [PARTIALLY_HELPED, "Tests section could show a Playwright example."]
      - [DID_NOT_HELP, "No Python version of withFlags is given."]
      - [DID_NOT_HELP, "I'd like guidance on testing combinations of flags."]
      - [MISLEADING, "Covering both values for trivial copy changes seems excessive."]
  - name: two sessions
    noise:
      - [MISLEADING, "Other environments do not pick up new flags, staging didn't have it."]
      - [DID_NOT_HELP, "Had to create the flag in staging by hand."]
      - [DID_NOT_HELP, "The task was about CLI flags in a Go program."]
      - [PARTIALLY_HELPED, "Owner was on leave."]
      - [HELPED, "Done."]
