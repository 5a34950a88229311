import { Check } from "lucide-react";
import { Link } from "wouter";
import { mutate } from "~/api/mutate";
import { useLacks } from "~/api/viewer";
import { describeInterval } from "~/evidence/Comparisons";
import { Strength } from "~/evidence/Strength";
import { AcknowledgeDocument, type WarningFragment } from "~/gql";
import { Figure } from "~/ui/Figure";
import { FormButton } from "~/ui/FormDialog";
import { Textarea } from "~/ui/fields";
import { count, score } from "~/ui/format";
import { skillPath } from "~/ui/paths";
import { When } from "~/ui/When";
import { Who } from "~/ui/Who";
import { basisOf, restorePath, strengthOf } from "./warnings";

export function AlertCard({ warning }: { warning: WarningFragment }) {
  const denied = useLacks("SKILL_WRITE");
  const { skill, acknowledgedAt } = warning;
  return (
    <article className="card stack alert" data-tone={acknowledgedAt ? "warn" : "bad"} aria-label={skill.name}>
      <div className="row">
        <h2 className="title grow">
          <Link href={skillPath(skill)}>{skill.name}</Link>
        </h2>
        <Strength of={strengthOf(warning)} />
      </div>
      <div className="figures">
        <Figure
          label={`Last good, ${warning.predecessor.semver}`}
          value={score(warning.predecessorScore)}
          note={count(warning.predecessorSamples, "session")}
        />
        <Figure
          label={`Now, ${warning.version.semver}`}
          value={score(warning.score)}
          note={count(warning.samples, "session")}
          tone="bad"
        />
      </div>
      <p className="muted grow">
        {basisOf(warning)}. The difference is {describeInterval(warning.interval)}. Raised{" "}
        <When at={warning.raisedAt} />.
      </p>
      {acknowledgedAt && (
        <p className="text">
          <Who account={warning.acknowledgedBy} otherwise="Someone" /> acknowledged it <When at={acknowledgedAt} />
          {warning.note ? `: ${warning.note}` : "."}
        </p>
      )}
      <div className="row wrap">
        <Link className="button" href={restorePath(warning)}>
          Review version to restore
        </Link>
        {!acknowledgedAt && (
          <FormButton
            button={{ icon: Check, children: "Acknowledge…", denied }}
            title={`Acknowledge the warning on ${skill.name}`}
            submit="Acknowledge"
            onSubmit={(values) => mutate(AcknowledgeDocument, { regressionId: warning.id, note: values.text("note") })}
          >
            <Textarea name="note" label="Note" hint="What is being done. The warning stands until it is cleared." />
          </FormButton>
        )}
      </div>
    </article>
  );
}
