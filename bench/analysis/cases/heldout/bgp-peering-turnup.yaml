skill: |
  ---
  name: bgp-peering-turnup
  description: Bring up a new BGP peering session on the FRR edge routers.
  ---
  # Turning up a BGP peer

  ## Collect the details

  Before touching a router, get the following from the peer and put it in the change ticket:

  - their AS number and AS-SET
  - IPv4 and IPv6 addresses on the exchange LAN
  - the number of prefixes they announce today
  - a NOC contact, and an MD5 password if they want one

  ## Check the link

  Ping the peer's address from the exchange-facing interface and confirm that it appears in the neighbour table. If there is no answer, stop and contact the exchange. Do not change the port's MTU or MAC address.

  ## Inbound filter

  Generate a prefix list from their routing registry data:

  ```bash
  bgpq4 -4 -l PEER-IN-V4 AS64500
  ```

  Substitute the peer's AS number. This covers everything they will announce, including their customers. Match the list in the inbound route map and reject RPKI-invalid routes.

  ## Outbound policy

  Attach the standard export map:

  ```
  route-map PEER-OUT permit 10
   set metric 0
  ```

  The same map is used for every peer, so that all of them see consistent announcements from us. Do not prepend unless traffic engineering asks for it.

  ## Prefix limit

  Set `maximum-prefix` to exactly the number of prefixes the peer announces today. This protects us if they leak a full table. The session is closed when the limit is exceeded and stays down until someone clears it.

  ## Configure the neighbour

  In `vtysh`, add the neighbour shut down, attach both route maps, and only then enable it:

  ```
  router bgp 64496
   neighbor 192.0.2.10 remote-as 64500
   neighbor 192.0.2.10 shutdown
   neighbor 192.0.2.10 peer-group IX-PEERS
   no neighbor 192.0.2.10 shutdown
  ```

  Give each neighbour a description with the peer's name and ticket number.

  ## Verify

  Run `show bgp summary` and wait for a prefix count to replace the state. Trace a route to one of their addresses and check that it leaves by the exchange port. Watch the interface graph for fifteen minutes.

  ## Finish

  Leave `vtysh` with `exit`; changes are saved automatically. Add the session to the peering inventory, enable its alert, and tell the peer's NOC that it is up. Close the ticket with the summary output attached.
cases:
  - name: "customer routes dropped"
    section: "Inbound filter"
    evidence:
      - [DID_NOT_HELP, "Peer sends 410 prefixes, we accept 12. The generated list has only those they originate themselves."]
      - [MISLEADING, "bgpq4 should be given the AS-SET. With the bare ASN it does not include customers, whatever the text claims."]
      - [DID_NOT_HELP, "Their NOC complained that traffic to their downstreams still arrives over transit. All those routes were denied on our side."]
      - [PARTIALLY_HELPED, "Session up; regenerated the list from their as-set to get the rest of the cone."]
    noise:
      - [HELPED, "Ticket checklist got everything in one email."]
      - [DID_NOT_HELP, "useless"]
  - name: "route leak"
    section: "Outbound policy"
    evidence:
      - [HARMFUL, "We advertised the full transit table to the peer. Their limit tripped and they've depeered us pending an explanation."]
      - [MISLEADING, "PEER-OUT has a permit with no match clause, so it exports everything. I added a match on our own and customer communities before enabling."]
      - [HARMFUL, "Exchange port saturated minutes after turn-up, we were carrying the peer's traffic to our upstreams for free."]
      - [DID_NOT_HELP, "Lab run showed 950k advertised routes where I expected 14. Did not deploy."]
      - [MISLEADING, "Reviewer rejected the standard export map as a leak."]
    noise:
      - [HELPED, "Adding the neighbour shut down first is good practice."]
      - [PARTIALLY_HELPED, "Peer took three days to send the password."]
      - [HELPED, "Link check passed."]
  - name: "no headroom"
    section: "Prefix limit"
    evidence:
      - [HARMFUL, "Session dropped overnight when the peer added one /24. On-call was paged."]
      - [DID_NOT_HELP, "Idle (PfxCt) two days after turn-up. 87 configured, they went to 88."]
      - [MISLEADING, "Using today's exact count leaves no room for normal growth. The peer's published recommendation is about double; used that."]
    noise:
      - [HELPED, "Traceroute check confirmed the path."]
      - [PARTIALLY_HELPED, "I'd like a Junos version."]
      - [DID_NOT_HELP, "Exchange switch had a fault on our port."]
      - [HELPED, "fine"]
  - name: "config lost"
    section: "Finish"
    evidence:
      - [HARMFUL, "Router rebooted for patching and the new peer was gone."]
      - [MISLEADING, "vtysh doesn't autosave. You need write memory."]
      - [DID_NOT_HELP, "Drift check flagged that running config has the neighbour and frr.conf doesn't. I'd exited just as told."]
      - [DID_NOT_HELP, "Asked to redo a turn-up from last week because it vanished when the FRR service restarted."]
    noise:
      - [HELPED, "Good order of steps."]
      - [PARTIALLY_HELPED, "Inventory form has a new mandatory field, easy to guess."]
      - [DID_NOT_HELP, "no luck"]
  - name: "assorted one-offs"
    noise:
      - [DID_NOT_HELP, "Peer gave us the wrong address."]
      - [PARTIALLY_HELPED, "User wanted the ticket in French."]
      - [DID_NOT_HELP, "My account is read-only on edge2."]
      - [PARTIALLY_HELPED, "Fifteen minutes of graph watching seems long for a tiny peer."]
      - [DID_NOT_HELP, "They only peer through the route server, so nothing to configure."]
      - [HELPED, "Details list was complete."]
      - [PARTIALLY_HELPED, "Couldn't view the traffic graph, no browser tool."]
  - name: "praise"
    noise:
      - [HELPED, "Gathered the details and drafted the change."]
      - [HELPED, "The neighbour-table check showed the peer wasn't patched yet, saved a wasted window."]
      - [HELPED, "Verification steps were easy to follow."]
      - [HELPED, ""]
      - [HELPED, "Good reference for explaining the process to a new engineer."]
