import type { ReactNode } from "react";
import { useHeadFirst } from "~/ui/useHeadFirst";

const blockSize = 50;
const lineHeight = 20;

/** Lines of monospaced text, in blocks that the browser lays out only when they come near the screen. */
export function Rows<Row>({ of, children }: { of: Row[]; children: (row: Row, at: number) => ReactNode }) {
  const drawn = useHeadFirst(of, 4 * blockSize);
  return (
    <div className="lines mono">
      {Array.from({ length: Math.ceil(drawn.length / blockSize) }, (_, block) => {
        const start = block * blockSize;
        const rows = drawn.slice(start, start + blockSize);
        return (
          <div key={start} style={{ containIntrinsicHeight: `auto ${rows.length * lineHeight}px` }}>
            {rows.map((row, at) => children(row, start + at))}
          </div>
        );
      })}
    </div>
  );
}
