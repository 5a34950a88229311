import { Check, ChevronDown, ShieldAlert, UnfoldVertical, X } from "lucide-react";
import { memo, useState } from "react";
import { Link } from "wouter";
import { useSignedIn } from "~/api/viewer";
import { Diff } from "~/diff/Diff";
import type { ChangeFragment, ReviewFragment } from "~/gql";
import { Badge } from "~/ui/Badge";
import { Button } from "~/ui/Button";
import { count, fileName } from "~/ui/format";
import { versionPath } from "~/ui/paths";
import { TaskButton } from "~/ui/TaskButton";
import { Who } from "~/ui/Who";
import { ChangeEvidence } from "./ChangeEvidence";
import { apply, isOpen } from "./decisions";
import { StatusBadge, tones } from "./StatusBadge";

type Props = {
  proposal: ReviewFragment;
  change: ChangeFragment;
  place: number;
  selected: boolean;
  expanded: boolean;
  onSelect: (id: string) => void;
  onExpand: (id: string) => void;
  onDismiss: (id: string) => void;
};

const shortDiffLines = 24;
const fileVerbs = { CREATE: "Creates ", EDIT: "", DELETE: "Deletes " };

/** A proposal may have a thousand of these, so give it handlers that keep their identity. */
export const ChangeCard = memo(function ChangeCard(props: Props) {
  const { proposal, change, place, selected, expanded, onSelect, onExpand, onDismiss } = props;
  const denied = proposal.mayDecide.reason;
  const signedIn = useSignedIn();
  const [extra, setExtra] = useState(0);
  const { current } = proposal.skill;
  const source = change.path === "SKILL.md" && change.target.id === current.id ? current.content : undefined;
  const evidence = expanded && <ChangeEvidence proposalId={proposal.id} change={change} />;
  // Under a long diff, the evidence would open out of sight.
  const isLong = change.diff.split("\n", shortDiffLines + 1).length > shortDiffLines;
  return (
    <article
      id={change.id}
      className="card change"
      tabIndex={-1}
      aria-label={`Change ${place}`}
      data-selected={selected}
    >
      <header>
        {isOpen(change) && (
          <input
            type="checkbox"
            aria-label={`Select change ${place}`}
            checked={selected}
            onChange={() => onSelect(change.id)}
          />
        )}
        <button
          type="button"
          className="marker"
          data-tone={tones[change.status]}
          aria-expanded={expanded}
          onClick={() => onExpand(change.id)}
        >
          <span className="place">{place}</span>
          <span className="grow">
            <strong>{change.summary}</strong>
            <span className="muted small">
              {fileVerbs[change.operation]}
              {fileName(proposal.skill, change.path)}
              {change.sessionCount > 0 &&
                ` · ${count(change.sessionCount, "session")} · ${count(change.accountCount, "account")}`}
              <ChevronDown />
            </span>
          </span>
          {change.risks.length > 0 && (
            <Badge tone="warn" icon={ShieldAlert}>
              {change.risks.length} <span className="wide-only">risk flag{change.risks.length > 1 && "s"}</span>
            </Badge>
          )}
        </button>
        {isOpen(change) ? (
          <div className="row tight">
            {source && (
              <Button
                look="quiet"
                className="wide-only"
                icon={UnfoldVertical}
                label="Show more lines"
                onClick={() => setExtra(extra + 15)}
              />
            )}
            <Button
              look="quiet"
              icon={X}
              label={`Dismiss change ${place}`}
              denied={denied}
              onClick={() => onDismiss(change.id)}
            />
            <TaskButton icon={Check} denied={denied} work={() => apply(proposal, [change.id])}>
              Apply
            </TaskButton>
          </div>
        ) : (
          <StatusBadge status={change.status} />
        )}
      </header>
      {!isOpen(change) && <Fate proposal={proposal} change={change} />}
      {isLong && evidence}
      {change.diff || signedIn ? (
        <Diff diff={change.diff} source={source} extra={extra} />
      ) : (
        <p className="pad muted">The text of this change is not public.</p>
      )}
      {!isLong && evidence}
    </article>
  );
});

function Fate({ proposal, change }: Pick<Props, "proposal" | "change">) {
  const { status, appliedIn, decidedBy, reason } = change;
  return (
    <p className="fate muted text">
      {status === "CONFLICTED" && "Newer work touches the same lines. This is the change as it last fitted."}
      {status === "ALREADY_APPLIED" && "Newer work already has this change."}
      {status === "DISMISSED" && (
        <>
          <Who account={decidedBy} /> dismissed this{reason ? `: ${reason}` : "."}
        </>
      )}
      {status === "APPLIED" && appliedIn && (
        <>
          <Who account={decidedBy} /> applied this in{" "}
          <Link href={versionPath(proposal.skill, appliedIn.semver)}>{appliedIn.semver}</Link>.
        </>
      )}
    </p>
  );
}
