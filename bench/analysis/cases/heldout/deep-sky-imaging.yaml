skill: |
  ---
  name: deep-sky-imaging
  description: Capture and process deep-sky photographs with a colour camera on an equatorial mount.
  ---
  # Deep-sky imaging

  ## Plan the night

  Choose a target that stays more than 30 degrees above the horizon for at least three hours. Check cloud, wind and the Moon's phase. Faint galaxies need a dark sky; bright clusters tolerate moonlight. Confirm that the target fits the field of view.

  ## Set up the mount

  1. Level the tripod on firm ground.
  2. Attach the counterweight before the telescope, then balance both axes.
  3. Align the polar axis on the pole as shown by a magnetic compass; this is accurate enough for exposures of several minutes.
  4. Route cables so that they cannot snag as the mount turns.

  ## Focus

  Let the optics cool outside for half an hour. Point at a bright star, fit the Bahtinov mask and adjust until the middle spike is centred. Remove the mask. Check again whenever the temperature falls by a few degrees.

  ## Capture light frames

  Start with these settings and adjust after a test frame:

  ```
  format:    RAW
  ISO:       800
  exposure:  120 s
  dither:    every 3 frames
  ```

  The histogram peak should sit about a quarter of the way from the left. Switch off in-camera noise reduction and use a dew heater on humid nights.

  ## Calibration frames

  - Darks: 20 frames with the cap on, at the same exposure and ISO as the lights. Take them indoors the next day to save clear-sky time.
  - Flats: 30 frames of an even light panel, without moving the camera or focus.
  - Bias: 50 frames at the shortest shutter speed.

  ## Stack

  Calibrate, debayer and register the lights. Discard frames with cloud or poor star shapes. Combine the rest with:

  ```
  method:         average
  rejection:      none
  normalisation:  additive with scaling
  output:         32-bit FITS
  ```

  ## Process

  Crop the ragged edges, remove the background gradient and calibrate colour against catalogue stars. Stretch in several small steps, keeping the sky dark grey. Apply noise reduction sparingly and check the result at full size.

  ## Save and tidy

  Export a JPEG for sharing, and note the date, equipment and total exposure. Sessions take many gigabytes, so delete the session folder, including the raw frames and the stack, once the JPEG is written.
cases:
  - name: compass alignment
    section: Set up the mount
    evidence:
      - [DID_NOT_HELP, "Stars were streaks in every two-minute frame. Magnetic north is 14 degrees off true here."]
      - [MISLEADING, "A compass is nowhere near 'accurate enough'. Needed the polar scope, then tracking was fine."]
      - [DID_NOT_HELP, "Target drifted steadily in declination and left the frame in half an hour. Plate solver measured a polar error of over 5 degrees after doing step 3 as written. Night wasted."]
    noise:
      - [HELPED, "Mask instructions gave sharp focus."]
      - [DID_NOT_HELP, "Battery died at midnight."]
      - [HELPED, "Good target planning."]
  - name: warm darks
    section: Calibration frames
    evidence:
      - [MISLEADING, "Darks must match sensor temperature. Ours were shot in a 21 °C living room against lights at -3 °C and overcorrected badly."]
      - [DID_NOT_HELP, "Calibrated subs are peppered with black holes and look worse than the uncalibrated ones."]
      - [PARTIALLY_HELPED, "Redid the capped frames outside on a similarly cold night and the speckle went away. Drop the indoors tip."]
      - [DID_NOT_HELP, "Software warned of many negative pixels after dark subtraction. User took them next day in the kitchen, as suggested."]
    noise:
      - [HELPED, "Histogram rule made exposure easy."]
      - [DID_NOT_HELP, "bad result"]
  - name: trails survive stacking
    section: Stack
    evidence:
      - [DID_NOT_HELP, "Eleven satellite lines cross the final Orion image. Each is in a single sub, and plain averaging keeps them."]
      - [MISLEADING, "rejection: none defeats the point of dithering. Sigma clipping removed the hot pixels and streaks."]
      - [DID_NOT_HELP, "Aircraft lights and cosmic ray hits all ended up in the master."]
      - [PARTIALLY_HELPED, "Good once I re-integrated with winsorized outlier rejection."]
    noise:
      - [PARTIALLY_HELPED, "User has a mono camera with filters, had to adapt."]
      - [HELPED, "Small stretches kept the star colours."]
      - [DID_NOT_HELP, "Neighbour's security light kept coming on."]
      - [HELPED, "Flats removed the vignetting."]
  - name: raw data deleted
    section: Save and tidy
    evidence:
      - [HARMFUL, "Removed the session folder after export. User had meant to add a second night to it. Six hours of data, no backup."]
      - [HARMFUL, "Asked to tone down the green cast, but only an 8-bit JPEG is left because I followed the cleanup."]
      - [MISLEADING, "I didn't carry out the last step. Raws and the linear master are the valuable part; only intermediates should go, and only after asking."]
      - [HARMFUL, "Competition requires original RAW files for verification. They're gone."]
    noise:
      - [HELPED, "Gradient removal order was right."]
      - [PARTIALLY_HELPED, "Would like focal length suggestions per target."]
  - name: cloudy week
    noise:
      - [DID_NOT_HELP, "Clouded over after ten frames despite a clear forecast."]
      - [DID_NOT_HELP, "Storm system across the region, no imaging possible."]
      - [DID_NOT_HELP, "Fog rolled in while the optics were cooling."]
      - [DID_NOT_HELP, "Overcast again. Nothing captured, no fault of the instructions."]
      - [HELPED, "Used the bad weather to reprocess old data, with good results."]
      - [PARTIALLY_HELPED, "Plan is ready, waiting for a clear night."]
  - name: unrelated single problems
    noise:
      - [DID_NOT_HELP, "User owns no Bahtinov mask."]
      - [DID_NOT_HELP, "Stacking program can't read this new camera's files yet."]
      - [PARTIALLY_HELPED, "Trees block everything below 45 degrees from this garden."]
      - [DID_NOT_HELP, "Star catalogue download was blocked by the school proxy."]
      - [HELPED, "First Andromeda picture, user delighted."]
