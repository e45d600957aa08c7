import { drawAgent, publishAgents } from "@/tests/support/agent-pipelines";
import { documentOf, draw, drawStart } from "@/tests/support/documents";
import { latch } from "@/tests/support/latch";
import { callHook } from "@/tests/support/rest";
import { startModel } from "@/tests/support/stand-ins/model";
import { residentMiB } from "../memory";
import type { Row, Stage } from "../scenario";

const CONVERSATIONS = 500;

/** A model that answers nobody until every conversation is waiting on it. */
export default async function conversations({ api, portico, defer }: Stage): Promise<Row[]> {
  const { released, release } = latch();
  const waiting = { at: 0, MiB: 0 };
  const model = await startModel(async ({ input }) => {
    if (model.asked.length === CONVERSATIONS) {
      Object.assign(waiting, { at: performance.now(), MiB: residentMiB(portico) });
      release();
    }
    await released;
    return input;
  });
  defer(() => model.close());

  const { id } = await api.post("/models", model.connection);
  const next = draw("respond", "respond", { body: "{{ exchange.said }}" });
  const agent = drawAgent("said", { model: id, input: "{{ input.body.customer }}" }, { next });
  const { url } = await publishAgents(
    api,
    documentOf(drawStart(agent, { reply: "sync", conversation: "input.body.customer" })),
  );

  const began = performance.now();
  const customers = Array.from({ length: CONVERSATIONS }, (_, index) => `Customer ${index}`);
  const replies = await Promise.all(customers.map((customer) => callHook(url, { customer })));
  const answered = replies.filter(({ body }, index) => body === customers[index]).length;
  if (answered < CONVERSATIONS)
    throw new Error(
      `${model.asked.length} conversations reached the model, and ${answered} got their own answer.`,
    );

  const figures = {
    "s until all wait": (waiting.at - began) / 1000,
    "s to answer all": (performance.now() - waiting.at) / 1000,
    "MiB while waiting": waiting.MiB,
  };
  return [{ name: `${CONVERSATIONS} conversations`, figures }];
}
