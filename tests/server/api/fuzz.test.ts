import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { stringifyJson } from "@/server/expressions/json";
import { useBackend } from "@/tests/support/backend";
import { publishablePipelines } from "@/tests/support/generated-pipelines";
import { hookDocument } from "@/tests/support/hooks";
import type { Json, Reply, RestClient } from "@/tests/support/rest";

const backend = useBackend();
const seeded = { seed: 10, numRuns: Number(process.env.TEST_FUZZ_RUNS ?? 80) };

let api: RestClient;
let exports: Json[];
let contracts: { items: Json[]; receivers: Json[] };

beforeAll(async () => {
  ({ api } = await backend.createCabinet());
  contracts = await api.get("/node-types");
  exports = [];
  for (const { id: template } of (await api.get("/templates")).items) {
    const { id } = await api.post("/pipelines", { name: template, template });
    exports.push(await api.get(`/pipelines/${id}/export`));
  }
});

const fragments = fc.constantFrom(
  ...[
    "{{",
    "}}",
    "{{ input.body }}",
    "input.body",
    "exchange.a",
    "has(",
    "raw(",
    ".map(x, ",
    "size(",
    "(",
    ")",
    "[",
    "]",
  ],
  ...[
    "{",
    "}",
    "'",
    '"',
    "\\",
    "?",
    ":",
    ".",
    ",",
    " + ",
    " == ",
    " in ",
    "!",
    "-",
    "1e999",
    "9223372036854775808",
    "0",
  ],
  ...[
    "null",
    "\u0000",
    "\ud800",
    "\n",
    "😀",
    "%",
    "https://example.com/",
    "* * * * *",
    "__proto__",
    "constructor",
    "start",
  ],
);
const text = fc.oneof(
  fragments,
  fc.array(fragments, { maxLength: 8 }).map((parts) => parts.join("")),
);
const names = fc.oneof(
  text,
  fc.constantFrom("type", "$ref", "properties", "items", "enum", "saved", "id", "kind"),
);
const { value } = fc.letrec<{ value: unknown }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    text,
    text,
    fc.constantFrom(null, true, 0, -1, 0.5, 1e308, 2 ** 31, 9007199254740993n, "x".repeat(10_000)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(names, tie("value"), { maxKeys: 3 }),
  ),
}));

function placesIn(holder: Json): [Json, string][] {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.keys(holder).flatMap((name): [Json, string][] => [[holder, name], ...placesIn(holder[name])]);
}

/** Real files get past the first check, so a change to one of them reaches the code behind it. */
function damaged(originals: fc.Arbitrary<Json>): fc.Arbitrary<Json> {
  const change = fc.tuple(fc.noBias(fc.nat()), fc.option(value, { nil: undefined }));
  return fc.tuple(originals, fc.array(change, { minLength: 1, maxLength: 2 })).map(([original, changes]) => {
    const copy = structuredClone(original);
    const places = placesIn(copy);
    for (const [pick, replacement] of changes) {
      const [holder, name] = places[pick % places.length] ?? [{}, ""];
      if (replacement === undefined && !Array.isArray(holder)) delete holder[name];
      else holder[name] = replacement ?? null;
    }
    return copy;
  });
}

function expectNoFault({ status, text }: Reply): void {
  expect(status, text).toBeLessThan(500);
}

/** Takes a pipeline as far as it goes. Gives whether it was saved. */
async function tryOut(created: Reply): Promise<boolean> {
  expectNoFault(created);
  if (created.status !== 200) return false;
  const path = `/pipelines/${created.body.id}`;
  // Paused, so that no schedule in it starts a real run.
  await api.put(`${path}/paused`, { paused: true });
  expectNoFault(await api.request("POST", `${path}/publish`, { message: "Fuzzed" }));
  expectNoFault(await api.request("POST", `${path}/test`, { payload: {}, mode: "simulation" }));
  expect((await api.request("GET", `${path}/export`)).status).toBe(200);
  await api.delete(path);
  return true;
}

async function fuzz<Input>(
  inputs: fc.Arbitrary<Input>,
  send: (input: Input) => Promise<Reply>,
): Promise<void> {
  const saved = new Set<boolean>();
  await fc.assert(
    fc.asyncProperty(inputs, async (input) => void saved.add(await tryOut(await send(input)))),
    { ...seeded, endOnFailure: true },
  );
  expect(saved, "some were saved, and some refused").toEqual(new Set([true, false]));
}

const create = (document: unknown) => api.request("POST", "/pipelines", { name: "Fuzzed", document });

test("a damaged document never gives a 500", () => fuzz(damaged(publishablePipelines()), create));

test("a damaged or cut import never gives a 500", () => {
  const cutAt = fc.option(fc.nat(2000), { nil: undefined, freq: 2 });
  return fuzz(fc.tuple(damaged(fc.constantFrom(...exports)), cutAt), ([file, length]) =>
    api.request("POST", "/pipelines/import", { text: stringifyJson(file).slice(0, length) }),
  );
});

test("no text in a template, a URL or a condition gives a 500", () => {
  const places: ((source: unknown) => [string, object])[] = [
    (body) => ["respond", { body }],
    (header) => ["respond", { headers: { "x-note": header } }],
    (when) => ["filter", { when }],
    (path) => ["webhook_action", { url: `https://example.com/${stringifyJson(path ?? null).slice(1, -1)}` }],
    (source) => [
      "set",
      { values: [{ key: "exchange.a", value: `{{ ${String(typeof source === "string" && source)} }}` }] },
    ],
  ];
  return fuzz(fc.tuple(fc.constantFrom(...places), value), ([place, source]) =>
    create(hookDocument({}, place(source))),
  );
});

test("no value in any field of any node or receiver gives a 500", () => {
  const configs = (contract: Json) =>
    fc.dictionary(fc.constantFrom("label", ...Object.keys(contract.fields)), value, { maxKeys: 2 });
  const nodes = contracts.items.map((contract) =>
    configs(contract).map((config) => hookDocument({}, [contract.type, config])),
  );
  const receivers = contracts.receivers.map((contract) =>
    configs(contract).map((config) => ({
      nodes: [
        { id: "start", type: "start", config: { receivers: [{ id: "in", kind: contract.kind, config }] } },
      ],
      links: [],
    })),
  );
  return fuzz(fc.oneof<fc.Arbitrary<unknown>[]>(...nodes, ...receivers), create);
});
