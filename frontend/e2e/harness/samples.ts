import type { Caller, Version } from "./caller";
import type { Project } from "./test";

export const deploy = `---
name: deploy
description: Ships a service to production. Use when asked to deploy or roll out.
---

# Deploy

## Prepare

Run the tests.

Read the changelog.

## Ship

Deploy to every region at once.

Tell the team.

## Verify

Watch the dashboard for a minute.

Close the ticket.
`;

export const threeChanges = [
  { old: "Run the tests.", new: "Run the tests and the linter.", summary: "Lint before shipping" },
  { old: "every region at once", new: "one region at a time", summary: "Ship region by region" },
  { old: "for a minute", new: "for ten minutes", summary: "Watch for longer" },
];

/** Publishes the deploy skill, and adds an agent that references it. */
export async function withSkill({ ada, join }: Project) {
  const base = await ada.publish(deploy);
  const bot = await join("bot", "AGENT");
  await bot.mutate("setReference", { skill: "deploy" });
  return { ada, bot, base };
}

/** As `withSkill`, and the agent has proposed three changes, to be reviewed at `path`. */
export async function withProposal(project: Project) {
  const setting = await withSkill(project);
  return { ...setting, path: await setting.bot.propose(setting.base, { changes: threeChanges }) };
}

/** Has an agent propose to its own context document, and returns the path of the proposal's page. */
export async function proposeContext(agent: Caller, content: string) {
  const { viewer } = await agent.query<{ viewer: { account: { context: { current: Version } } } }>(
    "{ viewer { account { context { current { id } } } } }",
  );
  return agent.propose(viewer.account.context.current, { content, rationale: "Reflect on the week" });
}

/** Publishes a version after `base`, and scores it far lower. */
export async function regress(scorer: Caller, base: Version, score: object = { skill: "deploy" }) {
  const worse = await scorer.publish(`${base.content}Skip the checks.\n`);
  const scores = (version: Version, mean: number) =>
    Array.from({ length: 40 }, (_, n) => ({
      ...score,
      version: version.semver,
      session: `${mean}-${n}`,
      score: mean + (n % 5) / 50,
    }));
  await scorer.mutate("recordScores", { scores: [...scores(base, 0.85), ...scores(worse, 0.2)] });
  return worse;
}
