import { nameIn, skillNamed } from "./named";

const maxBundleBytes = 16 << 20;

// Hidden files are where repositories and secrets are kept.
const leftOut = /(^|\/)(\.|(node_modules|__pycache__|__MACOSX)\/|(Thumbs\.db|desktop\.ini)$)/i;

const pathOf = (file: File) => file.webkitRelativePath.split("/").slice(1).join("/");

function base64Of(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

// Unlike `File.text`, this reads UTF-16, and does not turn damaged bytes into U+FFFD.
async function textOf(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not valid UTF-8; retype the damaged characters or save the file as UTF-8.`);
  }
}

/** What publishing a chosen SKILL.md or folder takes. Files stay executable if the current version has them so. */
export async function readUpload(chosen: File[]) {
  const [first] = chosen;
  if (!first) throw new Error("Choose a SKILL.md or a skill's folder.");
  if (!first.webkitRelativePath) return { content: await textOf(first) };

  const kept = chosen.filter((file) => !leftOut.test(pathOf(file)));
  const manifest = kept.find((file) => pathOf(file).toLowerCase() === "skill.md");
  if (!manifest) throw new Error("The folder has no SKILL.md at its top. For a tree of skills, use hone push.");
  if (kept.reduce((sum, file) => sum + file.size, 0) > maxBundleBytes) throw new Error("A skill holds at most 16 MiB.");

  const [folder = ""] = first.webkitRelativePath.split("/");
  const content = await textOf(manifest);
  const known = (await skillNamed(nameIn(content) ?? folder))?.current.files ?? [];
  const files = kept
    .filter((file) => file !== manifest)
    .map(async (file) => ({
      path: pathOf(file),
      base64: await base64Of(file),
      executable: known.some(({ path, executable }) => executable && path === pathOf(file)),
    }));
  return { content, folder, files: await Promise.all(files) };
}
