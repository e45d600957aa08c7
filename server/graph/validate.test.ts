import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { inferShape } from "@/server/expressions/shape";
import type { Value, ValueObject } from "@/server/expressions/value";
import { documentOf, draw, drawSet, drawStart, type Drawn, type Under } from "@/tests/support/documents";
import { sampleContracts as contracts } from "@/tests/support/sample-contracts";
import { MAX_NODES, type Link, type PipelineDocument } from "./document";
import { isBlocking } from "./problem";
import type { References } from "./references";
import { linkFault } from "./tree";
import { validate } from "./validate";

const cabinet: References = {
  pro: true,
  credential: [{ id: "c1", name: "CRM", kind: "bearer", origin: "https://example.com" }],
};
const problemsOf = (document: PipelineDocument, references = cabinet) =>
  validate(document, contracts, references);
const codesOf = (document: PipelineDocument, references = cabinet) =>
  problemsOf(document, references).map(({ severity, code, node, field }) =>
    [severity, code, node, field].filter(Boolean).join(" "),
  );

const url = "https://example.com/";
const under = (next: Drawn | Drawn[], webhook?: ValueObject) =>
  documentOf(drawStart(next, { reply: "sync", ...webhook }));
const reply = (body: Value = "ok", id = "reply") => draw(id, "respond", { body });
const refuse = () => draw("reply", "respond", { status: 403 });
const call = (config: ValueObject) => under(draw("call", "webhook_action", { url, ...config }));
const router = (when: string, children: Under) =>
  draw("router", "router", { routes: [{ name: "a", when }] }, children);
const parallel = (branches: Drawn[], done: Drawn[] = []) => draw("all", "parallel", {}, { branches, done });
const ask = (next: Drawn) => draw("ask", "oracle", { choices: ["yes", "no"] }, { next });
const setX = (id: string, next?: Drawn) => drawSet(id, { x: 1 }, next);
const linked = (document: PipelineDocument, ...links: Link[]) => ({
  ...document,
  links: [...document.links, ...links],
});
const withReceiver = (kind: string, config = {}) =>
  documentOf(draw("start", "start", { receivers: [{ id: "in", kind, config }] }));

const shape = {
  type: "object",
  properties: { total: { type: "number" }, coupon: { type: "string" } },
  required: ["total"],
};
const inferred = inferShape({
  order: Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`n${n}`, n])),
});
const hooks = ["async", "sync"].map((id) => ({ id, kind: "webhook", config: { reply: id } }));
const withHooks = (next: Drawn) => documentOf(draw("start", "start", { receivers: hooks }, { next }));
const chain = under(setX("a", setX("b")));
const approvals = (done: Drawn[]) =>
  under(
    parallel(
      ["a", "b"].map((id) =>
        draw(id, "approval", { question: "Well?" }, { approved: reply("ok", `${id}-yes`) }),
      ),
      done,
    ),
  );
const instructed = (instructions: string) =>
  under(
    draw(
      "who",
      "persona",
      {},
      { next: drawSet("s", { x: "Be kind" }, draw("ask", "oracle", { instructions })) },
    ),
  );

