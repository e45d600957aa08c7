import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import GitHub from "next-auth/providers/github";
import Google from "next-auth/providers/google";
import { visitorOf } from "@/server/access/visitor";
import { keys } from "@/server/foundations/keys";
import { log } from "@/server/foundations/log";
import { Refusal } from "@/server/foundations/refusal";
import { settings } from "@/server/foundations/settings";
import { checkPassword } from "./check-password";
import { admitIdentity, userOfIdentity } from "./identities";
import { configuredProviders, type Provider } from "./providers";
import { cookieName, usesHttps } from "./session-cookie";
import { endSession, personOfCookie, personOfSession, SESSION_SECONDS, startSession } from "./sessions";

const cookiePurposes = {
  sessionToken: "session",
  callbackUrl: "callback",
  csrfToken: "csrf",
  pkceCodeVerifier: "pkce",
  state: "state",
  nonce: "nonce",
};

async function authorize(credentials: unknown, request: Request) {
  try {
    return await checkPassword(visitorOf(request.headers).client, credentials);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Auth.js passes on only this kind of error.
    throw Object.assign(new CredentialsSignin(), { code: error.code, refusal: error });
  }
}

function outsideProvider({ id }: Provider) {
  if (id === "google") return Google(settings().google);
  const { url, ...client } = settings().github;
  return GitHub({ ...client, enterprise: url ? { baseUrl: url } : undefined });
}

export function authConfiguration(request?: Request): NextAuthConfig {
  // Auth.js reads its public address from the environment alone.
  process.env.AUTH_URL = new URL(settings().url).origin;
  return {
    secret: keys().auth,
    basePath: "/api/auth",
    trustHost: true,
    useSecureCookies: usesHttps(),
    cookies: Object.fromEntries(
      Object.entries(cookiePurposes).map(([cookie, purpose]) => [cookie, { name: cookieName(purpose) }]),
    ),
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [Credentials({ authorize }), ...configuredProviders().map(outsideProvider)],
    callbacks: {
      async signIn({ account, user, profile }) {
        if (account?.type === "credentials") return true;
        if (!account || !request) return false;

        const person = await personOfCookie(request.headers);
        try {
          await admitIdentity(
            { client: visitorOf(request.headers).client, person },
            { provider: account.provider, subject: account.providerAccountId },
            { email: user.email, name: user.name, emailVerified: profile?.email_verified === true },
          );
          return true;
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          return `${person ? "/settings/account" : "/sign-in"}?error=${error.code}`;
        }
      },
      async jwt({ token, user, account }) {
        if (!account) return token.sub && (await personOfSession(token.sub)) ? token : null;

        const identity = { provider: account.provider, subject: account.providerAccountId };
        const userId = account.type === "credentials" ? user.id : await userOfIdentity(identity);
        return userId ? { sub: await startSession(userId) } : null;
      },
    },
    events: {
      async signOut(message) {
        if ("token" in message && message.token?.sub) await endSession(message.token.sub);
      },
    },
    // Its own logger prints a stack for each wrong password, and a failed query's values.
    logger: {
      error(error) {
        if (!(error instanceof CredentialsSignin))
          log.warn({ reason: "type" in error ? error.type : error.name }, "a sign-in failed");
      },
    },
  };
}

export const { signIn, signOut } = NextAuth(authConfiguration);
