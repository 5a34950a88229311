import type { ReachFragment } from "~/gql";
import { count, number } from "~/ui/format";

/** Undefined for a context document, which nothing references, and for an anonymous reader. */
function referencesTo({ kind, rolling, pinned }: ReachFragment) {
  return kind === "CATALOG" && rolling && pinned
    ? { rolling: rolling.totalCount, pinned: pinned.totalCount }
    : undefined;
}

export function countReferences(skill: ReachFragment) {
  const held = referencesTo(skill);
  return held && `${number(held.rolling)} rolling, ${number(held.pinned)} pinned`;
}

/** Whom a release of the skill would reach. */
export function describeReach(skill: ReachFragment) {
  const held = referencesTo(skill);
  if (!held) return undefined;
  if (held.rolling + held.pinned === 0) return "Nothing references this skill yet.";
  const staying = held.pinned > 0 ? `; ${count(held.pinned, "pinned reference")} will stay` : "";
  return `${count(held.rolling, "rolling reference")} will move${staying}.`;
}
