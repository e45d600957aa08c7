import { randomUUID } from "node:crypto";
import { type RestClient, restClient } from "./rest";

export interface Owner {
  email: string;
  password: string;
  plan: "free" | "pro";
}

export interface TestCabinet extends Owner {
  id: string;
  apiKey: string;
  api: RestClient;
}

export function newOwner(given: Partial<Owner> = {}): Owner {
  return {
    email: `owner-${randomUUID().slice(0, 8)}@example.com`,
    password: randomUUID(),
    plan: "pro",
    ...given,
  };
}

export function testCabinet(
  url: string,
  owner: Owner,
  made: { cabinet: string; apiKey: string },
): TestCabinet {
  return { ...owner, id: made.cabinet, apiKey: made.apiKey, api: restClient(url, made.apiKey) };
}
