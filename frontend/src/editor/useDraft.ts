import { useState } from "react";
import { useViewer } from "~/api/viewer";

/** Unsaved work, which outlives a closed dialog, a reload and a visit to another page of the tab. */
export function useDraft<Draft>(name: string) {
  const key = `hone.draft.${useViewer().account?.id}.${name}`;
  const [draft, setDraft] = useState<Draft | null>(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
  function keep(next: Draft | null) {
    setDraft(next);
    if (next) sessionStorage.setItem(key, JSON.stringify(next));
    else sessionStorage.removeItem(key);
  }
  return [draft, keep] as const;
}
