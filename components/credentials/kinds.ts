import type { Outputs } from "@/server/api/trpc/router";
import type { CredentialKind } from "@/server/secrets/credential";

export type Credential = Outputs["credentials"]["create"];

/** How each kind is named, what its secret is called, and where that goes. */
export const kinds: Record<CredentialKind, { title: string; secret: string; help: string }> = {
  bearer: { title: "Bearer token", secret: "Token", help: "Sent as Authorization: Bearer …" },
  basic: { title: "Username and password", secret: "Password", help: "Sent as HTTP Basic authentication." },
  header: { title: "Header", secret: "Value", help: "Sent in a header that you name, such as X-API-Key." },
  query: { title: "Query parameter", secret: "Value", help: "Added to the URL, as in ?api_key=…" },
  url: {
    title: "Secret URL",
    secret: "URL",
    help: "The whole address is the secret, as with a Slack incoming webhook.",
  },
};
