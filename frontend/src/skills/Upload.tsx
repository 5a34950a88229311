import { UploadIcon } from "lucide-react";
import { type ChangeEvent, useState } from "react";
import { mutate } from "~/api/mutate";
import { PublishDocument } from "~/gql";
import { FormDialog, Opens } from "~/ui/FormDialog";
import { Input } from "~/ui/fields";
import { showPublished } from "./published";
import { readUpload } from "./readUpload";

function UploadDialog({ onClose }: { onClose: () => void }) {
  const [chosen, setChosen] = useState<File[]>([]);
  function choose({ target }: ChangeEvent<HTMLInputElement>) {
    for (const other of target.form?.querySelectorAll<HTMLInputElement>("[type=file]") ?? []) {
      if (other !== target) other.value = "";
    }
    setChosen([...(target.files ?? [])]);
  }
  async function publish(changelog: string) {
    showPublished((await mutate(PublishDocument, { ...(await readUpload(chosen)), changelog })).publishVersion);
  }
  return (
    <FormDialog
      title="Upload a skill"
      submit="Publish"
      onSubmit={(values) => publish(values.text("changelog"))}
      onClose={onClose}
    >
      <p className="muted">If a skill has the same name, this becomes its current version.</p>
      <Input name="content" label="A SKILL.md" type="file" accept=".md" onChange={choose} />
      <Input
        name="files"
        label="Or a skill's folder"
        hint="Hidden files, node_modules and __pycache__ are left out. A browser cannot see executable bits, so a new script needs hone push."
        type="file"
        ref={(input) => input?.setAttribute("webkitdirectory", "")}
        onChange={choose}
      />
      <Input name="changelog" label="Changelog" />
    </FormDialog>
  );
}

export function Upload({ denied }: { denied?: string }) {
  return (
    <Opens icon={UploadIcon} denied={denied} dialog={(close) => <UploadDialog onClose={close} />}>
      Upload
    </Opens>
  );
}
