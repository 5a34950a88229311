const numbers = new Intl.NumberFormat("en");

export const number = (value: number) => numbers.format(value);

/** "1 change", "1,200 changes". */
export const count = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const score = (value?: number | null) => value?.toFixed(2) ?? "–";

export const percent = (share?: number | null) => (share == null ? "–" : `${Math.round(share * 100)}%`);

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** An enum value in words: DID_NOT_HELP is "Did not help". */
export const words = (value: string) => sentence(value.toLowerCase().replaceAll("_", " "));

export const firstLine = (text: string) => text.trim().split("\n", 1)[0] ?? "";

/** What to call a file of a skill. A context document is stored as a SKILL.md, but is not one. */
export const fileName = ({ kind }: { kind: string }, path = "SKILL.md") =>
  kind === "CONTEXT" ? "Context document" : path;
