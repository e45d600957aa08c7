export const providerNames = ["openai", "anthropic", "google", "openai-compatible"] as const;
export type ProviderName = (typeof providerNames)[number];

interface Provider {
  title: string;
  /** Where its API is. A provider with no address of its own may need no key either. */
  baseUrl?: string;
}

export const providers: Record<ProviderName, Provider> = {
  openai: { title: "OpenAI", baseUrl: "https://api.openai.com/v1" },
  anthropic: { title: "Anthropic", baseUrl: "https://api.anthropic.com/v1" },
  google: { title: "Google", baseUrl: "https://generativelanguage.googleapis.com/v1beta" },
  "openai-compatible": { title: "OpenAI-compatible" },
};
