import { Client } from "undici";
import { callHook } from "@/tests/support/rest";
import { signInAt } from "@/tests/support/session";
import type { Row, Stage } from "../scenario";
import { pipelineOf } from "./editor";

/** The JavaScript that a page needs before it works: the scripts that its HTML names, as they are sent. */
export default async function download({ portico, defer }: Stage): Promise<Row[]> {
  const cabinet = await portico.createCabinet();
  const { cookie } = await signInAt(portico.url, cabinet);
  const { id, url } = await cabinet.api.publish(pipelineOf(20));
  const { run } = (await callHook(url, { kind: "route0", n: 1 })).body;
  // Unlike fetch, it leaves a body compressed.
  const client = new Client(portico.url);
  defer(() => client.close());

  async function get(path: string, headers: Record<string, string>): Promise<Buffer> {
    const { statusCode, body } = await client.request({ method: "GET", path, headers });
    if (statusCode !== 200) throw new Error(`${path} answered ${statusCode}.`);
    return Buffer.from(await body.arrayBuffer());
  }

  const pages = { pipelines: "/pipelines", editor: `/pipelines/${id}`, runs: "/runs", trace: `/runs/${run}` };
  const rows: Row[] = [];
  for (const [name, path] of Object.entries(pages)) {
    const html = String(await get(path, { cookie }));
    const tags = [...html.matchAll(/<script src="([^"]+)"(?![^>]*noModule)/g)];
    const scripts = new Set(tags.flatMap(([, source]) => source ?? []));
    if (scripts.size === 0) throw new Error(`${path} names no script.`);
    let bytes = 0;
    for (const script of scripts) bytes += (await get(script, { "accept-encoding": "gzip" })).length;
    rows.push({ name: `${name} page`, figures: { scripts: scripts.size, "KB compressed": bytes / 1000 } });
  }
  return rows;
}
