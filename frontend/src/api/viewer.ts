import { createContext, use } from "react";
import type { Scope, SessionQuery } from "~/gql";

/** Its account is null for an anonymous reader of a public project. */
type Viewer = SessionQuery["viewer"];

export const ViewerContext = createContext<Viewer | null>(null);

export const useViewer = () => use(ViewerContext) as Viewer;

export const useSignedIn = () => useViewer().account !== null;

/** The viewer's account, for views that only someone who is signed in reaches. */
export const useAccount = () => useViewer().account as NonNullable<Viewer["account"]>;

export const scopeName = (scope: Scope) => scope.toLowerCase().replace("_", ":");

/** Why the viewer may not do what needs `scope`; undefined when they may. */
export function useLacks(scope: Scope) {
  return useViewer().scopes.includes(scope) ? undefined : `This needs the scope ${scopeName(scope)}`;
}