describe.each<[problem: string, faulty: PipelineDocument, nearMiss: PipelineDocument]>([
  ["error cycle start", linked(chain, { from: "b", to: "start" }), chain],
  ["error multiple_parents b", linked(chain, { from: "start", to: "b" }), under([setX("a"), setX("b")])],
  ["error start_count", documentOf(reply()), under([])],
  [
    "error unconnected_output router",
    under(router("true", { otherwise: reply() })),
    under(router("true", { a: reply() })),
  ],
  ["error unconnected_output all", under(parallel([], [reply()])), under(parallel([reply()]))],
  [
    "error unconnected_output loop",
    under(draw("loop", "foreach", { items: "[1]" }, { done: reply() })),
    under(draw("loop", "foreach", { items: "[1]" }, { body: reply() })),
  ],
  ["error unconfigured n", under(draw("n", "filter")), under(draw("n", "respond"))],
  ["error unconfigured start receivers", documentOf(draw("start", "start")), withReceiver("desk")],
  [
    "error unconfigured call token",
    call({ auth: "bearer" }),
    call({ auth: "bearer", token: { saved: true } }),
  ],
  [
    "error unconfigured call url",
    call({ auth: "bearer", token: { saved: true }, url: "https://example.com{{ input.body.path }}" }),
    call({ auth: "bearer", token: { saved: true }, url: "https://example.com/{{ input.body.path }}" }),
  ],
  [
    "error unconfigured call url",
    call({ url: "example.com/{{ 1 }}" }),
    call({ url: "{{ input.body.url }}" }),
  ],
  [
    "error unconfigured call url",
    call({ url: "https://exa mple.com" }),
    call({ url: "https://{{ input.body.host }}" }),
  ],
  ["error missing_reference call credential", call({ credential: "c2" }), call({ credential: "c1" })],
  ["error bad_expression reply body", under(reply({ a: ["{{ 1 + }}"] })), under(reply({ a: ["1 +"] }))],
  [
    "error bad_expression call body",
    call({ body: "{{ 1 + }}" }),
    call({ body_format: "json", method: "GET" }),
  ],
  [
    "error unknown_key reply body",
    under([setX("a"), reply("{{ exchange.x }}")]),
    under(setX("a", reply("{{ exchange.x }}"))),
  ],
  [
    "error unknown_key reply body",
    under(reply("{{ input.body.totl }}"), { shape }),
    under(reply("{{ input.body.totl }}")),
  ],
  [
    "error unknown_key start receivers.0.config.dedupe",
    under([], { dedupe: "input.time" }),
    under([], { dedupe: "input.body.id" }),
  ],
  [
    "error maybe_key reply body",
    under(router("true", { a: setX("a"), done: reply("{{ exchange.x }}") })),
    under(router("true", { a: setX("a"), done: reply("{{ has(exchange.x) ? exchange.x : 0 }}") })),
  ],
  [
    "error maybe_key reply body",
    under(router("has(input.body.total)", { a: reply("{{ input.body.coupon }}") }), { shape }),
    under(router("has(input.body.coupon)", { a: reply("{{ input.body.coupon }}") }), { shape }),
  ],
  [
    "error type_mismatch loop items",
    under(draw("loop", "foreach", { items: "input.time" }, { body: reply() })),
    under(draw("loop", "foreach", { items: "input.body" }, { body: reply() })),
  ],
  [
    "error type_mismatch n when",
    under(ask(draw("n", "filter", { when: "exchange.verdict == 'maybe'" }))),
    under(ask(draw("n", "filter", { when: "exchange.verdict == 'no'" }))),
  ],
  ["error type_mismatch ask instructions", instructed("exchange.x"), instructed("exchange.persona")],
  ["error type_mismatch ask instructions", instructed("input.body"), instructed("exchange.persona")],
  [
    "error key_conflict all",
    under(parallel([setX("a"), drawSet("b", { y: 1 }, setX("c"))])),
    under(setX("above", parallel([setX("a"), drawSet("b", { y: 1 })]))),
  ],
  ["error key_conflict reply body", approvals([reply("{{ exchange.approval.by }}")]), approvals([reply()])],
  ["error unknown_type n", under(draw("n", "teleport", {}, { away: reply() })), under(draw("n", "persona"))],
  ["error unknown_type start receivers.0.kind", withReceiver("pigeon"), withReceiver("desk")],
  ["warning unreachable reply", documentOf(drawStart([]), reply()), under(reply())],
  ["warning contract_drift call legacy", call({ legacy: 1 }), call({ retries: 1 })],
  [
    "warning unhandled_value router",
    under(ask(router("exchange.verdict == 'yes'", { a: reply() }))),
    under(ask(router("exchange.verdict == 'yes'", { a: reply(), otherwise: reply("no", "rest") }))),
  ],
  ["error unconfigured call url", call({ url: "https://<host>/{{ 1 }}" }), call({ url: `${url}?q=<b>` })],
  [
    "error unconfigured start receivers.0.config.hmac_secret",
    under([], { require_signature: true }),
    under([], { require_signature: true, hmac_secret: { saved: true } }),
  ],
  ["warning ignored_field call token", call({ token: { saved: true } }), call({ token: "" })],
  [
    "warning ignored_field call body",
    call({ method: "GET", body: { a: 1 } }),
    call({ method: "GET", body: {} }),
  ],
  ["warning unheard_answer reply", under(refuse(), { reply: "async" }), withHooks(refuse())],
  ["warning unheard_answer reply", under(refuse(), { reply: "async" }), under(reply(), { reply: "async" })],
  [
    "warning unheard_answer reply",
    withHooks(router("input.receiver == 'async'", { a: refuse(), otherwise: setX("a") })),
    withHooks(router("input.receiver == 'sync'", { a: refuse(), otherwise: setX("a") })),
  ],
  [
    "warning json_as_text call body",
    call({ body: '{"text": "{{ input.body }}"}' }),
    call({ body: { text: "{{ {'a': input.body} }}" } }),
  ],
  [
    "warning exposed_secret call url",
    call({ url: "https://hooks.slack.com/services/T0/B0/x" }),
    call({ url: "https://slack.com/api/chat.postMessage" }),
  ],
  [
    "warning strict_shape start receivers.0.config.shape",
    under(reply("{{ input.body.order.n1 }}"), { shape: inferred }),
    under(reply("{{ input.body.order }}"), { shape: inferred }),
  ],
])("%s (%#)", (problem, faulty, nearMiss) => {
  it("is found", () => expect(codesOf(faulty)).toEqual([problem]));
  it("isn't found in a near miss", () => expect(codesOf(nearMiss)).toEqual([]));
});

