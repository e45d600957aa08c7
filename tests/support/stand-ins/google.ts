import { generateKeyPairSync, hash, randomUUID, sign } from "node:crypto";
import { startRemote, type RemoteReply } from "./remote";

const CLIENT = { id: "portico.apps.example.com", secret: "google-secret" };
const ISSUER = "https://accounts.google.com";

const discovery = {
  issuer: ISSUER,
  authorization_endpoint: `${ISSUER}/o/oauth2/v2/auth`,
  token_endpoint: "https://oauth2.googleapis.com/token",
  userinfo_endpoint: "https://openidconnect.googleapis.com/v1/userinfo",
  id_token_signing_alg_values_supported: ["RS256"],
  code_challenge_methods_supported: ["plain", "S256"],
  authorization_response_iss_parameter_supported: true,
};

const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");

/** Google's OpenID Connect flow on loopback. Whoever `claims` describes agrees at once. */
export async function startGoogle() {
  const state: { claims: object } = { claims: {} };
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const consents = new Map<string | null, URLSearchParams>();

  function authorize(query: URLSearchParams): RemoteReply {
    const scopes = query.get("scope")?.split(" ") ?? [];
    const asksForEmail = scopes.includes("openid") && scopes.includes("email");
    if (query.get("client_id") !== CLIENT.id || query.get("response_type") !== "code" || !asksForEmail)
      return { status: 400 };
    const code = randomUUID();
    consents.set(code, query);
    const answer = new URLSearchParams({ code, iss: ISSUER });
    return { status: 302, headers: { location: `${query.get("redirect_uri")}?${answer}` } };
  }

  function exchange(form: URLSearchParams, authorization = ""): RemoteReply {
    const consent = consents.get(form.get("code"));
    consents.delete(form.get("code"));
    const isValid =
      decodeURIComponent(atob(authorization.replace("Basic ", ""))) === `${CLIENT.id}:${CLIENT.secret}` &&
      consent?.get("redirect_uri") === form.get("redirect_uri") &&
      consent?.get("code_challenge") === hash("sha256", form.get("code_verifier") ?? "", "base64url");
    if (!isValid) return { status: 400, body: { error: "invalid_grant" } };

    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: ISSUER, aud: CLIENT.id, iat, exp: iat + 3600, ...state.claims };
    const signed = `${encode({ alg: "RS256", typ: "JWT" })}.${encode(claims)}`;
    const id_token = `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
    return { body: { access_token: randomUUID(), token_type: "Bearer", expires_in: 3599, id_token } };
  }

  const remote = await startRemote(({ path, headers, text }) => {
    const { origin, pathname, searchParams } = new URL(`https:/${path}`);
    switch (origin + pathname) {
      case `${ISSUER}/.well-known/openid-configuration`:
        return { body: discovery };
      case discovery.authorization_endpoint:
        return authorize(searchParams);
      case discovery.token_endpoint:
        return exchange(new URLSearchParams(text), headers.authorization);
      default:
        return { status: 404 };
    }
  });

  const send = fetch;
  return Object.assign(state, {
    settings: { AUTH_GOOGLE_ID: CLIENT.id, AUTH_GOOGLE_SECRET: CLIENT.secret },
    /** Google's address is no setting, so this takes the place of `fetch`. Every call ends at the stand-in. */
    fetch: (url: string | URL, init?: RequestInit) =>
      send(`${remote.url}/${String(url).replace("https://", "")}`, init),
    close: remote.close,
  });
}
