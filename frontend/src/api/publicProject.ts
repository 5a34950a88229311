import { useEffect } from "react";
import { useSearchParams } from "wouter";

const asked = new URLSearchParams(location.search).get("project") ?? "";

/** The project that a reader without a session asks for with `?project=`. The server's default is `default`. */
const publicProject = /^[\p{L}\p{N}._+@-]+$/u.test(asked) ? asked : undefined;

/** A header carries bytes, which fetch takes one to a character. */
export const projectHeaders: Record<string, string> = publicProject
  ? { "Hone-Project": String.fromCharCode(...new TextEncoder().encode(publicProject)) }
  : {};

/** Keeps the project in an anonymous reader's address, so that each page can be reloaded and shared. */
export function useProjectInAddress(anonymous: boolean) {
  const [params, setParams] = useSearchParams();
  useEffect(() => {
    if (!anonymous || !publicProject || params.has("project")) return;
    setParams([...params, ["project", publicProject]], { replace: true });
  });
}
