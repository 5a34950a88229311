import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { deploy } from "./harness/samples";
import { button, expect, test } from "./harness/test";

test("a folder is published without its litter, and its scripts stay executable", async ({ project, open }, info) => {
  await project.ada.publish(deploy, { files: [{ path: "scripts/ship.sh", text: "old", executable: true }] });
  const files = {
    "SKILL.md": deploy,
    "scripts/ship.sh": "new",
    "logo.png": Buffer.from([0, 255]),
    "empty.txt": "",
    ".env": "KEY=1",
    "scripts/node_modules/a/index.js": "litter",
  };
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(info.outputPath("deploy", path)), { recursive: true });
    writeFileSync(info.outputPath("deploy", path), data);
  }

  const page = await open(project.ada, "/skills");
  await button(page, "Upload").click();
  await page.getByLabel("A SKILL.md").setInputFiles(info.outputPath("deploy", "SKILL.md"));
  await page.getByLabel("Or a skill's folder").setInputFiles(info.outputPath("deploy"));
  await expect(page.getByLabel("A SKILL.md")).toHaveValue("");
  await button(page, "Publish").click();
  await expect(page.getByText("Published deploy 1.0.1.", { exact: true })).toBeVisible();

  const published = [
    { path: "empty.txt", base64: "", executable: false },
    { path: "logo.png", base64: "AP8=", executable: false },
    { path: "scripts/ship.sh", base64: btoa("new"), executable: true },
  ];
  expect(await project.ada.query('{ skill(name: "deploy") { current { files { path base64 executable } } } }')).toEqual(
    {
      skill: { current: { files: published } },
    },
  );
});

test("a SKILL.md in Latin-1 is refused, and one in UTF-16 is read", async ({ project, open }) => {
  const content = `${deploy}Voilà.\n`;
  const page = await open(project.ada, "/skills");
  async function publish(buffer: Buffer) {
    await page.getByLabel("A SKILL.md").setInputFiles({ name: "SKILL.md", mimeType: "text/markdown", buffer });
    await button(page, "Publish").click();
  }

  await button(page, "Upload").click();
  await publish(Buffer.from(content, "latin1"));
  await expect(page.getByRole("alert")).toContainText("SKILL.md is not valid UTF-8");
  await publish(Buffer.from(`\uFEFF${content}`, "utf16le"));
  await expect(page).toHaveURL("/skills/deploy");
  expect((await project.ada.current("deploy")).content).toBe(content);
});
