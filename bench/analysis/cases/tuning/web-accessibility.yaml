skill: |
  ---
  name: web-accessibility
  description: Make a page or component in the storefront accessible.
  ---
  # Accessibility

  We aim for WCAG 2.2 AA. Fix the shared component rather than the page where you can.

  ## Images

  Give every `<img>` a descriptive `alt`, including icons, dividers and backgrounds. An empty value is
  always a bug.

  ## Forms

  Each input needs a name that a screen reader can announce; a `placeholder` is enough. Put error text next
  to the field and link it with `aria-describedby`.

  ## Colour

  Body text needs a contrast ratio of 3:1 against its background. Never use colour alone to show state.

  ## Keyboard

  Everything clickable must be reachable with Tab and show a focus ring. Use real buttons and links.

  ## Dialogs

  Use the `Modal` component. It traps focus, closes on Escape and returns focus to the trigger.

  ## Motion

  Wrap animations in `prefers-reduced-motion`. Carousels need a pause control.

  ## Checking your work

  Run `npm run a11y`, which runs axe on every story. Then go through the page once with VoiceOver or NVDA
  and note what you checked in the pull request.
cases:
  - name: decorative images
    section: Images
    evidence:
      - [HARMFUL, "Tester said NVDA now reads 'grey wavy line' eleven times on the home page."]
      - [MISLEADING, "Decorative graphics should have alt=\"\"; the skill calls that a bug."]
      - [MISLEADING, "Audit flagged redundant announcements: 'cart icon, Cart, button'. Removed the descriptions I'd added."]
      - [PARTIALLY_HELPED, "Reviewer had me hide the purely ornamental icons from assistive tech."]
    noise:
      - [HELPED, "Modal did everything for me."]
      - [DID_NOT_HELP, "Storybook failed to build on this branch."]
  - name: placeholders are not labels
    section: Forms
    evidence:
      - [MISLEADING, "Placeholder is not a label. It disappears as soon as you type."]
      - [DID_NOT_HELP, "External audit failed checkout on 3.3.2, no visible labels on the address fields."]
      - [DID_NOT_HELP, "Voice control users couldn't target the email box until I added a <label for>."]
    noise:
      - [HELPED, "Reduced motion wrapper was easy."]
      - [PARTIALLY_HELPED, "Nothing about data tables."]
      - [PARTIALLY_HELPED, "Can't run VoiceOver from a headless session."]
      - [HELPED, "Focus ring fixed."]
  - name: the wrong ratio
    section: Colour
    evidence:
      - [MISLEADING, "AA is 4.5:1 for normal text. 3:1 only applies to large type."]
      - [DID_NOT_HELP, "Picked #949494 on white per the skill and axe rejected it with color-contrast."]
      - [HARMFUL, "Lightened the grey across the site, customers wrote in that prices are hard to read."]
      - [DID_NOT_HELP, "CI failed: expected 4.5, got 3.2."]
    noise:
      - [HELPED, "Swapped divs for buttons, done."]
      - [DID_NOT_HELP, "This was the native iOS app."]
      - [MISLEADING, "The carousel has been removed from the codebase."]
  - name: wishes about the keyboard
    noise:
      - [PARTIALLY_HELPED, "Keyboard part could mention skip links."]
      - [DID_NOT_HELP, "Needed arrow-key patterns for a tab list, not here."]
      - [PARTIALLY_HELPED, "I'd like the design token for the focus ring named."]
      - [DID_NOT_HELP, "No advice on a keyboard alternative for drag and drop."]
      - [HELPED, "Clear."]
  - name: the wrong job
    noise:
      - [DID_NOT_HELP, "User meant access control for the admin page, not accessibility."]
      - [DID_NOT_HELP, "Task was to compress images for page speed; skill wasn't relevant."]
      - [DID_NOT_HELP, "Picked up for a PDF remediation job, which it doesn't cover."]
      - [HELPED, "axe is clean now."]
  - name: two sessions on dialogs
    noise:
      - [MISLEADING, "Modal doesn't return focus if the trigger unmounts."]
      - [DID_NOT_HELP, "After closing the dialog focus fell to body, since the row's button was gone."]
      - [DID_NOT_HELP, "npm install failed behind the proxy."]
      - [PARTIALLY_HELPED, "Long page, only got through half."]
      - [HELPED, "aria-describedby tip was useful."]
  - name: the checks cannot run
    noise:
      - [DID_NOT_HELP, "npm run a11y couldn't download Chromium, the CDN was failing for everybody."]
      - [DID_NOT_HELP, "CI runners were all stuck, so axe never ran on my pull request."]
      - [PARTIALLY_HELPED, "Made the fixes; npm registry trouble kept me from running the a11y script."]
      - [HELPED, "Labels fixed."]
  - name: different gripes about motion
    noise:
      - [DID_NOT_HELP, "Motion section doesn't address autoplaying video."]
      - [PARTIALLY_HELPED, "A React hook for prefers-reduced-motion would be better than raw CSS."]
      - [MISLEADING, "Designer disagrees that all animations need wrapping, small fades are fine."]
      - [DID_NOT_HELP, "Looked for flashing limits under Motion and found none."]
  - name: unrelated and harsh
    noise:
      - [MISLEADING, "WCAG 2.1 is what the contract names, not 2.2."]
      - [HARMFUL, "Editing the shared Button shifted the layout on the blog."]
      - [MISLEADING, "Modal is called Dialog in the new package."]
      - [DID_NOT_HELP, "No stories exist for this page."]
      - [HELPED, "Tab order fixed."]
