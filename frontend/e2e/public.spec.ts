import { proposeContext, regress, withProposal } from "./harness/samples";
import { button, expect, test } from "./harness/test";

test("anyone reads a public project, and signs in for the rest", async ({ project, open }) => {
  const { ada, bot, base } = await withProposal(project);
  await proposeContext(bot, "My private voice.\n");
  await regress(ada, base);
  await expect.poll(() => ada.query("{ regressions { totalCount } }")).toEqual({ regressions: { totalCount: 1 } });

  const page = await open(null, `/?project=${project.name}`);
  const follow = (name: string | RegExp) => page.getByRole("link", { name }).first().click();
  await expect(page.getByRole("heading", { name: "Sign in to Hone" })).toBeVisible();
  await ada.mutate("updateProject", { public: true });
  await page.reload();
  await expect(page.getByRole("navigation", { name: "Main" }).getByRole("link")).toHaveText([
    /Inbox/,
    /Skills/,
    /Alerts/,
  ]);

  await follow(/Reflect on the week/);
  await expect(page.getByText("The text of this change is not public.")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("My private voice");
  await page.goBack();

  await follow(/Fix what failed in practice/);
  await expect(page.locator("ins").first()).toHaveText("Run the tests and the linter.");
  await page.getByRole("button", { name: /Lint before shipping/, expanded: false }).click();
  await expect(page.getByText("The reports that a change cites are not public.")).toBeVisible();

  await follow("Alerts");
  await follow("Review version to restore");
  await expect(page.locator("del")).toHaveText("Skip the checks.");
  await expect(button(page, "Roll back…")).toBeDisabled();
  await button(page, "Blame").click();
  await expect(page.getByText("Where each line came from")).toBeVisible();

  await follow("Skills");
  await follow(/deploy/);
  await expect(page).toHaveURL(`/skills/deploy?project=${project.name}`);
  await page.reload();
  await expect(page.getByRole("region", { name: "Trajectory" })).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Sections" }).getByRole("link")).toHaveCount(3);

  await follow("ada");
  await expect(page.getByText("Sign in to see this page")).toBeVisible();
  await button(page, "Sign in").click();
  await page.getByLabel("Token").fill(ada.token);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("complementary", { name: "Profile" })).toContainText("Admin");
});
