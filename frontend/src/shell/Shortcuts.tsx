import { Dialog, DialogBody } from "~/ui/Dialog";
import { usePlaces } from "./places";

export const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

type Shortcut = [keys: string, meaning: string];

const groups: Record<string, Shortcut[]> = {
  Anywhere: [
    [`${modifier} K`, "Jump to a skill or page"],
    ["/", "Search"],
    ["J K", "Next and previous item"],
    ["1 2 3", "Switch tab"],
    [`${modifier} Enter`, "Submit a form"],
  ],
  Review: [
    ["X", "Select the change"],
    ["O", "Open its evidence"],
    ["A", "Preview and apply the selection, or all"],
    ["E", "Edit and approve"],
    ["D", "Dismiss"],
    ["V", "Unified or split diff"],
    ["N", "Next proposal"],
  ],
};

export function Keys({ of }: { of: string }) {
  return of.split(" ").map((key) => <kbd key={key}>{key}</kbd>);
}

export function Shortcuts({ onClose }: { onClose: () => void }) {
  const jumps = usePlaces().map((place): Shortcut => [place.keys.toUpperCase(), place.label]);
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <DialogBody>
        {Object.entries({ ...groups, "Go to": jumps }).map(([group, shortcuts]) => (
          <section key={group} className="stack tight">
            <h3 className="heading">{group}</h3>
            {shortcuts.map(([keys, meaning]) => (
              <div key={keys} className="row tight">
                <span className="grow">{meaning}</span>
                <Keys of={keys} />
              </div>
            ))}
          </section>
        ))}
      </DialogBody>
    </Dialog>
  );
}
