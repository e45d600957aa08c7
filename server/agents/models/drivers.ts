import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { z } from "zod";
import type { ProviderName } from "@/server/graph/providers";
import type { Question } from "@/server/nodes/agent/messages";
import type { Connection } from "./connection";
import { streamingWhole } from "./streaming-whole";

/** What differs between providers. Each SDK is loaded when it is first used. */
interface Driver {
  /** The address and the key are always given, or the SDK would take the server's own from its environment. */
  open(
    settings: { baseURL: string; apiKey: string; fetch: typeof fetch },
    model: string,
  ): Promise<LanguageModelV3>;
  /** The shape is in the prompt too, so a provider is given it only where it can't be refused. */
  options?(question: Question, common: LanguageModelV3CallOptions): Partial<LanguageModelV3CallOptions>;
  catalogue: { query?: string; headers(key: string): Record<string, string>; names: z.ZodType<string[]> };
}

const ids = z
  .object({ data: z.array(z.object({ id: z.string() })) })
  .transform(({ data }) => data.map(({ id }) => id));

const openAiCatalogue: Driver["catalogue"] = {
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
  names: ids,
};

const googleNames = z
  .object({
    models: z.array(
      z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) }),
    ),
  })
  .transform(({ models }) =>
    models
      .filter((model) => model.supportedGenerationMethods.includes("generateContent"))
      .map((model) => model.name.replace(/^models\//, "")),
  );

export const drivers: Record<ProviderName, Driver> = {
  openai: {
    open: async (settings, model) => (await import("@ai-sdk/openai")).createOpenAI(settings)(model),
    options: ({ shape }, { tools }) => ({
      // Strict schemas can have no optional field, and a tool's is made strict unless it says otherwise.
      tools: tools?.map((tool) => ({ ...tool, strict: false })),
      providerOptions: { openai: { store: false, strictJsonSchema: false } },
      responseFormat: shape?.type === "object" ? { type: "json", schema: shape } : undefined,
    }),
    catalogue: openAiCatalogue,
  },
  anthropic: {
    open: async (settings, model) => (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model),
    catalogue: {
      query: "?limit=1000",
      headers: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
      names: ids,
    },
  },
  google: {
    open: async (settings, model) =>
      (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(model),
    options: ({ shape, tools }) => (shape && tools.length === 0 ? { responseFormat: { type: "json" } } : {}),
    catalogue: { query: "?pageSize=1000", headers: (key) => ({ "x-goog-api-key": key }), names: googleNames },
  },
  "openai-compatible": {
    async open(settings, model) {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const fetch = streamingWhole(settings.fetch);
      return createOpenAICompatible({ ...settings, fetch, name: "compatible", includeUsage: true })(model);
    },
    catalogue: openAiCatalogue,
  },
};

/** The AI SDK's model for a connection. `fetch` has to be a guarded one. */
export function languageModelOf(
  connection: Connection,
  fetch: typeof globalThis.fetch,
): Promise<LanguageModelV3> {
  const { provider, baseUrl: baseURL, apiKey = "", model } = connection;
  return drivers[provider].open({ baseURL, apiKey, fetch }, model);
}
