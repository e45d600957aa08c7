import { createHash, randomUUID } from "node:crypto";
import { startRemote } from "./remote";

const CLIENT = { id: "portico", secret: "github-secret" };

/** GitHub's OAuth flow on loopback, at the paths of GitHub Enterprise. Whoever `user` is agrees at once. */
export async function startGitHub() {
  const state = { user: { id: 1, login: "developer", email: "developer@example.com" } };
  const challenges = new Map<string, string>();
  const token = randomUUID();

  const remote = await startRemote(({ path, headers, text }) => {
    const { pathname, searchParams: query } = new URL(path, "http://github");
    if (pathname === "/login/oauth/authorize" && query.get("client_id") === CLIENT.id) {
      const code = randomUUID();
      challenges.set(code, `${query.get("code_challenge")} ${query.get("redirect_uri")}`);
      const answer = new URLSearchParams({ code, iss: `http://${headers.host}/login/oauth` });
      return { status: 302, headers: { location: `${query.get("redirect_uri")}?${answer}` } };
    }
    if (pathname === "/login/oauth/access_token") {
      const form = new URLSearchParams(text);
      const code = form.get("code") ?? "";
      const proof = createHash("sha256")
        .update(form.get("code_verifier") ?? "")
        .digest("base64url");
      const client = decodeURIComponent(atob(headers.authorization?.replace("Basic ", "") ?? ""));
      const isValid =
        client === `${CLIENT.id}:${CLIENT.secret}` &&
        challenges.get(code) === `${proof} ${form.get("redirect_uri")}`;
      challenges.delete(code);
      return {
        body: isValid ? { access_token: token, token_type: "bearer" } : { error: "bad_verification_code" },
      };
    }
    if (headers.authorization !== `Bearer ${token}`) return { status: 401, body: {} };
    // As with most accounts, the address isn't in the public profile.
    if (pathname === "/api/v3/user") return { body: { ...state.user, email: null } };
    if (pathname !== "/api/v3/user/emails") return { status: 404, body: {} };
    return { body: [{ email: state.user.email, primary: true, verified: true }] };
  });

  const settings = {
    AUTH_GITHUB_ID: CLIENT.id,
    AUTH_GITHUB_SECRET: CLIENT.secret,
    AUTH_GITHUB_URL: remote.url,
  };
  return Object.assign(state, { settings, close: remote.close });
}
