import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { callHook } from "@/tests/support/rest";
import { heldRemote } from "@/tests/support/runs";
import { countRuns, startRuns, untilRuns } from "../runs";
import type { Row, Stage } from "../scenario";

const FLOOD = 11_000;

/** Another cabinet's run, while one has over 10,000 queued: first stuck behind slow calls, then draining at full speed. */
export default async function fairness(stage: Stage): Promise<Row[]> {
  const remote = await heldRemote(stage.defer);
  const call = (path: string) =>
    draw("call", "webhook_action", { url: remote.url + path, timeout_seconds: 600 });
  const flood = await stage.api.publish(documentOf(drawStart(call("/held"))));
  const other = await stage.portico.createCabinet();
  const answer = draw("answer", "respond", { body: "served" });
  // In a conversation, so that it goes through the queue too.
  const webhook = { reply: "sync", conversation: "'one'" };
  const { url } = await other.api.publish(documentOf(drawStart([call("/quick"), answer], webhook)));

  async function timeOther(name: string): Promise<Row> {
    const queued = await countRuns(stage, flood.id, "queued");
    const times: number[] = [];
    for (let round = 0; round < 5; round++) {
      const began = performance.now();
      const { text } = await callHook(url);
      if (text !== "served") throw new Error(`The other cabinet got ${text}.`);
      times.push(performance.now() - began);
    }
    return { name, figures: { queued, "other cabinet's slowest ms": Math.max(...times) } };
  }

  await startRuns(flood.url, FLOOD);
  const stuck = await timeOther("queue stuck");
  const began = performance.now();
  remote.release();
  const draining = await timeOther("queue draining");
  await untilRuns(stage, flood.id, "succeeded", FLOOD);
  return [
    stuck,
    draining,
    { name: "through the queue", figures: { "runs/s": (1000 * FLOOD) / (performance.now() - began) } },
  ];
}