describe("validation", () => {
  it("asks for the plan only of a cabinet that lacks it", () => {
    const [node, receiver] = [under(draw("ask", "oracle")), withReceiver("hotline", { line: "1" })];
    expect(codesOf(node, { pro: false })).toEqual(["error plan_required ask"]);
    expect(codesOf(receiver, { pro: false })).toEqual(["error plan_required start receivers.0.kind"]);
    expect([...codesOf(node), ...codesOf(receiver), ...codesOf(chain, { pro: false })]).toEqual([]);
  });

  it("blocks a second Start and a cycle, even apart from the tree", () => {
    expect(codesOf(documentOf(drawStart([]), { ...drawStart([]), id: "other" }))).toContain(
      "error start_count other",
    );
    const loose = linked(documentOf(drawStart([]), setX("a", setX("b"))), { from: "b", to: "a" });
    expect(codesOf(loose)).toEqual(["error cycle b", "warning unreachable a", "warning unreachable b"]);
  });

  it("blocks a link from an output that the node doesn't have", () => {
    const document = under(draw("n", "filter", { when: "true" }, { els: reply() }));
    expect(codesOf(document)).toEqual(["error unconnected_output n", "warning unreachable reply"]);
    expect(problemsOf(document)[0]?.fix).toContain('"else"');
  });

  it("only warns of an unreachable node's problems", () => {
    expect(codesOf(documentOf(drawStart([]), reply("{{ exchange.x }}")))).toEqual([
      "warning unknown_key reply body",
      "warning unreachable reply",
    ]);
  });

  it("says what makes a field ignored, and how to use it", () => {
    expect(problemsOf(call({ token: { saved: true } }))[0]).toMatchObject({
      message: '"Token" is ignored while "Authentication" (`auth`) is "None, or a saved credential".',
      fix: 'Choose "Bearer token" or "Token in a header" there, or remove it.',
    });
  });

  it("names the receiver that doesn't give a key", () => {
    const receivers = [...hooks, { id: "desk", kind: "desk" }];
    const document = documentOf(draw("start", "start", { receivers }, { next: reply("{{ input.text }}") }));
    expect(problemsOf(document)).toMatchObject([
      { code: "maybe_key", message: "Start's Webhook receiver doesn't give `input.text`." },
    ]);
    expect(problemsOf(under(draw("n", "agent"))).at(-1)).toMatchObject({
      message: `Left empty, "Input" reads \`input.text\`, which Start's Webhook receiver doesn't give.`,
      fix: expect.stringContaining("input.body"),
    });
  });

  it("names the values that no route takes", () => {
    const [problem] = problemsOf(under(ask(router("exchange.verdict == 'yes'", { a: reply() }))));
    expect(problem?.message).toBe('No route takes exchange.verdict when it is "no".');
  });

  it("finds no fault of structure exactly where each link could have been drawn", () => {
    const id = fc.constantFrom("start", "a", "b", "c");
    const property = fc.property(fc.array(fc.record({ from: id, to: id }), { maxLength: 5 }), (links) => {
      const { nodes } = documentOf(drawStart([]), setX("a"), setX("b"), setX("c"));
      const drawable = links.every(
        (link, index) => !linkFault({ nodes, links: links.slice(0, index) }, link),
      );
      expect(!problemsOf({ nodes, links }).some(isBlocking)).toBe(drawable);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("walks the longest chain, in which each node reads a key and makes another", () => {
    let tail = reply("{{ exchange.k1 + exchange.nowhere }}");
    for (let index = MAX_NODES - 2; index > 0; index--) {
      tail = drawSet(
        `n${index}`,
        { [`k${index}`]: index === 1 ? 0 : `{{ exchange.k${index - 1} + 1 }}` },
        tail,
      );
    }
    expect(codesOf(under(tail))).toEqual(["error unknown_key reply body"]);
  });
});

describe("the fix for an unknown key", () => {
  const reader = reply("{{ exchange.x }}");
  const loop = (config: ValueObject, body: Drawn) =>
    draw("loop", "foreach", { items: "[1]", ...config }, { body, done: reader });

  it.each<[string, PipelineDocument]>([
    ["exchange.total", under(drawSet("a", { total: 1 }, reply("{{ exchange.totl }}")))],
    ['in the branch "a" of Router', under(router("true", { a: setX("a"), otherwise: reader }))],
    ["or under done", under(router("true", { a: setX("a"), otherwise: reader }))],
    ["collect the value", under(loop({}, setX("a")))],
    ["only under body", under(loop({ item: "exchange.x" }, reply("ok", "a")))],
    ["only later", under({ ...reader, under: { next: setX("a") } })],
    ["Link that node in", documentOf(drawStart(reader), setX("a"))],
    ["for the nodes that follow", under(drawSet("a", { x: 1, y: "{{ exchange.x }}" }))],
  ])("says %s", (words, document) => {
    expect(problemsOf(document)[0]).toMatchObject({
      code: "unknown_key",
      fix: expect.stringContaining(words),
    });
  });
});
