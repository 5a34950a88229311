import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const encode = (value: object) => Buffer.from(JSON.stringify(value)).toString("base64url");

/**
 * An OpenID Connect provider whose page signs in as any of `people`, who are given with their groups. It is
 * named localhost, which to a browser is another site than Hone's 127.0.0.1, so the cookies' SameSite rules apply.
 */
export async function startProvider(clientId: string, people: Record<string, string[]>) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

  function idToken(code: URLSearchParams) {
    const name = code.get("name") ?? "";
    const claims = { sub: name, preferred_username: name, groups: people[name], nonce: code.get("nonce") };
    const exp = Math.floor(Date.now() / 1000) + 600;
    const body = `${encode({ alg: "RS256" })}.${encode({ iss: issuer, aud: clientId, exp, ...claims })}`;
    return `${body}.${sign("sha256", Buffer.from(body), privateKey).toString("base64url")}`;
  }

  function link(name: string, asked: URLSearchParams) {
    const code = new URLSearchParams({ name, nonce: asked.get("nonce") ?? "" });
    const answer = new URLSearchParams({ code: String(code), state: asked.get("state") ?? "" });
    return `<p><a href="${asked.get("redirect_uri")}?${answer}">${name}</a>`;
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", issuer);
    const json = (body: object) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));
    if (pathname === "/authorize") {
      const links = Object.keys(people).map((name) => link(name, searchParams));
      response.setHeader("Content-Type", "text/html").end(links.join(""));
    } else if (pathname === "/token") {
      const code = new URLSearchParams(await text(request)).get("code") ?? "";
      json({ access_token: "unused", token_type: "Bearer", id_token: idToken(new URLSearchParams(code)) });
    } else if (pathname === "/keys") {
      json({ keys: [publicKey.export({ format: "jwk" })] });
    } else {
      json({
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
      });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer: string = `http://localhost:${(server.address() as AddressInfo).port}`;
  return { issuer, stop: () => server.close().closeAllConnections() };
}
