import { documentOf, draw, drawSet, drawStart } from "@/tests/support/documents";
import { callHook } from "@/tests/support/rest";
import { startRemote } from "@/tests/support/stand-ins/remote";
import type { Scenario } from "../scenario";

const RUNS = 500;
const ROUNDS = 7;

/** Every run takes 50 steps: Start, an HTTP call, 46 sums, a router and an answer. */
function documentWith(url: string, threshold: number) {
  const routes = [{ name: "large", when: `exchange.n > ${threshold}` }];
  const answer = (id: string) => draw(id, "respond", { body: { [id]: "{{ exchange.n }}" } });
  let chain = draw("size", "router", { routes }, { large: answer("large"), otherwise: answer("small") });
  for (let index = 45; index >= 0; index--) {
    const earlier = index === 0 ? "exchange.call.body.n" : "exchange.n";
    chain = drawSet(`add-${index}`, { n: `{{ ${earlier} + 1 }}` }, chain);
  }
  const call = draw(
    "call",
    "webhook_action",
    { url, body: "{{ input.body }}", output: "exchange.call" },
    { next: chain },
  );
  return documentOf(drawStart(call, { reply: "sync" }));
}

const scenario: Scenario = async ({ api, defer }) => {
  const remote = await startRemote(({ body }) => ({ body }));
  defer(() => remote.close());
  const { id, url } = await api.publish(documentWith(remote.url, 300));
  for (let n = 0; n < RUNS; n++) await callHook(url, { n });
  await api.saveDraft(id, documentWith(remote.url, 250));

  const times: number[] = [];
  while (times.length < ROUNDS) {
    const began = performance.now();
    const { same, different, summary } = await api.post(`/pipelines/${id}/behaviour-diff`, { limit: RUNS });
    times.push(performance.now() - began);
    if (same !== RUNS - 50 || different !== 50) throw new Error(summary);
  }
  const median = times.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2];
  return [
    { name: "behaviour diff of 500 runs", figures: { "first ms": times[0] ?? 0, "median ms": median ?? 0 } },
  ];
};

export default scenario;
