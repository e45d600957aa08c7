import { z } from "zod";
import { db, prepared } from "@/db/client";
import { lineSchema } from "@/server/access/schemas";
import { originOf } from "@/server/graph/origin";
import { providerNames, providers, type ProviderName } from "@/server/graph/providers";
import { refuseField } from "@/server/secrets/credential-input";
import { MAX_SECRET_LENGTH } from "@/server/secrets/lift";
import { seal, unseal, type Binding } from "@/server/secrets/seal";

/** All that is needed to call a model. */
export interface Connection {
  /** One that is being tried in its form has none. */
  name?: string;
  provider: ProviderName;
  baseUrl: string;
  model: string;
  apiKey?: string;
}

interface Stored extends Omit<Connection, "apiKey"> {
  id: string;
  cabinetId: string;
  sealed: string | null;
}

export const connectionFields = {
  provider: z.enum(providerNames),
  /** The provider's own address unless given. */
  baseUrl: z.string().trim().max(2000).optional(),
  /** Left out or empty, a saved key is kept. Null deletes it. */
  apiKey: z.string().trim().max(MAX_SECRET_LENGTH).nullish(),
  model: lineSchema(),
};

type Given = { provider: ProviderName; baseUrl?: string; apiKey?: string | null };

/** The address and the key that a request means. A saved key goes on only to the origin that it was typed for. */
export function readAccess(given: Given, stored?: Stored): Pick<Connection, "baseUrl" | "apiKey"> {
  const provider = providers[given.provider];
  const known = stored?.provider === given.provider ? stored.baseUrl : undefined;
  const baseUrl = readBaseUrl((given.baseUrl ?? known) || provider.baseUrl);

  const keeps = stored?.sealed && !given.apiKey && given.apiKey !== null;
  if (keeps && originOf(stored.baseUrl) !== originOf(baseUrl))
    throw refuseField(
      "apiKey",
      `The saved key goes only to ${originOf(stored.baseUrl)}.`,
      "Type the one for the new address.",
    );

  const apiKey = keeps ? keyOf(stored) : given.apiKey || undefined;
  if (!apiKey && provider.baseUrl)
    throw refuseField(
      "apiKey",
      `${provider.title} needs an API key.`,
      "Create one in its console, and paste it here.",
    );
  if (apiKey && /[^\x21-\x7e]/.test(apiKey))
    throw refuseField(
      "apiKey",
      "A key has no spaces, line breaks or letters outside ASCII.",
      "Copy it again.",
    );
  return { baseUrl, apiKey };
}

function readBaseUrl(text = ""): string {
  if (!originOf(text))
    throw refuseField(
      "baseUrl",
      "This isn't a web address.",
      "Give the API's, such as https://api.example.com/v1.",
    );
  const url = new URL(text);
  // The address is shown to every member.
  if (url.username || url.password || url.search)
    throw refuseField("baseUrl", "It can't hold a password or a query.", "Give the key as the API key.");
  return url.origin + url.pathname.replace(/(\/chat\/completions)?\/?$/, "");
}

function bindingOf({ cabinetId, id, baseUrl }: Pick<Stored, "cabinetId" | "id" | "baseUrl">): Binding {
  return ["model", cabinetId, id, new URL(baseUrl).origin];
}

export function sealKey(apiKey: string | undefined, row: Parameters<typeof bindingOf>[0]): string | null {
  return apiKey ? seal(apiKey, bindingOf(row)) : null;
}

function keyOf(stored: Stored): string | undefined {
  return stored.sealed ? unseal(stored.sealed, bindingOf(stored)) : undefined;
}

const selectStored = prepared<Stored>(
  "open_model",
  `select id, cabinet_id as "cabinetId", name, provider, base_url as "baseUrl", model, sealed
   from models where cabinet_id = $1 and id = $2`,
);

/** One of a cabinet's models as it is today, with its key. */
export async function openConnection(cabinetId: string, id: string): Promise<Connection | undefined> {
  const [stored] = await selectStored(db(), [cabinetId, id]);
  if (!stored) return undefined;
  const { name, provider, baseUrl, model } = stored;
  return { name, provider, baseUrl, model, apiKey: keyOf(stored) };
}

/** A shorter key is a formality, such as the "ollama" that Ollama asks for, and scrubbing it would spoil answers. */
const SHORTEST_KEY = 8;

export function concealKey(apiKey: string | undefined, conceal: (secret: string) => void): void {
  if (apiKey && apiKey.length >= SHORTEST_KEY) conceal(apiKey);
}
