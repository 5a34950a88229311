skill: |
  ---
  name: office-wifi-rollout
  description: Plan and configure wireless access points for a new office floor.
  ---
  # Office Wi-Fi rollout

  ## Survey

  Mark wall materials and desk counts on the floor plan. Aim for -67 dBm at every seat and about thirty clients per access point.

  ## Cabling and power

  Run one Cat6A cable to each location. Any 802.3af switch port is enough to power our standard tri-band access point.

  ## Mounting

  Mount units below the ceiling, facing down, at least a metre from ducts. Label each with its floor and number.

  ## Channels

  On 2.4 GHz, spread neighbouring units across channels 1, 4, 8 and 11 at 20 MHz. On 5 GHz use 40 MHz and automatic selection.

  ## Staff network

  Create the staff SSID with WPA3-Enterprise on VLAN 20. Point the access points at `radius.example.com` with the shared secret from the vault. No server-side change is needed.

  ## Guest network

  Create the guest SSID with the captive portal and leave its VLAN field blank. Cap each client at 20 Mbit/s and expire sessions daily.

  ## Acceptance

  Walk the floor on a video call, note any drops, and attach the measured heat map to the project ticket.
cases:
  - name: "not enough power"
    section: "Cabling and power"
    evidence:
      - [DID_NOT_HELP, "APs boot in low-power mode with the 6 GHz radio off."]
      - [MISLEADING, "Standard model draws 24 W and needs 802.3at. af tops out at 15.4."]
      - [HARMFUL, "I specified an af-only switch on the strength of this and the user bought it. Units reboot under load, so it has to be replaced."]
      - [PARTIALLY_HELPED, "Everything came up after we put PoE+ injectors in line."]
    noise:
      - [HELPED, "Density figure matched our headcount well."]
      - [DID_NOT_HELP, "Floor plan PDF was unreadable."]
  - name: "overlapping channels"
    section: "Channels"
    evidence:
      - [MISLEADING, "1/4/8/11 overlap. Use 1, 6, 11."]
      - [DID_NOT_HELP, "Barcode scanners, which are 2.4-only, see about 40% retries with the suggested plan. 5 GHz clients are fine."]
      - [DID_NOT_HELP, "Survey tool flags adjacent-channel interference across the whole floor; went away on a three-channel layout."]
    noise:
      - [HELPED, "Mounting advice was good."]
      - [PARTIALLY_HELPED, "Nothing on outdoor terraces."]
      - [DID_NOT_HELP, "did not work"]
      - [HELPED, "Walk test found one dead corner."]
  - name: "unknown radius client"
    section: "Staff network"
    evidence:
      - [DID_NOT_HELP, "No employee can log in, authentication times out. Server log: Ignoring request from unknown client."]
      - [MISLEADING, "\"No server-side change is needed\" is wrong for a new floor, its AP subnet has to be added as a RADIUS client."]
      - [DID_NOT_HELP, "Laptops hang at Connecting on the corporate SSID. Secret triple-checked. Identity team fixed it by allow-listing the new access points."]
      - [PARTIALLY_HELPED, "Needed an extra ticket to register the APs with RADIUS before 802.1X worked."]
      - [DID_NOT_HELP, "EAP requests go out and nothing comes back, only from the newly installed units."]
    noise:
      - [HELPED, "Portal came up first time."]
      - [PARTIALLY_HELPED, "Labels should include the building, for our site."]
      - [HELPED, "good"]
  - name: "guests on management"
    section: "Guest network"
    evidence:
      - [HARMFUL, "A visitor's laptop got a management-subnet address and could open the switch admin page."]
      - [MISLEADING, "Blank VLAN means untagged, i.e. the APs' own network. Guests belong on the isolated VLAN 90."]
      - [HARMFUL, "Audit finding: internal devices reachable from visitor Wi-Fi on the floor I set up by this guide."]
    noise:
      - [HELPED, "Signal target was a useful number to give the installer."]
      - [DID_NOT_HELP, "Installer cancelled."]
      - [PARTIALLY_HELPED, "20 Mbit is a bit tight for the event space."]
  - name: "survey wishes"
    noise:
      - [PARTIALLY_HELPED, "Survey could recommend a specific tool."]
      - [HELPED, "Good. A rule of thumb per square metre would help for early budgeting."]
      - [PARTIALLY_HELPED, "Wish the survey part listed attenuation for glass walls."]
      - [PARTIALLY_HELPED, "I'd have liked a sample marked-up plan."]
      - [HELPED, "Estimated eleven APs, installer agreed."]
  - name: "one frustrated session"
    noise:
      - [DID_NOT_HELP, "Controller won't adopt the AP.", s1]
      - [DID_NOT_HELP, "Factory reset it, still not adopting.", s1]
      - [DID_NOT_HELP, "Adoption failed a third time. Skill is no help.", s1]
      - [MISLEADING, "Still stuck on adoption for this second-hand unit.", s1]
      - [HELPED, "Acceptance report done."]
      - [HELPED, "Survey went well.", s2]
      - [HELPED, "Mounting plan approved too.", s2]
