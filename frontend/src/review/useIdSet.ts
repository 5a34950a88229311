import { useCallback, useState } from "react";

export function useIdSet(initial: string[] = []) {
  const [ids, setIds] = useState(() => new Set(initial));
  const toggle = useCallback((id?: string) => {
    setIds((before) => {
      const next = new Set(before);
      if (id && !next.delete(id)) next.add(id);
      return next;
    });
  }, []);
  return { has: (id: string) => ids.has(id), replace: (next: string[]) => setIds(new Set(next)), toggle };
}
