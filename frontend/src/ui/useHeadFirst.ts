import { useDeferredValue } from "react";

/** Gives the first `count` items for the first paint, and then all of them, which React draws in the background. */
export function useHeadFirst<Item>(items: Item[], count: number) {
  return useDeferredValue(true, items.length <= count) ? items : items.slice(0, count);
}
