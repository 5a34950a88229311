import { deploy, withProposal } from "./harness/samples";
import { expect, expectLive, test } from "./harness/test";

test("the first load is at most 250 KB of compressed JavaScript", async ({ project, open }) => {
  const { ada, path } = await withProposal(project);
  const page = await open(ada, path);
  await expect(page.getByRole("article")).toHaveCount(3);
  await expectLive(page);
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter((resource) => resource.name.endsWith(".js"))
      .reduce((sum, script) => sum + script.encodedBodySize, 0),
  );
  console.log(`The first load has ${bytes} bytes of compressed JavaScript.`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThanOrEqual(250_000);
});

test("a long list is read page by page, and only the rows in view are drawn", async ({ project, open }) => {
  const names = Array.from({ length: 210 }, (_, index) => `skill-${String(index).padStart(3, "0")}`);
  await Promise.all(names.map((name) => project.ada.publish(deploy.replace("deploy", name))));
  const page = await open(project.ada, "/skills");
  const rows = page.getByRole("list", { name: "Skills" }).getByRole("link");
  await rows.first().hover();
  await expect(async () => {
    await page.mouse.wheel(0, 20_000);
    expect(await rows.last().innerText()).toContain("skill-209");
  }).toPass();
  expect(await rows.count()).toBeLessThan(40);
});

test("a long file opens as source, and is rendered when asked", async ({ project, open }) => {
  await project.ada.mutate("updateProject", { maxSkillBytes: 1 << 20 });
  await project.ada.publish(`${deploy}\n## Appendix\n\n${`${"word ".repeat(200)}\n`.repeat(210)}`);
  const page = await open(project.ada, "/skills/deploy");
  await expect(page.getByText("## Appendix")).toBeAttached();
  await page.getByText("Rendered", { exact: true }).click();
  await expect(page.getByRole("heading", { name: "Appendix" })).toBeAttached();
});
