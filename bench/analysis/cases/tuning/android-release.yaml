skill: |
  ---
  name: android-release
  description: Build the Android app and release it on Google Play.
  ---
  # Android release

  ## Versioning

  Raise `versionName` in `app/build.gradle.kts`, following semantic versioning. Leave the other fields
  as they are.

  ## Building

  Run `./gradlew assembleRelease` with JDK 17 and upload the APK from `app/build/outputs`. A clean
  build takes about eight minutes.

  ## Signing

  The upload key is held by CI. For a local build, ask the release owner for the keystore and never
  copy it into the repository.

  ## Shrinking

  R8 is on for release builds. The default rules cover all our code, so testing the debug build is
  enough.

  ## Release notes

  Write up to 500 characters for each language in `fastlane/metadata`. Describe what users will
  notice, not ticket numbers.

  ## Rollout

  Promote from the internal track to production at 100% as soon as review passes, and announce it in
  the team channel.
cases:
  - name: the version code stays
    section: Versioning
    evidence:
      - [DID_NOT_HELP, "Play Console: \"Version code 412 has already been used\". I'd bumped only versionName, per the skill."]
      - [MISLEADING, "Says to leave the other fields, but versionCode must go up on every upload."]
      - [DID_NOT_HELP, "Upload rejected as a duplicate of the previous build even though it was now 3.8.0."]
      - [MISLEADING, "Wasted a full build; the integer code needs incrementing too."]
      - [PARTIALLY_HELPED, "Released after also raising versionCode."]
    noise:
      - [HELPED, "Notes format was spot on."]
      - [PARTIALLY_HELPED, "Gradle daemon ran out of memory once."]
  - name: a bundle is required
    section: Building
    evidence:
      - [DID_NOT_HELP, "The store doesn't accept APKs for this app, it wants an .aab."]
      - [MISLEADING, "assembleRelease is the wrong task. bundleRelease produces what Play needs."]
      - [MISLEADING, "Waited eight minutes for an artifact I couldn't upload; must be an Android App Bundle."]
    noise:
      - [HELPED, "Knew to ask for the keystore instead of hunting for it."]
      - [DID_NOT_HELP, "This was the iOS app."]
      - [HELPED, "Smooth."]
  - name: reflection breaks
    section: Shrinking
    evidence:
      - [HARMFUL, "Debug was fine but production crashed on launch: R8 stripped the Gson model classes."]
      - [MISLEADING, "Default rules do not cover our code. Had to add keep rules for the new response types."]
      - [HARMFUL, "All JSON fields came back null in the minified build because the names were obfuscated. Testers found it, not me."]
      - [DID_NOT_HELP, "ClassNotFoundException only in release. Skill told me testing debug was enough."]
    noise:
      - [PARTIALLY_HELPED, "Unsure whether Portuguese notes go under pt-BR or pt-PT."]
      - [HELPED, "Version bump was easy."]
      - [DID_NOT_HELP, "Emulator would not boot without KVM."]
  - name: no staged rollout
    section: Rollout
    evidence:
      - [HARMFUL, "Went to 100% straight away and a login bug reached every user before we could halt."]
      - [MISLEADING, "Release owner says policy is 5%, 20%, then everyone, watching crash rate between steps."]
      - [MISLEADING, "User stopped the promotion to production: they always do a staged rollout."]
      - [HARMFUL, "Full release on Friday, ANR spike, no way to limit exposure."]
    noise:
      - [HELPED, "JDK 17 hint saved time."]
      - [PARTIALLY_HELPED, "Review took three days so I couldn't finish in this session."]
  - name: complaints with no content
    noise:
      - [DID_NOT_HELP, "Didn't help."]
      - [DID_NOT_HELP, "not useful"]
      - [MISLEADING, "Wrong."]
      - [DID_NOT_HELP, "The skill did not help with this task."]
      - [HELPED, "Release shipped."]
  - name: one session repeats itself
    noise:
      - [DID_NOT_HELP, "Keystore password rejected when signing locally.", a]
      - [DID_NOT_HELP, "Second try, signing still rejects the keystore password.", a]
      - [DID_NOT_HELP, "Keystore password wrong again, giving up on local signing.", a]
      - [HELPED, "CI signed the build without problems."]
      - [HELPED, "Release notes approved as written."]
