skill: |
  ---
  name: home-assistant-automations
  description: Write, load and test Home Assistant automations in YAML.
  ---
  # Home Assistant automations

  ## Find the entities

  Look up exact entity IDs in Developer Tools, under States. Prefer entity IDs to device IDs, since they are easier to keep when hardware is replaced.

  ## Triggers

  Use a state trigger for sensors. For motion and door sensors, match the value shown on the dashboard, such as `to: "Detected"` or `to: "Open"`.

  ## Conditions

  Use sun or time conditions to limit when an automation runs. Add an `input_boolean` so that the household can switch it off.

  ## Light actions

  Call `light.turn_on` with `brightness` as a percentage, for example `brightness: 100` for full output. Add `transition: 2` for a fade.

  ## Motion timers

  Turn the light on, add a five-minute `delay`, then turn it off. Leave `mode` at its default; each new movement resets the delay.

  ## Save and reload

  Write the new automation to the configuration with `cat > /config/automations.yaml`. Check the configuration, then reload automations. No restart is needed.

  ## Test

  Set off the real sensor and read the trace. The Run button skips triggers and conditions, so it tests only the actions.
cases:
  - name: display text as state
    section: Triggers
    evidence:
      - [DID_NOT_HELP, "Never fires. No traces at all, though the dashboard flips to Detected when someone walks by."]
      - [MISLEADING, "Binary sensors are on/off underneath. 'Open' is just the frontend label."]
      - [DID_NOT_HELP, "Back door alert stayed silent until I changed it to to: 'on'."]
      - [MISLEADING, "User's UI is German so I matched 'Erkannt' as advised. Nothing. You have to use the raw state."]
    noise:
      - [HELPED, "Good warning about the Run button."]
      - [DID_NOT_HELP, "Sensor battery was flat."]
  - name: brightness scale
    section: Light actions
    evidence:
      - [MISLEADING, "brightness runs 0-255. For percent the key is brightness_pct."]
      - [DID_NOT_HELP, "User says the kitchen is dim. Card shows 39% though I asked for full."]
      - [DID_NOT_HELP, "Night lamp set to 10 is barely glowing, and every other level is about two fifths of what was requested."]
      - [PARTIALLY_HELPED, "Works, but I needed 255 rather than 100 to get the bulbs all the way up."]
    noise:
      - [HELPED, "The household off switch was a good idea."]
      - [PARTIALLY_HELPED, "These cheap bulbs ignore transition."]
      - [DID_NOT_HELP, "broken"]
      - [HELPED, "Entity lookup tip helped."]
  - name: timer does not reset
    section: Motion timers
    evidence:
      - [MISLEADING, "Default mode is single, which ignores new triggers during the delay. It should say mode: restart."]
      - [HARMFUL, "Stairwell went dark while the user's father was on the steps. It cuts out five minutes after the first movement no matter what happens after."]
      - [DID_NOT_HELP, "Log is full of 'Already running' and the bathroom light turns off on people."]
      - [DID_NOT_HELP, "Moving around doesn't extend the time as promised."]
      - [PARTIALLY_HELPED, "Ended up using a second trigger, no motion for 5 min, because the delay pattern kept switching off an occupied room."]
    noise:
      - [HELPED, "Reload without restart is handy."]
      - [DID_NOT_HELP, "User prefers Node-RED."]
      - [HELPED, "Sun condition worked."]
  - name: file overwritten
    section: Save and reload
    evidence:
      - [HARMFUL, "cat > replaced the file. 34 existing automations gone, restored from last night's backup."]
      - [HARMFUL, "After I added the porch light, the heating schedule and leak alerts all showed as unavailable. Only my new entry is left in the YAML."]
      - [MISLEADING, "That redirect truncates automations.yaml. I made a copy and appended instead; the skill should say to."]
    noise:
      - [DID_NOT_HELP, "Token expired mid-task."]
      - [HELPED, "Trace showed exactly which condition failed."]
      - [PARTIALLY_HELPED, "No blueprint examples."]
  - name: one session with a flaky sensor
    noise:
      - [DID_NOT_HELP, "Can't find the garage sensor under States.", s1]
      - [DID_NOT_HELP, "Garage entity still not listed in Developer Tools.", s1]
      - [MISLEADING, "Find the entities says it will be under States. It is not.", s1]
      - [DID_NOT_HELP, "Searched again by name, no garage entity.", s1]
      - [DID_NOT_HELP, "Giving up, no entity ID for the garage.", s1]
      - [HELPED, "Found all IDs right away."]
      - [HELPED, "Sunset automation is working."]
  - name: two sessions on presence
    noise:
      - [DID_NOT_HELP, "Test section assumes someone is home to set off the sensor. Should mention setting the state in Developer Tools."]
      - [DID_NOT_HELP, "Holiday cottage, nobody on site to trip the real sensor, and no way given to simulate it."]
      - [HELPED, "User opened the door and the trace confirmed it."]
      - [HELPED, "Short and practical."]
