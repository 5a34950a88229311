skill: |
  ---
  name: fdm-print-prep
  description: Prepare a 3D model for printing on a filament printer and start the job.
  ---
  # Preparing a filament print

  ## Check the mesh

  Open the model and confirm that it is watertight, with no flipped normals or zero-thickness walls. Repair small holes automatically. If the repair changes the volume by more than one percent, show the user both versions before going on.

  ## Units and scale

  STL files are always in millimetres, so import at 100% and move on. If the model is larger than the bed, split it along a flat plane and add alignment pins instead of shrinking it.

  ## Orientation

  Choose the orientation in this order of priority:

  1. Loads should run along the layers, not pull them apart.
  2. The largest flat face goes on the bed.
  3. Visible faces point away from supports.

  Tell the user when these conflict, and which one you gave up.

  ## Temperatures

  Start from this table and adjust in steps of five degrees.

  | Material | Nozzle | Bed | Fan |
  |---|---|---|---|
  | PLA | 205 | 60 | 100% |
  | PETG | 195 | 80 | 40% |
  | ABS | 250 | 100 | 10% |

  Print ABS in an enclosure, in a ventilated room.

  ## Supports

  Turn on supports for overhangs steeper than 50 degrees. Use tree supports for figures and grid supports for flat undersides. Set the top Z distance to 0 mm for the cleanest surface. Block supports inside screw holes smaller than 8 mm.

  ## Slice

  Use 0.2 mm layers, three walls and 15% gyroid infill unless the part carries load.

  ```bash
  prusa-slicer --export-gcode --load profile.ini -o part.gcode part.stl
  ```

  Read the estimated time and filament weight from the end of the G-code and give both to the user. Check that the spool holds at least ten percent more than the estimate.

  ## Start the job

  When the printer reports that it is idle, upload the file and start it at once:

  ```bash
  curl -H "X-Api-Key: $KEY" -F file=@part.gcode -F print=true https://printer.example.com/api/files/local
  ```

  Record the profile, material and result in the print log so that a good result can be repeated.
cases:
  - name: "stl has no units"
    section: "Units and scale"
    evidence:
      - [MISLEADING, "STL carries no units at all. This one was drawn in inches and the bracket printed 25.4 times too small."]
      - [DID_NOT_HELP, "Imported at 100% as told and got a speck 0.08 mm wide. The export was in metres."]
      - [MISLEADING, "The user's \"four inch knob\" sliced as a two-minute job. The skill should have me compare the bounding box with the expected size."]
    noise:
      - [HELPED, "Orientation priorities were useful for a hook."]
      - [DID_NOT_HELP, "Slicer profile missing on this machine."]
  - name: "petg too cold"
    section: "Temperatures"
    evidence:
      - [DID_NOT_HELP, "Extruder clicking and nothing coming out with PETG at 195."]
      - [MISLEADING, "Spool label says 230-250. The table is about 40 degrees under."]
      - [HARMFUL, "Clogged the hotend on the first layer; user had to do a cold pull. Material was PETG, settings straight from the skill."]
      - [DID_NOT_HELP, "Part snapped along the layers in the user's hand. Reprinted at 240 and it's solid."]
      - [PARTIALLY_HELPED, "PLA row is fine, the row below it isn't."]
    noise:
      - [HELPED, "PLA vase came out well."]
      - [PARTIALLY_HELPED, "No TPU entry."]
      - [DID_NOT_HELP, "failed"]
  - name: "supports fused"
    section: "Supports"
    evidence:
      - [HARMFUL, "Supports were welded to the figurine and the arm broke off when removing them."]
      - [MISLEADING, "Zero top Z distance is for soluble material only. Use 0.2."]
      - [DID_NOT_HELP, "User spent an hour with pliers and a knife, couldn't separate the scaffolding from the part."]
    noise:
      - [HELPED, "Filament estimate was within 3 g."]
      - [PARTIALLY_HELPED, "Gyroid makes this printer noisy."]
      - [HELPED, "Mesh repair check was handy."]
      - [DID_NOT_HELP, "Wi-Fi dropped mid upload."]
  - name: "bed not checked"
    section: "Start the job"
    evidence:
      - [HARMFUL, "Idle doesn't mean empty. Last night's print was still on the bed and the head rammed it."]
      - [HARMFUL, "Started remotely with print=true; the build sheet was off being washed. Nozzle gouged the magnet."]
      - [MISLEADING, "There needs to be a camera check or a question to the user before starting. I looked by chance and saw a scraper lying on the plate."]
      - [HARMFUL, "New job printed into a colleague's finished part, both ruined."]
    noise:
      - [HELPED, "Slice command worked as written."]
      - [PARTIALLY_HELPED, "Would prefer 3MF to STL."]
  - name: "one session repeats"
    noise:
      - [DID_NOT_HELP, "The slice command doesn't accept my Cura profile.", s1]
      - [DID_NOT_HELP, "Tried again, Cura profile still rejected by the slice command.", s1]
      - [MISLEADING, "Third attempt at slicing with the Cura profile. No.", s1]
      - [DID_NOT_HELP, "Giving up on the slice step.", s1]
      - [HELPED, "Sliced and printed a cable clip."]
      - [HELPED, "Good defaults for PLA."]
  - name: "empty complaints"
    noise:
      - [DID_NOT_HELP, "no"]
      - [DID_NOT_HELP, "Did not get what I needed."]
      - [MISLEADING, "confusing"]
      - [DID_NOT_HELP, "Print bad."]
      - [HELPED, "ok"]
