skill: |
  ---
  name: oidc-login
  description: Add OpenID Connect sign-in to a server-rendered web application.
  ---
  # OpenID Connect sign-in

  ## Register the client

  Create a confidential client at the identity provider, one for each environment. Register the full callback address, including scheme, port and path. Keep the client secret in the secret store and never in the repository or in browser code.

  ## Discovery

  Read the provider's endpoints at start-up instead of hard-coding them:

  ```bash
  curl https://id.example.com/.well-known/openid-config
  ```

  Cache the document for a day. The `issuer` value in it must be identical to the one you configured.

  ## Authorization request

  Use the authorization code flow with PKCE. For each attempt generate and store:

  - a random `state`;
  - a random `nonce`;
  - a code verifier, sent as an S256 challenge.

  Request the scopes `openid profile email`. Keep the page the user came from on the server, and accept only local paths for it.

  ## Pending login cookie

  Tie the stored values to the browser with a short-lived cookie:

  ```
  Set-Cookie: login=RANDOM; Secure; HttpOnly; SameSite=Strict; Max-Age=600
  ```

  On the callback, look up the attempt by this cookie, compare `state`, and delete the attempt so that it cannot be used twice.

  ## Validate the token

  Exchange the code on the server. Check the ID token's signature, issuer, audience, expiry and nonce, allowing a minute of clock skew. Download the provider's signing key once and commit it as `idp.pem`, so that validation needs no network call.

  ## Match the account

  Look up the local user by the `email` claim. If there is one, sign them in; otherwise create a new user. Copy the display name on each login so that changes at the provider show up in the application.

  ## Sessions

  Issue a fresh session identifier after login. Keep tokens on the server, encrypted at rest. End a session after 30 idle minutes or 12 hours in total, whichever comes first.

  ## Logout

  Accept logout by POST only. Destroy the local session first, then redirect to the provider's end-session endpoint if it has one.

  ## Testing

  Against a local mock provider, cover a normal login, a cancelled login, an expired token and a callback that arrives twice. No test should need a real account.
cases:
  - name: "wrong discovery path"
    section: "Discovery"
    evidence:
      - [DID_NOT_HELP, "404 on the well-known URL."]
      - [MISLEADING, "The path is openid-configuration, not openid-config."]
      - [DID_NOT_HELP, "App crashed at boot parsing an HTML not-found page as JSON. Traced it to the metadata address I'd copied from the skill."]
      - [PARTIALLY_HELPED, "One typo in the curl example cost me ten minutes, otherwise fine."]
    noise:
      - [HELPED, "PKCE list is complete."]
      - [PARTIALLY_HELPED, "No Django example."]
  - name: "strict cookie"
    section: "Pending login cookie"
    evidence:
      - [DID_NOT_HELP, "Every callback fails with \"login attempt not found\"."]
      - [MISLEADING, "SameSite=Strict cookies aren't sent on the redirect back from the provider. Lax works."]
      - [DID_NOT_HELP, "Passed against the mock on localhost, endless sign-in loop in staging where the IdP is on another site. Devtools shows the cookie being withheld."]
      - [DID_NOT_HELP, "state mismatch 100% of the time, stored state is None"]
    noise:
      - [HELPED, "Logout section was right."]
      - [DID_NOT_HELP, "Had no admin rights to register a client."]
      - [DID_NOT_HELP, "nope"]
  - name: "pinned key"
    section: "Validate the token"
    evidence:
      - [HARMFUL, "All logins broke overnight when the provider rotated its keys."]
      - [MISLEADING, "Committing idp.pem is bad advice; fetch the JWKS and select by kid."]
      - [DID_NOT_HELP, "Signature verification failed for about half the tokens. Provider publishes two keys and I'd saved just one, as told."]
    noise:
      - [HELPED, "Session timeouts accepted by the reviewer."]
      - [PARTIALLY_HELPED, "User wanted longer sessions."]
      - [HELPED, "Clear tests."]
  - name: "matched by email"
    section: "Match the account"
    evidence:
      - [HARMFUL, "An address was reassigned to a new employee, who landed in the previous owner's account."]
      - [MISLEADING, "Should key on iss + sub. Email is mutable and the skill doesn't even check email_verified."]
      - [DID_NOT_HELP, "User changed her surname and got a brand new empty profile."]
      - [MISLEADING, "Code review blocked the PR over the user lookup I took from this skill."]
      - [PARTIALLY_HELPED, "Added a subject column myself since addresses aren't stable here."]
    noise:
      - [HELPED, "Good flow overall."]
      - [DID_NOT_HELP, "npm install hung."]
  - name: "wrong protocol"
    noise:
      - [DID_NOT_HELP, "Customer's provider only does SAML. Not applicable."]
      - [DID_NOT_HELP, "Needed API keys for a cron job, no user login involved."]
      - [DID_NOT_HELP, "Loaded for a question about SSH login."]
      - [MISLEADING, "I was fixing the CSS of the login page; none of this mattered."]
      - [HELPED, "Added sign-in to a Flask app."]
  - name: "testing wishes"
    noise:
      - [PARTIALLY_HELPED, "Testing section could name a mock provider."]
      - [PARTIALLY_HELPED, "I'd add a test for two tabs logging in together."]
      - [HELPED, "Fine. Sample fixtures would speed up the tests."]
      - [PARTIALLY_HELPED, "User wanted a manual QA checklist under Testing."]
      - [HELPED, "Worked."]
      - [DID_NOT_HELP, "didn't help"]
