import { memo, useMemo } from "react";
import { createPreference, createStore } from "~/api/store";
import { Segments } from "~/ui/Segments";
import "./diff.css";
import { compare, type Line, pair, parseUnified, widen } from "./lines";
import { Revealed } from "./Revealed";
import { Rows } from "./Rows";
import { splitLines } from "./Source";

const layout = createPreference("diff", ["unified", "split"]);

// A phone has no room for two columns.
const phone = matchMedia("(width < 760px)");
const narrow = createStore(phone.matches);
phone.addEventListener("change", () => narrow.set(phone.matches));

export const toggleLayout = () => layout.set(layout.get() === "split" ? "unified" : "split");

export function LayoutSwitch() {
  return (
    <span className="row wide-only">
      <Segments
        label="Diff layout"
        value={layout.useValue()}
        onChange={layout.set}
        options={[
          ["unified", "Unified"],
          ["split", "Split"],
        ]}
      />
    </span>
  );
}

const elements = { added: "ins", removed: "del", same: "span", gap: "span" } as const;

function Cell({ line, sides }: { line?: Line; sides: ("before" | "after")[] }) {
  const Text = elements[line?.kind ?? "gap"];
  return (
    <div className="line" data-kind={line?.kind ?? "none"}>
      {sides.map((side) => (
        <i key={side} data-number={line?.[side]} />
      ))}
      <Text>
        {line?.pieces.map(({ text, changed }, at) =>
          changed ? (
            <mark key={at}>
              <Revealed text={text} />
            </mark>
          ) : (
            <Revealed key={at} text={text} />
          ),
        )}
      </Text>
    </div>
  );
}

function Lines({ lines }: { lines: Line[] }) {
  const chosen = layout.useValue();
  if (narrow.useValue() || chosen === "unified") {
    return <Rows of={lines}>{(line, at) => <Cell key={at} line={line} sides={["before", "after"]} />}</Rows>;
  }
  return (
    <Rows of={pair(lines)}>
      {([left, right], at) => (
        <div key={at} className="pair">
          <Cell line={left} sides={["before"]} />
          <Cell line={right} sides={["after"]} />
        </div>
      )}
    </Rows>
  );
}

type Props = { diff: string; source?: string; extra?: number };

/** Shows a unified diff from the server, with `extra` more lines around it from `source`, the text that it starts from. */
export const Diff = memo(function Diff({ diff, source, extra = 0 }: Props) {
  const lines = useMemo(() => parseUnified(diff), [diff]);
  return <Lines lines={source && extra > 0 ? widen(lines, splitLines(source), extra) : lines} />;
});

type Texts = { before: string; after: string; context?: number };

/** Shows how two texts differ. */
export const TextDiff = memo(function TextDiff({ before, after, context = 3 }: Texts) {
  const lines = useMemo(() => compare(before, after, context), [before, after, context]);
  return lines.length > 0 ? <Lines lines={lines} /> : <p className="pad muted">The text does not change.</p>;
});
