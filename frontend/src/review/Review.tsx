import { useCallback, useState } from "react";
import { toggleLayout } from "~/diff/Diff";
import { useDraft } from "~/editor/useDraft";
import { Evaluations } from "~/experiments/Evaluations";
import type { ReviewFragment } from "~/gql";
import { Button } from "~/ui/Button";
import { sentence } from "~/ui/format";
import { Notice } from "~/ui/Notice";
import { Content } from "~/ui/Page";
import { toast } from "~/ui/Toasts";
import { useHeadFirst } from "~/ui/useHeadFirst";
import { useKeys } from "~/ui/useKeys";
import { type Action, ActionBar } from "./ActionBar";
import { ApplyDialog } from "./ApplyDialog";
import { Aside, focusChange } from "./Aside";
import { ChangeCard } from "./ChangeCard";
import { DismissDialog } from "./DismissDialog";
import { idsOf, isOpen } from "./decisions";
import { beginEdit, type Edit, EditDialog } from "./EditDialog";
import { News } from "./News";
import { Summary } from "./Summary";
import { useIdSet } from "./useIdSet";

const dialogs = { apply: ApplyDialog, dismiss: DismissDialog };

export function Review({ proposal }: { proposal: ReviewFragment }) {
  const { changes } = proposal;
  const denied = proposal.mayDecide.reason;
  const open = changes.filter(isOpen);
  const drawn = useHeadFirst(changes, 20);
  const selection = useIdSet();
  const expanded = useIdSet(idsOf(open.filter((change) => change.risks.length > 0 || change.detail).slice(0, 1)));
  const selected = open.filter((change) => selection.has(change.id));
  // A dialog keeps the ids that it was opened with, so a change that arrives later is never decided unseen.
  const [dialog, setDialog] = useState<{ action: Action; changeIds: string[] }>();
  const [edit, setEdit] = useDraft<Edit>(proposal.id);
  const unsaved = edit && edit.text !== edit.start;
  const close = () => setDialog(undefined);
  const dismiss = useCallback((id: string) => setDialog({ action: "dismiss", changeIds: [id] }), []);

  async function act(action: Action, changeIds = idsOf(selected.length > 0 ? selected : open)) {
    if (denied) return toast(sentence(denied), "warn");
    if (changeIds.length === 0) return;
    try {
      if (action === "edit" && !unsaved) setEdit(await beginEdit(proposal.id, changeIds));
      setDialog({ action, changeIds });
    } catch (cause) {
      toast((cause as Error).message, "bad");
    }
  }

  const focused = () => changes.findIndex(({ id }) => document.getElementById(id)?.contains(document.activeElement));
  useKeys({
    j: () => focusChange(changes[focused() + 1]?.id),
    k: () => focusChange(changes[Math.max(focused() - 1, 0)]?.id),
    x: () => selection.toggle(changes[focused()]?.id),
    o: () => expanded.toggle(changes[focused()]?.id),
    a: () => act("apply"),
    e: () => act("edit"),
    d: () => act("dismiss"),
    v: toggleLayout,
  });

  const Decide = dialog && dialog.action !== "edit" && dialogs[dialog.action];
  return (
    <>
      <Content>
        <div className="columns">
          <div className="stack">
            <Summary proposal={proposal} />
            {open.length > 0 && denied && (
              <Notice>You can read this proposal, but not decide on it. {sentence(denied)}.</Notice>
            )}
            {drawn.map((change, at) => (
              <ChangeCard
                key={change.id}
                proposal={proposal}
                change={change}
                place={at + 1}
                selected={isOpen(change) && selection.has(change.id)}
                expanded={expanded.has(change.id)}
                onSelect={selection.toggle}
                onExpand={expanded.toggle}
                onDismiss={dismiss}
              />
            ))}
            <Evaluations evaluations={proposal.evaluations?.nodes} />
          </div>
          <Aside proposal={proposal} />
        </div>
      </Content>
      <div className="stack tight news">
        <News changes={changes} />
        {unsaved && !dialog && (
          <Notice
            tone="accent"
            action={
              <>
                <Button look="quiet" onClick={() => setEdit(null)}>
                  Discard
                </Button>
                <Button onClick={() => setDialog({ action: "edit", changeIds: edit.changeIds })}>Resume</Button>
              </>
            }
          >
            You have an unsaved edit.
          </Notice>
        )}
      </div>
      {open.length > 0 && (
        <ActionBar proposal={proposal} selected={selected} onSelect={selection.replace} onAct={act} />
      )}
      {Decide && <Decide proposal={proposal} changeIds={dialog.changeIds} onClose={close} />}
      {dialog?.action === "edit" && edit && (
        <EditDialog proposal={proposal} edit={edit} onChange={setEdit} onClose={close} />
      )}
    </>
  );
}
