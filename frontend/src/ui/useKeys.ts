import { useEffectEvent, useLayoutEffect } from "react";
import { tinykeys } from "tinykeys";

const typing = "input:not([type=checkbox]), textarea, select, .editor";

let sequenceStart = Number.NEGATIVE_INFINITY;
let previousSequenceStart = sequenceStart;
addEventListener(
  "keydown",
  (event) => {
    previousSequenceStart = sequenceStart;
    sequenceStart = event.key === "g" ? event.timeStamp : Number.NEGATIVE_INFINITY;
  },
  { capture: true },
);

// Whether a digit or a sign takes Shift depends on the keyboard.
const spellings = (keys: string) => (/^[^a-z]$/.test(keys) ? [keys, `Shift+${keys}`] : [keys]);

/** Binds shortcuts, in tinykeys' notation. They rest while a dialog is open, and plain keys while the user types. */
export function useKeys(bindings: Record<string, () => void>) {
  const press = useEffectEvent((keys: string, event: KeyboardEvent) => {
    const isTyping = event.target instanceof Element && event.target.closest(typing) && !keys.startsWith("$mod");
    // The "a" of "g a" is not also an "a".
    const endsSequence = event.timeStamp - previousSequenceStart < 1000 && !keys.includes(" ");
    if (isTyping || endsSequence || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    bindings[keys]?.();
  });
  const all = Object.keys(bindings).join(",");
  // Bound before the view is painted, so that a key pressed at first sight is not lost.
  useLayoutEffect(() => {
    const handlers = all
      .split(",")
      .flatMap((keys) => spellings(keys).map((spelt) => [spelt, (event: KeyboardEvent) => press(keys, event)]));
    return tinykeys(window, Object.fromEntries(handlers));
  }, [all]);
}
