import { setTimeout as sleep } from "node:timers/promises";
import type { ValueObject } from "@/server/expressions/value";
import { publishAgents } from "@/tests/support/agent-pipelines";
import { documentOf, draw, drawStart, type Drawn } from "@/tests/support/documents";
import { callHook, type Json, type RestClient } from "@/tests/support/rest";
import { remoteFor, until } from "@/tests/support/runs";

export type Tree = Drawn | Drawn[];

/** It echoes the body. Under /fail it refuses, and under /slow it takes its time. */
export function echo() {
  return remoteFor(undefined, async ({ path, body }) => {
    if (path === "/slow") await sleep(150);
    return { status: path === "/fail" ? 400 : 200, body: body || {} };
  });
}

export async function send(api: RestClient, url: string, body: unknown): Promise<string> {
  const id = (await callHook(url, body)).headers.get("portico-run") ?? "";
  await until(async () => !["queued", "running"].includes((await api.get(`/runs/${id}`)).status));
  return id;
}

/** Publishes a tree, and runs it once for each body. */
export async function afterRuns(api: RestClient, tree: Tree, bodies: unknown[] = [{ n: 1 }]) {
  const { id, url } = await publishAgents(api, documentOf(drawStart(tree)));
  const runs: string[] = [];
  for (const body of bodies) runs.push(await send(api, url, body));
  const diff = (changed?: Tree, webhook?: ValueObject): Promise<Json> =>
    api.post(`/pipelines/${id}/behaviour-diff`, {
      document: changed && documentOf(drawStart(changed, webhook)),
    });
  return { api, id, url, runs, diff, says: async (changed?: Tree) => (await diff(changed)).summary };
}

export const SAME = "The one recent run behaves the same.";
export const differs = (how: string) => `The one recent run behaves differently; 1 ${how}.`;
export const filter = (when: string, next: Tree, id = "gate") => draw(id, "filter", { when }, { next });
