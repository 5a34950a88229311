import { FlaskConical } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { mutate } from "~/api/mutate";
import { StartExperimentDocument } from "~/gql";
import { FormDialog, Opens } from "~/ui/FormDialog";
import { Input } from "~/ui/fields";
import { count } from "~/ui/format";
import { skillPath } from "~/ui/paths";

type Props = {
  skill: { name: string; current: { semver: string }; experiment?: unknown };
  candidate: { versionId: string } | { proposalId: string; changeIds: string[] };
};

export function StartExperiment({ denied, ...props }: Props & { denied: string | null }) {
  return (
    <Opens
      icon={FlaskConical}
      denied={denied ?? (props.skill.experiment ? "An experiment is running on this skill" : null)}
      dialog={(close) => <StartDialog {...props} onClose={close} />}
    >
      Experiment…
    </Opens>
  );
}

function StartDialog({ skill, candidate: offered, onClose }: Props & { onClose: () => void }) {
  const [, navigate] = useLocation();
  // A change that arrives while this is open has not been seen.
  const [candidate] = useState(offered);
  async function start(percentage: number) {
    await mutate(StartExperimentDocument, { ...candidate, share: percentage / 100 });
    navigate(skillPath(skill, "experiments"));
  }
  return (
    <FormDialog
      title="Start an experiment"
      submit="Start"
      onSubmit={(values) => start(values.number("share"))}
      onClose={onClose}
    >
      <p>
        Sessions on a rolling reference are assigned at random to {skill.current.semver} or to{" "}
        {"changeIds" in candidate ? `a candidate with ${count(candidate.changeIds.length, "change")}` : "this version"}.
        The current version stays until you promote the candidate.
      </p>
      <Input
        name="share"
        label="Percentage that gets the candidate"
        type="number"
        min={1}
        max={99}
        defaultValue={50}
        required
      />
    </FormDialog>
  );
}
