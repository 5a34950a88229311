skill: |
  ---
  name: tls-cert-renewal
  description: Issue, install and renew Let's Encrypt certificates on nginx hosts with certbot.
  ---
  # TLS certificate renewal

  Use this for the public web hosts. Internal services get their certificates from the company CA and are out of scope.

  ## Take inventory

  List what the host already has before requesting anything:

  ```bash
  sudo certbot certificates
  sudo nginx -T | grep -E 'server_name|ssl_certificate'
  ```

  Note each certificate's name, the domains it covers and its expiry date. Anything with fewer than 30 days left is due. If a server block refers to a certificate that certbot does not list, ask the host's owner where it came from.

  ## Prepare the challenge

  We use HTTP-01 with a shared webroot. Port 80 must be reachable from outside, and every server block needs this location ahead of any redirect:

  ```nginx
  location /.well-known/acme-challenge/ {
      root /var/www/acme;
  }
  ```

  Put a test file in that directory and fetch it over plain HTTP for each name.

  ## Request the certificate

  ```bash
  sudo certbot certonly --webroot -w /var/www/acme \
    --cert-name example.org -d example.org -d www.example.org \
    --force-renewal --non-interactive
  ```

  Pass every name the certificate should cover, including those it covers today. Run the same command again after each configuration change to confirm that issuance still works.

  ## Configure nginx

  Refer to the symlinks under `live/`, never to the numbered files under `archive/`:

  ```nginx
  ssl_certificate     /etc/letsencrypt/live/example.org/cert.pem;
  ssl_certificate_key /etc/letsencrypt/live/example.org/privkey.pem;
  ssl_protocols       TLSv1.2 TLSv1.3;
  ```

  Run `sudo nginx -t`, then reload. Keep the private key readable by root only.

  ## Security headers

  Once HTTPS works, redirect port 80 to 443 and add this to every server block:

  ```nginx
  add_header Strict-Transport-Security "max-age=63072000; includeSubDomains; preload" always;
  add_header X-Content-Type-Options nosniff always;
  ```

  ## Automate renewal

  Enable the packaged timer with `sudo systemctl enable --now certbot.timer`. It runs twice a day and replaces any certificate that is due. Confirm with `systemctl list-timers`. Nothing else is needed for later renewals.

  ## Record the change

  Add a line to the host's page in the operations wiki with:

  - the certificate name and its domains
  - the new expiry date
  - the team to contact if renewal fails

  Never paste key material into the wiki or a ticket.
cases:
  - name: incomplete chain
    section: Configure nginx
    evidence:
      - [MISLEADING, "ssl_certificate should point at fullchain.pem. The skill has cert.pem, which is the leaf alone."]
      - [DID_NOT_HELP, "Site loads in Chrome but curl exits 60, unable to get local issuer certificate. I used the snippet as written."]
      - [HARMFUL, "After the switch the payment provider's webhooks all failed the handshake for about 40 minutes. openssl s_client showed the server sending one certificate and no intermediate. Serving the full chain brought them back."]
      - [PARTIALLY_HELPED, "Issuance fine. Java clients threw PKIX path building failed until I swapped cert.pem for fullchain.pem."]
    noise:
      - [HELPED, "The test file in the webroot caught a bad redirect before I requested anything."]
      - [DID_NOT_HELP, "No sudo on this box."]
      - [HELPED, "Two hosts done."]
  - name: rate limit from forced issuance
    section: Request the certificate
    evidence:
      - [HARMFUL, "Re-ran the command after each config tweak as told. Sixth run: too many certificates (5) already issued for this exact set of identifiers. Now we have to wait."]
      - [MISLEADING, "--force-renewal against production is not a test. Should be --dry-run."]
      - [HARMFUL, "Used up the week's Let's Encrypt allowance for the shop domain just checking that things worked, so the second server could not get its own."]
      - [DID_NOT_HELP, "429 urn:ietf:params:acme:error:rateLimited after a few rounds of edit and confirm"]
      - [PARTIALLY_HELPED, "Got a cert, but noticed every repeat minted a new real one. I moved to the staging endpoint before hitting the limit."]
    noise:
      - [DID_NOT_HELP, "didn't work"]
      - [PARTIALLY_HELPED, "The wiki has no page for this host so I left the details in the ticket."]
      - [HELPED, "Inventory step turned up a forgotten cert with four days left."]
      - [MISLEADING, "On this Alpine host there is no systemd, so no certbot.timer."]
  - name: no reload after renewal
    section: Automate renewal
    evidence:
      - [HARMFUL, "Visitors got NET::ERR_CERT_DATE_INVALID on a host set up this way. The file on disk was renewed a month ago; nginx still had the old one in memory."]
      - [MISLEADING, "'Nothing else is needed' is false with certonly. Add a deploy hook that reloads the web server."]
      - [DID_NOT_HELP, "certbot certificates says 71 days left, external monitor says 11. Timer is enabled and ran. Numbers only agreed once I ran systemctl reload nginx by hand."]
    noise:
      - [HELPED, "Clear and in the right order."]
      - [DID_NOT_HELP, "User needed a wildcard, which HTTP-01 cannot do."]
  - name: hsts on all subdomains
    section: Security headers
    evidence:
      - [HARMFUL, "includeSubDomains on the apex locked staff out of the HTTP-only intranet and printer pages. Browsers remember it for two years."]
      - [HARMFUL, "Since my change, anyone who has visited the main site cannot open legacy.<domain>: the browser forces https and that machine has nothing on 443. Had to serve max-age=0 and ask people to revisit."]
      - [MISLEADING, "HSTS with preload is presented as routine. It is very hard to undo and there is no check that every subdomain has TLS. Start with a short max-age."]
      - [DID_NOT_HELP, "Owner rejected the change, the Strict-Transport-Security line would have broken three plain-http subdomains."]
    noise:
      - [HELPED, "Good tip on live/ versus archive/."]
      - [DID_NOT_HELP, "SSH dropped halfway and I could not reconnect."]
      - [MISLEADING, "bad"]
      - [HELPED, ""]
      - [PARTIALLY_HELPED, "Would like an Apache version."]
  - name: certificate authority outage
    noise:
      - [DID_NOT_HELP, "ACME directory returned 503, service is down for maintenance."]
      - [DID_NOT_HELP, "Could not request the certificate. Let's Encrypt status page shows an active incident."]
      - [DID_NOT_HELP, "certbot got serverInternal from the CA three times in a row. Cert has 24 days left, will retry tomorrow."]
      - [PARTIALLY_HELPED, "503 from the CA for an hour, then the identical command went through."]
      - [HELPED, "Renewed this evening with no trouble."]
      - [HELPED, "Challenge location block worked first time."]
  - name: praise
    noise:
      - [HELPED, "Added a name to an existing cert; the reminder to pass all current names mattered."]
      - [HELPED, "Quick."]
      - [HELPED, "nginx -T with grep is a neat way to see what is really in use."]
      - [HELPED, "Issued, installed and recorded in the wiki."]
