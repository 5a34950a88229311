import { Link } from "wouter";
import { useLive } from "~/api/useLive";
import { Source, splitLines } from "~/diff/Source";
import { BlameDocument, type SkillFragment } from "~/gql";
import { Card } from "~/ui/Card";
import { fileName } from "~/ui/format";
import { Loaded } from "~/ui/Loaded";
import { proposalPath, versionPath } from "~/ui/paths";

export function Blame({ skill, id }: { skill: SkillFragment; id: string }) {
  return (
    <Card title={fileName(skill)} note="Where each line came from">
      <Loaded query={useLive(BlameDocument, { id }, { topics: [] })}>
        {({ version }) => {
          const lines = splitLines(version?.content ?? "");
          return version?.blame.map(({ start, end, author, change, version: origin }) => (
            <div key={start} className="blame">
              <div className="small clip">
                <Link href={versionPath(skill, origin.semver)}>
                  <strong>{origin.semver}</strong>
                </Link>{" "}
                <span className="muted">{author?.name ?? (change ? "analysis" : "Hone")}</span>{" "}
                {change && (
                  <Link className="link" href={proposalPath(change.proposal.id)} title={change.summary}>
                    {change.summary}
                  </Link>
                )}
              </div>
              <Source lines={lines.slice(start, end)} start={start + 1} />
            </div>
          ));
        }}
      </Loaded>
    </Card>
  );
}
