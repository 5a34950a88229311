import { client } from "~/api/client";
import { failureOf } from "~/api/failure";
import { Refusal } from "~/api/mutate";
import { SkillDocument } from "~/gql";

/** The name in a SKILL.md, if it is one that the server takes as it is. */
export const nameIn = (content: string) => /^name:\s*["']?([a-z0-9-]+)["']?\s*$/m.exec(content)?.[1];

export async function skillNamed(name: string) {
  const { data, error } = await client.query(SkillDocument, { name }, { requestPolicy: "network-only" });
  if (error) throw new Refusal(failureOf(error));
  return data?.skill;
}
