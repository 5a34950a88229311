import { History, Rocket } from "lucide-react";
import { useState } from "react";
import { mutate } from "~/api/mutate";
import { type HistoryEntryFragment, RestoreDocument, type SkillFragment } from "~/gql";
import { Holders } from "~/references/Holders";
import { describeReach } from "~/review/reach";
import { FormDialog, Opens } from "~/ui/FormDialog";
import { Input } from "~/ui/fields";
import { Notice } from "~/ui/Notice";
import { toast } from "~/ui/Toasts";
import { VersionDiff } from "./VersionDiff";

type Props = { skill: SkillFragment; version: HistoryEntryFragment };

export function RestoreButton({ skill, version, all }: Props & { all: HistoryEntryFragment[] }) {
  const current = all.find(({ id }) => id === skill.current.id);
  const isLater = !current || Date.parse(version.publishedAt) > Date.parse(current.publishedAt);
  const verb = isLater ? "Promote" : "Roll back";
  return (
    <Opens
      look="primary"
      icon={isLater ? Rocket : History}
      denied={skill.mayRelease.reason}
      dialog={(close) => <RestoreDialog skill={skill} version={version} verb={verb} onClose={close} />}
    >
      {verb}…
    </Opens>
  );
}

function RestoreDialog({ skill, version, verb, onClose }: Props & { verb: string; onClose: () => void }) {
  const [from] = useState(skill.current);
  async function restore(reason: string) {
    await mutate(RestoreDocument, { versionId: version.id, expectedCurrentId: from.id, reason });
    toast(`${skill.name} is now ${version.semver}.`);
  }
  return (
    <FormDialog
      wide
      title={`${verb} ${skill.name} from ${from.semver} to ${version.semver}`}
      submit={verb}
      onSubmit={(values) => restore(values.text("reason"))}
      onClose={onClose}
    >
      {skill.current.id !== from.id && (
        <Notice tone="warn">
          <strong>Someone else acted first.</strong> {skill.current.semver} is current now. Close this and look again.
        </Notice>
      )}
      <Input name="reason" label="Reason" placeholder="For the history" />
      <p className="muted">{describeReach(skill)}</p>
      {skill.kind === "CATALOG" && (
        <div className="halves">
          <Holders skill={skill} pinned={false} title={`Move to ${version.semver}`} />
          <Holders skill={skill} pinned title="Stay pinned" />
        </div>
      )}
      <VersionDiff skill={skill} from={from.id} to={version.id} />
    </FormDialog>
  );
}
