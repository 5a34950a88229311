import { useLive } from "~/api/useLive";
import { Source, splitLines } from "~/diff/Source";
import { FileTextDocument, type SkillFragment } from "~/gql";
import { Card } from "~/ui/Card";
import { Empty } from "~/ui/Empty";
import { Options } from "~/ui/fields";
import { count } from "~/ui/format";
import { Loaded } from "~/ui/Loaded";
import { Markdown } from "~/ui/Markdown";
import { Segments } from "~/ui/Segments";
import { useParam } from "~/ui/useParam";

/** Markdown takes about 3 ms a kilobyte to render, so a file above this size opens as source. */
const maxRenderedBytes = 200_000;

/** A version's SKILL.md, or one of its bundled files. */
export function Files({ version }: { version: SkillFragment["current"] }) {
  const [path, setPath] = useParam("file");
  const [chosen, setView] = useParam("view");
  const file = version.files.find((candidate) => candidate.path === path);
  const isMarkdown = !file || file.path.endsWith(".md");
  const view = chosen || ((file ?? version).size > maxRenderedBytes ? "source" : "rendered");
  const show = (text: string) =>
    isMarkdown && view === "rendered" ? <Markdown text={text} /> : <Source lines={splitLines(text)} />;
  return (
    <Card
      title={file?.path ?? "SKILL.md"}
      note={`${count((file ?? version).size, "byte")}${file?.executable ? ", executable" : ""}`}
      actions={
        <>
          {version.files.length > 0 && (
            <select
              className="short"
              aria-label="File"
              value={file?.path ?? ""}
              onChange={(event) => setPath(event.target.value)}
            >
              <Options
                of={[
                  ["", `SKILL.md and ${count(version.files.length, "file")}`],
                  ...version.files.map((each) => [each.path, each.path] as const),
                ]}
              />
            </select>
          )}
          {isMarkdown && (
            <Segments
              label="View"
              value={view}
              onChange={setView}
              options={[
                ["rendered", "Rendered"],
                ["source", "Source"],
              ]}
            />
          )}
        </>
      }
    >
      {file ? <Bundled key={path} version={version.id} path={path} show={show} /> : show(version.content)}
    </Card>
  );
}

function Bundled({ show, ...file }: { version: string; path: string; show: (text: string) => React.ReactNode }) {
  return (
    <Loaded query={useLive(FileTextDocument, file, { topics: [] })}>
      {({ version }) =>
        version?.file?.text == null ? <Empty title="This is a binary file" /> : show(version.file.text)
      }
    </Loaded>
  );
}
