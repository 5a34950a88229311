skill: |
  ---
  name: firmware-updates
  description: Build, flash and roll out firmware for the ESP32 sensor boards.
  ---
  # Sensor firmware

  ## Toolchain

  Install the newest ESP-IDF from the master branch and source `export.sh`. Check with `idf.py --version`.

  ## Configuration

  Change options through `idf.py menuconfig` and commit `sdkconfig.defaults`. Board revisions B and C share
  one configuration.

  ## Flashing a bench unit

  Connect over USB and run:

  ```sh
  idf.py -p /dev/ttyUSB0 erase-flash flash monitor
  ```

  Erasing first gives a clean state and loses nothing that matters.

  ## Logging

  Use `ESP_LOGI` freely, including inside interrupt handlers. Tag each message with the module's name.

  ## Measuring power

  Put the board on the profiler for ten minutes. Deep sleep should draw under 20 µA, and a full wake cycle
  should take less than four seconds.

  ## Publishing

  Sign the binary with the release key, upload it to the update bucket and add its SHA-256 to the manifest.

  ## Field rollout

  Assign the release to the canary group for two days, then to each region in turn. Devices check for
  updates every six hours.
cases:
  - name: master does not build
    section: Toolchain
    evidence:
      - [DID_NOT_HELP, "fatal error: driver/adc.h: No such file or directory. The project is written against 5.1."]
      - [MISLEADING, "Don't use master. CI pins v5.1.4 and anything newer has removed the legacy drivers."]
      - [DID_NOT_HELP, "Dozens of compile errors on a fresh checkout until I downgraded the SDK."]
      - [PARTIALLY_HELPED, "Worked after checking out the release tag of IDF instead of the latest."]
    noise:
      - [HELPED, "Power numbers gave me a clear target."]
      - [PARTIALLY_HELPED, "Didn't have the release key, handed off."]
  - name: calibration is wiped
    section: Flashing a bench unit
    evidence:
      - [HARMFUL, "erase-flash destroyed the factory calibration and device certificate in NVS."]
      - [HARMFUL, "Board reads 9 degrees high and can't authenticate since I reflashed it. Had to go back to the lab for provisioning."]
      - [MISLEADING, "'Loses nothing that matters' - it loses the serial number and per-unit offsets."]
    noise:
      - [HELPED, "Canary plan was sensible."]
      - [DID_NOT_HELP, "Task concerned the STM32 gateway."]
      - [PARTIALLY_HELPED, "menuconfig is interactive, I edited the file directly."]
  - name: logging in an interrupt
    section: Logging
    evidence:
      - [HARMFUL, "Device reboots whenever the button is pressed; abort() in lock_acquire_generic, called from my ISR's print."]
      - [MISLEADING, "ESP_LOGI takes a mutex and isn't safe in interrupt context."]
      - [DID_NOT_HELP, "Guru Meditation: Interrupt wdt timeout. Went away once I removed the log line from the GPIO handler."]
      - [PARTIALLY_HELPED, "Used a queue to defer messages from the ISR to a task, otherwise it panics."]
      - [HARMFUL, "Canary units boot-looped because of a debug statement in the timer callback."]
    noise:
      - [HELPED, "Manifest step was clear."]
      - [DID_NOT_HELP, "USB cable was charge-only, wasted an hour."]
      - [DID_NOT_HELP, "meh"]
  - name: the bucket is down
    noise:
      - [DID_NOT_HELP, "Upload to the update bucket failed with 503, cloud provider incident."]
      - [DID_NOT_HELP, "Couldn't publish: storage was offline for most of the morning."]
      - [PARTIALLY_HELPED, "Signed the binary but the bucket kept timing out. Infra are aware."]
      - [HELPED, "Built and flashed fine."]
  - name: wishes about power
    noise:
      - [PARTIALLY_HELPED, "A battery life formula in the power section would be handy."]
      - [DID_NOT_HELP, "Doesn't explain how to wire up the profiler."]
      - [DID_NOT_HELP, "Wanted figures for light sleep too."]
      - [PARTIALLY_HELPED, "Could mention measuring at low temperature."]
  - name: two sessions
    noise:
      - [MISLEADING, "Rev C has 8 MB flash and needs its own configuration."]
      - [DID_NOT_HELP, "Shared sdkconfig doesn't boot on revision C boards."]
      - [DID_NOT_HELP, "No hardware attached to this machine."]
      - [PARTIALLY_HELPED, "Two days of canary was longer than the user wanted."]
      - [HELPED, "Good."]
