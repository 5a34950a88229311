skill: |
  ---
  name: dns-changes
  description: Add or move DNS records and certificates for the company's domains.
  ---
  # DNS changes

  ## Finding the zone

  Zones are files in the `dns` repository, one for each domain. Never edit records in the provider's
  console.

  ## Adding a record

  Add the record in alphabetical order, with a comment that names its owner. Point hosted services at
  their hostname with a CNAME, including the bare domain.

  ## Mail

  To authorise a new sender, add another TXT record that starts with `v=spf1` and includes the vendor.

  ## Certificates

  Certificates renew automatically thirty days before they expire. Ask the platform team for a
  wildcard.

  ## Verifying

  Query two public resolvers with `dig` and compare the answers with the zone file.
cases:
  - name: a second SPF record
    section: Mail
    evidence:
      - [HARMFUL, "Adding a second v=spf1 record gave permerror and company mail went to spam for a day."]
      - [MISLEADING, "A domain may have just one SPF record; the include has to be merged into the existing one."]
      - [DID_NOT_HELP, "Vendor's checker failed with \"multiple records found\" after I added the TXT."]
      - [HARMFUL, "Invoices started bouncing at Gmail right after I authorised the new sender this way."]
    noise:
      - [HELPED, "Found the zone file at once."]
      - [PARTIALLY_HELPED, "dig isn't installed, used nslookup."]
  - name: quiet week
    noise:
      - [HELPED, "Subdomain added and verified."]
      - [DID_NOT_HELP, "Domain is held at another registrar."]
      - [PARTIALLY_HELPED, "Waited a day for the wildcard certificate."]
      - [DID_NOT_HELP, "User was asking about /etc/hosts."]
      - [HELPED, "Owner comments are handy."]
  - name: partial remarks on different things
    noise:
      - [PARTIALLY_HELPED, "Verified, though one resolver lagged by a few minutes."]
      - [PARTIALLY_HELPED, "The zone file wasn't in alphabetical order to begin with."]
      - [PARTIALLY_HELPED, "No example of an SRV record."]
      - [HELPED, "Good warning about the console."]
      - [MISLEADING, "One legacy certificate does not renew automatically."]
