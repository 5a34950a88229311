import { Link } from "wouter";
import { mutate } from "~/api/mutate";
import { Comparisons, VerdictBadge } from "~/evidence/Comparisons";
import { Strength } from "~/evidence/Strength";
import {
  type ArmFragment,
  type ExperimentFragment,
  PromoteExperimentDocument,
  type SkillFragment,
  StopExperimentDocument,
} from "~/gql";
import { describeReach } from "~/review/reach";
import { Badge } from "~/ui/Badge";
import { Card } from "~/ui/Card";
import { Figure } from "~/ui/Figure";
import { FormButton } from "~/ui/FormDialog";
import { Input } from "~/ui/fields";
import { count, percent, score, words } from "~/ui/format";
import { Notice } from "~/ui/Notice";
import { proposalPath, versionPath } from "~/ui/paths";
import { When } from "~/ui/When";
import { Who } from "~/ui/Who";
import { VersionDiff } from "~/versions/VersionDiff";

type Props = { skill: SkillFragment; experiment: ExperimentFragment };

function ArmFigure({ name, arm, share }: { name: string; arm: ArmFragment; share: number }) {
  return (
    <Figure
      label={`${name}, ${arm.version.semver}`}
      value={score(arm.scorecard.meanScore)}
      note={`${percent(share)} · ${count(arm.sessions, "session")} · ${count(arm.scorecard.scoreCount, "score")}`}
    />
  );
}

export function ExperimentCard({ skill, experiment }: Props) {
  const { status, control, candidate, share, proposal, endedAt } = experiment;
  return (
    <Card
      title={`${candidate.version.semver} against ${control.version.semver}`}
      note={
        <>
          <Badge tone={status === "RUNNING" ? "accent" : "plain"}>{words(status)}</Badge>
          <Strength of="RANDOMISED" />
        </>
      }
      actions={status === "RUNNING" && <Endings skill={skill} experiment={experiment} />}
    >
      <div className="stack pad">
        <p className="muted text">
          <Who account={experiment.startedBy} /> started it <When at={experiment.startedAt} /> from{" "}
          <Link href={proposal ? proposalPath(proposal.id) : versionPath(skill, candidate.version.semver)}>
            {proposal ? "a proposal" : "a version"}
          </Link>
          .{" "}
          {endedAt && (
            <>
              <Who account={experiment.endedBy} /> ended it <When at={endedAt} />
              {experiment.reason ? `: ${experiment.reason}` : "."}
            </>
          )}
        </p>
        {experiment.unevenSplit && (
          <Notice tone="warn">The arms are far from the planned split. Do not trust the verdict.</Notice>
        )}
        <div className="card figures">
          <ArmFigure name="Control" arm={control} share={1 - share} />
          <ArmFigure name="Candidate" arm={candidate} share={share} />
        </div>
      </div>
      <Comparisons comparisons={experiment.comparisons} />
    </Card>
  );
}

function Endings({ skill, experiment: { id: experimentId, control, candidate, verdict } }: Props) {
  const denied = skill.mayRelease.reason;
  const reason = <Input name="reason" label="Reason" placeholder="For the history" />;
  return (
    <>
      <FormButton
        button={{ children: "Stop…", denied }}
        title="Stop the experiment"
        submit="Stop"
        onSubmit={(values) => mutate(StopExperimentDocument, { experimentId, reason: values.text("reason") })}
      >
        <p>Every session gets {control.version.semver} again.</p>
        {reason}
      </FormButton>
      <FormButton
        wide
        button={{ look: "primary", children: "Promote…", denied }}
        title={`Promote ${candidate.version.semver}`}
        submit="Promote"
        onSubmit={(values) => mutate(PromoteExperimentDocument, { experimentId, reason: values.text("reason") })}
      >
        <p>
          <VerdictBadge verdict={verdict} /> {describeReach(skill)}
        </p>
        {reason}
        <VersionDiff skill={skill} from={control.version.id} to={candidate.version.id} />
      </FormButton>
    </>
  );
}
