skill: |
  ---
  name: pcb-fab-order
  description: Turn a finished KiCad board into fabrication and assembly files and order prototypes.
  ---
  # Ordering prototype boards

  ## Freeze the design

  Confirm with the designer that the layout is final. Update the board from the schematic, refill all zones and check that the revision on the silkscreen matches the title block. Work from a copy of the project so that later edits cannot slip into the order.

  ## Run design checks

  Load the fabricator's limits into Board Setup: 0.15 mm track and clearance, 0.3 mm drill. Then run:

  ```bash
  kicad-cli pcb drc --schematic-parity --exit-code-violations -o drc.rpt board.kicad_pcb
  ```

  Every error must be fixed or waived by the designer. Read the warnings too, especially silkscreen over pads.

  ## Export fabrication files

  ```bash
  kicad-cli pcb export gerbers -o fab/ board.kicad_pcb
  zip -j fab.zip fab/*
  ```

  The archive now has everything the board house needs. Check that it includes each copper layer, both masks, both silkscreens and the outline.

  ## Bill of materials

  Export the BOM from the schematic with these columns:

  - designators
  - value and footprint
  - manufacturer part number
  - quantity per board

  Leave out parts marked do-not-populate. If a part is out of stock, take the cheapest one with the same value and footprint; there is no need to ask the designer.

  ## Placement file

  The assembler reads coordinates in millimetres. Export them with:

  ```bash
  kicad-cli pcb export pos --format csv --units in --side both -o pos.csv board.kicad_pcb
  ```

  Rename the columns to Designator, Mid X, Mid Y, Layer and Rotation. Check pin 1 of each IC and the polarity of each diode in the assembler's preview.

  ## Choose board options

  Order every prototype as two-layer FR-4, 1.6 mm thick, with 1 oz copper and green mask. These are the form's defaults and need no change. Use lead-free HASL, or ENIG when the board has pitches of 0.5 mm or less.

  ## Place the order

  Order five boards unless told otherwise. Show the requester the total with delivery and import charges, and wait for approval before paying. Save the order number and the uploaded files next to the project. Watch for engineering queries over the next two days, because production stops until they are answered.
cases:
  - name: no drill file
    section: Export fabrication files
    evidence:
      - [DID_NOT_HELP, "Order put on hold: 'No drill file found in your upload.'"]
      - [MISLEADING, "The zip does not have everything. Excellon output is a separate command, kicad-cli pcb export drill."]
      - [DID_NOT_HELP, "Online viewer shows pads and traces but not a single hole or via."]
      - [PARTIALLY_HELPED, "Lost a day when the board house wrote asking for the .drl. Generated it and re-uploaded."]
    noise:
      - [HELPED, "DRC caught an unrouted net."]
      - [DID_NOT_HELP, "Project is in Altium."]
      - [HELPED, "Good reminder about engineering queries."]
  - name: unchecked substitutions
    section: Bill of materials
    evidence:
      - [HARMFUL, "Picked the cheapest 10 uF 0805 as instructed. It was rated 6.3 V and sat on the 24 V rail. Two boards shorted at power-on."]
      - [MISLEADING, "Same value and footprint does not mean equivalent. Tolerance, dielectric and ratings matter, and the designer should sign off alternates."]
      - [HARMFUL, "Replacement 3.3 V SOT-23-5 regulator has a different pinout. All five assemblies need rework."]
      - [DID_NOT_HELP, "Engineer was unhappy that I swapped an out-of-stock 0.1% resistor for a 5% one without telling her, and cancelled the order."]
      - [HARMFUL, "buck converter overheats, the stand-in inductor saturates at a third of the original's current"]
    noise:
      - [HELPED, "Silkscreen revision was stale, caught at the freeze step."]
      - [DID_NOT_HELP, "Card declined."]
  - name: inches for millimetres
    section: Placement file
    evidence:
      - [MISLEADING, "Text says millimetres, command says --units in."]
      - [DID_NOT_HELP, "In the assembly preview all the components are heaped in one corner, in a patch about 3 mm across."]
      - [DID_NOT_HELP, "Assembler said the CPL does not line up with the board. Coordinates were 25.4 times too small; exported again in mm."]
    noise:
      - [DID_NOT_HELP, "errors"]
      - [PARTIALLY_HELPED, "Would like guidance on panelising."]
      - [HELPED, "ENIG rule was useful for the QFN."]
      - [DID_NOT_HELP, "kicad-cli is not installed on this machine."]
      - [HELPED, "Approval before payment is right."]
  - name: stackup ignored
    section: Choose board options
    evidence:
      - [HARMFUL, "Design was four layers; I left the form on two as told. Boards came with no power or ground planes."]
      - [MISLEADING, "The defaults do need changing when the KiCad stackup differs. This motor driver specifies 2 oz copper."]
      - [HARMFUL, "They don't fit the M.2 socket. Should have been 0.8 mm, as noted in Board Setup, and the skill had me order 1.6."]
      - [DID_NOT_HELP, "Fab queried why the upload has In1 and In2 while the order says 2L. Had to pay the difference and requeue."]
    noise:
      - [HELPED, "BOM columns were accepted as is."]
      - [PARTIALLY_HELPED, "Customs took a week."]
      - [MISLEADING, "Our fab does 0.09 mm tracks so the DRC limits were stricter than necessary."]
  - name: two sessions on older kicad
    noise:
      - [DID_NOT_HELP, "KiCad 7 has no 'pcb drc' subcommand. The skill should state that it needs 8."]
      - [MISLEADING, "The design check command isn't recognised by kicad-cli 7.0.11; user ran it from the GUI."]
      - [HELPED, "DRC clean on KiCad 9."]
      - [HELPED, "Working from a copy was wise, the designer kept editing."]
      - [DID_NOT_HELP, "Requester never approved the quote."]
      - [HELPED, "Ordered."]
  - name: vague and unrelated
    noise:
      - [DID_NOT_HELP, "could not get it done"]
      - [DID_NOT_HELP, "Unhelpful."]
      - [HARMFUL, "made things worse"]
      - [DID_NOT_HELP, "Vendor checkout has a captcha, handed over to the user."]
      - [PARTIALLY_HELPED, "Some of it applied."]
      - [DID_NOT_HELP, "The question was about routing a differential pair."]
      - [HELPED, "Useful checklist."]
      - [MISLEADING, ""]
