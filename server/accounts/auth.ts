import NextAuth, { type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { keys } from "@/server/keys";
import { log } from "@/server/log";
import { settings } from "@/server/settings";
import { checkPassword } from "./check-password";
import { cookieName, usesHttps } from "./session-cookie";
import { endSession, personOfSession, SESSION_SECONDS, startSession } from "./sessions";

const cookiePurposes = {
  sessionToken: "session",
  callbackUrl: "callback",
  csrfToken: "csrf",
  pkceCodeVerifier: "pkce",
  state: "state",
  nonce: "nonce",
};

function configuration(): NextAuthConfig {
  // Auth.js reads its public address from the environment alone.
  process.env.AUTH_URL = new URL(settings().url).origin;
  return {
    secret: keys().auth,
    trustHost: true,
    useSecureCookies: usesHttps(),
    cookies: Object.fromEntries(
      Object.entries(cookiePurposes).map(([cookie, purpose]) => [cookie, { name: cookieName(purpose) }]),
    ),
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [Credentials({ authorize: checkPassword })],
    callbacks: {
      async jwt({ token, user }) {
        if (user?.id) return { sub: await startSession(user.id) };
        return token.sub && (await personOfSession(token.sub)) ? token : null;
      },
    },
    events: {
      async signOut(message) {
        if ("token" in message && message.token?.sub) await endSession(message.token.sub);
      },
    },
    logger: { error: (error) => log.debug({ reason: error.name }, "a sign-in was refused") },
  };
}

export const { handlers, signIn, signOut } = NextAuth(configuration);
