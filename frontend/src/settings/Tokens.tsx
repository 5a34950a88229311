import { KeyRound, Trash2 } from "lucide-react";
import { mutate } from "~/api/mutate";
import { usePaged } from "~/api/usePaged";
import { scopeName, useAccount, useLacks } from "~/api/viewer";
import { CreateTokenDocument, RevokeTokenDocument, type Scope, TokensDocument } from "~/gql";
import { Card } from "~/ui/Card";
import type { Values } from "~/ui/Form";
import { FormButton } from "~/ui/FormDialog";
import { Checkbox, Input } from "~/ui/fields";
import { PickAccount } from "~/ui/Pick";
import { showSecret } from "~/ui/Secret";
import { PagedTable } from "~/ui/Table";
import { When } from "~/ui/When";
import { Who } from "~/ui/Who";

const scopes: [Scope, string][] = [
  ["SKILL_READ", "Read and subscribe"],
  ["SKILL_REPORT", "Record usage and feedback, and propose"],
  ["SKILL_SCORE", "Record scores"],
  ["SKILL_WRITE", "Publish, apply, dismiss and restore"],
  ["PROJECT_ADMIN", "Accounts, tokens, settings and webhooks"],
];

const secondsInADay = 86_400;

async function createToken(values: Values) {
  const chosen = values.list<Scope>("scopes");
  const { createToken: created } = await mutate(CreateTokenDocument, {
    account: values.text("account"),
    name: values.text("name"),
    scopes: chosen.length > 0 ? chosen : null,
    ttlSeconds: values.number("days") * secondsInADay,
  });
  showSecret(`Token for ${values.text("account")}`, created.jwt);
}

export function NewToken({ account }: { account: string }) {
  return (
    <FormButton
      button={{ icon: KeyRound, children: "New token", denied: useLacks("PROJECT_ADMIN") }}
      title="New token"
      submit="Create"
      onSubmit={createToken}
    >
      <Input name="name" label="Purpose" placeholder="Release pipeline" />
      <PickAccount name="account" label="Account" defaultValue={account} required />
      <fieldset className="stack tight">
        <legend>Scopes</legend>
        {scopes.map(([scope, hint]) => (
          <Checkbox key={scope} name="scopes" value={scope} label={scopeName(scope)} hint={hint} />
        ))}
        <p className="muted small">With none ticked, the account's role decides.</p>
      </fieldset>
      <Input name="days" label="Days until it expires" type="number" min={1} defaultValue={90} required />
    </FormButton>
  );
}

export function Tokens() {
  const list = usePaged(TokensDocument, {}, (data) => data.tokens, { topics: ["TOKEN"] });
  return (
    <Card title="Tokens and sessions" note={list.total || undefined} actions={<NewToken account={useAccount().name} />}>
      <PagedTable
        list={list}
        empty="No working token"
        columns={{
          Account: (token) => (
            <span className="nowrap">
              <Who account={token.account} />
            </span>
          ),
          Purpose: (token) => token.name || "–",
          Scopes: (token) => <code className="muted nowrap">{token.scopes.map(scopeName).join(" ")}</code>,
          Expires: (token) => <When at={token.expiresAt} />,
          Actions: (token) => (
            <FormButton
              danger
              button={{ look: "quiet", icon: Trash2, label: "Revoke token" }}
              title={`Revoke a token of ${token.account.name}`}
              submit="Revoke"
              onSubmit={() => mutate(RevokeTokenDocument, { tokenId: token.id })}
            >
              <p>It stops working at once on every server, and its sockets are closed.</p>
            </FormButton>
          ),
        }}
      />
    </Card>
  );
}
