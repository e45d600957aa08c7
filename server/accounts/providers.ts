import { settings } from "@/server/foundations/settings";

const providers = [
  { id: "github", title: "GitHub" },
  { id: "google", title: "Google" },
] as const;

export type Provider = (typeof providers)[number];

/** The outside sign-ins that the operator has set up. */
export function configuredProviders(): Provider[] {
  return providers.filter(({ id }) => settings()[id].clientId && settings()[id].clientSecret);
}
