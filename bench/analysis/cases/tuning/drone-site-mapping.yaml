skill: |
  ---
  name: drone-site-mapping
  description: Plan a drone mapping flight and turn the pictures into an orthomosaic and volumes.
  ---
  # Drone site mapping

  ## Permissions

  Check the airspace, temporary restrictions and the landowner's consent before planning anything else. The pilot in command makes the final decision to fly. Stay below the local height limit and keep the aircraft in sight throughout.

  ## Flight plan

  Plan a grid that extends one line beyond the site boundary. Use these settings:

  ```yaml
  height_m: 80
  front_overlap: 40
  side_overlap: 20
  gimbal_pitch: -90
  speed_m_s: 6
  ```

  Fly near midday if possible, when shadows are short.

  ## Failsafes

  Set the aircraft to return home on signal loss and at 25% battery. Set the return height to 15 metres on every site, which saves power on the way back. Wait for the home point to be recorded before taking off.

  ## Ground control

  Lay at least five targets, one near each corner and one in the middle, and measure them with an RTK receiver. Measure three more as checkpoints and keep those out of the adjustment. Each target should be at least ten pixels across in the pictures.

  ## Check the pictures

  Before leaving the site:

  - compare the picture count with the plan;
  - zoom in on a few from each line to check for blur;
  - confirm that every picture has a position tag.

  Refly a bad line at once, while the light is the same.

  ## Processing

  Run OpenDroneMap on the project folder, with the pictures in `images/` and the control file beside it:

  ```bash
  odm --project-path /data site --orthophoto-resolution 3 --gcp /data/site/gcp_list.txt
  ```

  This writes the orthomosaic and the surface model, `odm_dem/dsm.tif`. Allow about an hour for each 300 pictures.

  ## Measure volumes

  Reproject the outputs to Web Mercator (EPSG:3857) so that they line up with the base map. Draw the toe of each stockpile, fit a base plane through it and sum the heights above the plane, multiplied by the cell area.

  ## Deliver

  Send the orthomosaic as a GeoTIFF along with a table of volumes. State the flight date, the coordinate system and the checkpoint error. Say plainly that the work is not a legal boundary determination.
cases:
  - name: "overlap too low"
    section: "Flight plan"
    evidence:
      - [DID_NOT_HELP, "Only 61 of 240 images aligned. Mosaic is full of holes."]
      - [MISLEADING, "40/20 is far too little for photogrammetry; 75/65 is a normal minimum."]
      - [HARMFUL, "Crew had to drive three hours back and refly since adjacent lines barely shared any ground."]
      - [DID_NOT_HELP, "Reconstruction split into five disconnected strips with the YAML values given."]
    noise:
      - [HELPED, "Checkpoint advice is right."]
      - [PARTIALLY_HELPED, "Wind wasn't discussed."]
  - name: "return height"
    section: "Failsafes"
    evidence:
      - [HARMFUL, "Lost link, aircraft came home at 15 m and hit a poplar."]
      - [MISLEADING, "Return altitude must clear the tallest obstacle. This site has a 40 m crane."]
      - [DID_NOT_HELP, "Pilot refused my settings sheet, the way back would have crossed the conveyor below its top."]
    noise:
      - [HELPED, "On-site picture check caught blur."]
      - [DID_NOT_HELP, "Rained off."]
      - [DID_NOT_HELP, "no use"]
  - name: "surface model not written"
    section: "Processing"
    evidence:
      - [DID_NOT_HELP, "No odm_dem folder after a four-hour run."]
      - [MISLEADING, "ODM only produces dsm.tif if you pass --dsm. The command omits it."]
      - [DID_NOT_HELP, "Got the orthophoto but no elevation raster, so no volumes."]
      - [PARTIALLY_HELPED, "Reran from the DEM stage with the extra flag."]
    noise:
      - [HELPED, "Deliverable disclaimer is sensible."]
      - [DID_NOT_HELP, "Out of memory on an 8 GB laptop."]
      - [HELPED, "Target layout good."]
  - name: "mercator volumes"
    section: "Measure volumes"
    evidence:
      - [HARMFUL, "Reported 26,000 cubic metres for a pile the weighbridge puts near 10,000. We're at 52 degrees north."]
      - [MISLEADING, "EPSG:3857 inflates areas. Measure in UTM or the local grid."]
      - [MISLEADING, "Every stockpile was too large by the same factor against last quarter's figures; went away when I skipped the reprojection."]
    noise:
      - [HELPED, "Permissions reminder found a temporary restriction."]
      - [PARTIALLY_HELPED, "Client wanted DXF contours."]
  - name: "correction service out"
    noise:
      - [DID_NOT_HELP, "RTK correction network was down, couldn't measure targets."]
      - [DID_NOT_HELP, "Receiver stuck on float all morning; the provider has announced a caster outage."]
      - [PARTIALLY_HELPED, "Flew, but ground control has to wait until the corrections service is back."]
      - [DID_NOT_HELP, "No NTRIP stream today. Regional failure."]
      - [HELPED, "Delivered yesterday's job fine."]
  - name: "praise"
    noise:
      - [HELPED, "Checkpoint error 2.1 cm, client pleased."]
      - [HELPED, "The leave-site checklist is worth having."]
      - [HELPED, "Good delivery wording."]
      - [HELPED, "Pilot liked the briefing."]
