import { useAccount, useLacks } from "~/api/viewer";
import type { ReferenceFragment } from "~/gql";
import { accountPath, distributionPath } from "~/ui/paths";

/** Who has a reference: an account or a distribution. */
export type Holder = Partial<Pick<ReferenceFragment, "account" | "distribution">>;

export const holderInput = ({ account, distribution }: Holder) => ({
  account: account?.name,
  distribution: distribution?.name,
});

export const holderName = ({ account, distribution }: Holder) => (account ?? distribution)?.name ?? "";

export const holderPath = (holder: Holder) => (holder.account ? accountPath : distributionPath)(holderName(holder));

/** Why the viewer may not act for `holder`, as they may for their own account and their agents'. */
export function useDeniedFor({ account }: Holder, otherwise: "SKILL_WRITE" | "PROJECT_ADMIN" = "SKILL_WRITE") {
  const { name } = useAccount();
  return useLacks(account?.name === name || account?.owner?.name === name ? "SKILL_REPORT" : otherwise);
}
