import fc from "fast-check";
import { contracts } from "@/server/contracts";
import type { ValueObject } from "@/server/expressions/value";
import type { PipelineDocument } from "@/server/graph/document";
import { isBlocking } from "@/server/graph/problem";
import { validate } from "@/server/graph/validate";
import { mapFields } from "@/server/graph/walk-fields";
import { documentOf, draw, drawStart, type Drawn, type Under } from "./documents";

/** So few that nodes keep shadowing and missing each other's keys. */
const KEYS = ["exchange.a", "exchange.b", "exchange.c"];

const shape: ValueObject = {
  type: "object",
  required: ["count", "flag", "kind", "name", "items", "nickname"],
  properties: {
    count: { type: "number" },
    flag: { type: "boolean" },
    kind: { enum: ["red", "green", "blue"] },
    name: { type: "string" },
    nickname: { type: ["string", "null"] },
    bonus: { type: "number" },
    items: { type: "array", items: { type: "number" } },
  },
};

/** Bodies that fit the generated pipelines' webhook. */
export const payloads: fc.Arbitrary<ValueObject> = fc.record(
  {
    count: fc.integer({ min: 0, max: 3 }),
    flag: fc.boolean(),
    kind: fc.constantFrom("red", "green", "blue"),
    name: fc.constantFrom("", "x"),
    nickname: fc.constantFrom("y", null),
    bonus: fc.nat(3),
    items: fc.array(fc.nat(3), { maxLength: 3 }),
  },
  { requiredKeys: ["count", "flag", "kind", "name", "nickname", "items"], noNullPrototype: true },
);

/** In these, `$` stands for one of the keys. The last of each list is right wherever it stands. */
const SOURCES = {
  value: [
    ...["$", "$", "$ + 1", "$ * 2", "$ + '!'", "!$", "size($)", "[$]", "{'n': $}", "$.n", "$.n + 1"],
    ...["has($) ? $ : 0", "default($, 0) + 1", "$.map(v, v + 1)", "input.body.bonus + 1"],
    ...["input.body.nickname + '!'", "input.body.nickname", "input.body.kind", "input.body.items"],
    ...["'text'", "true", "null", "input.body.count"],
  ],
  condition: [
    ...["$", "$ > 1", "$ == 'red'", "$ != 'red'", "has($)", "!has($)", "has($) && $ > 0", "$ != null"],
    ...["has(input.body.bonus)", "input.body.nickname != null", "input.body.count > 1"],
    ...["input.body.kind == 'red'", "input.body.kind != 'red'", "input.body.kind in ['green', 'blue']"],
    "input.body.flag",
  ],
  list: ["$", "$", "[$, $]", "['x', 'y']", "input.body.items"],
};

type Sort = keyof typeof SOURCES;
const SORTS: Record<string, Sort> = { when: "condition", until: "condition", items: "list" };

/** A stream of choices. fast-check shrinks it towards the first option of each. */
class Choices {
  private next = 0;
  constructor(private readonly numbers: number[]) {}

  of<Option>(options: readonly Option[]): Option {
    const option = options[(this.numbers[this.next++] ?? 0) % options.length];
    if (option === undefined) throw new Error("There is nothing to choose from.");
    return option;
  }

  key(): string {
    return this.of(KEYS);
  }

  source(sort: Sort): string {
    const key = this.key();
    return this.of(SOURCES[sort]).replaceAll("$", key);
  }

  template(): string {
    return `{{ ${this.source("value")} }}`;
  }
}

export interface Options {
  /** With this, there are HTTP calls too. Each posts `{node, value}` to `<url>/<node id>`. */
  url?: string;
}

/**
 * Pipelines of every flow node behind one sync webhook. Expressions are picked blindly, and those that the
 * validator refuses are picked again a few times, so many of these lie just inside what it allows. Some are
 * still refused, and a run of one that isn't may still fail at a loop's limit or in a call.
 */
export function pipelines(options: Options = {}): fc.Arbitrary<PipelineDocument> {
  return fc.array(fc.noBias(fc.nat(9999)), { minLength: 600, maxLength: 600 }).map((numbers) => {
    const choose = new Choices(numbers);
    let document = documentOf(drawStart(grow(choose, options), { reply: "sync", shape }));
    for (const last of [false, false, false, false, true]) document = mend(document, choose, last);
    return document;
  });
}

export function publishablePipelines(options: Options = {}): fc.Arbitrary<PipelineDocument> {
  return pipelines(options).filter((document) => blockersOf(document).length === 0);
}

export function blockersOf(document: PipelineDocument) {
  return validate(document, contracts(), { pro: true }).filter(isBlocking);
}

function grow(choose: Choices, { url }: Options): Drawn {
  let count = 0;
  const types = ["set", "set", "set", "filter", "router", "router", "foreach", "repeat", "parallel"];
  if (url) types.push("webhook_action", "webhook_action", "webhook_action");

  function node(depth: number): Drawn {
    const id = `n${++count}`;
    const type = depth > 0 && count < 25 ? choose.of(types) : choose.of(["set", "set", "respond"]);
    const children = (...counts: number[]) =>
      Array.from({ length: depth > 0 ? choose.of(counts) : 0 }, () => node(depth - 1));
    const [config, under] = partsOf(type, id, children);
    return draw(id, type, config, under);
  }

  function partsOf(
    type: string,
    id: string,
    children: (...counts: number[]) => Drawn[],
  ): [ValueObject, Under] {
    const some = () => children(1, 1, 1, 2);
    const any = () => children(0, 1, 1);
    const loop = () => ({
      output: choose.key(),
      ...choose.of<ValueObject>([{}, { collect: choose.source("value") }]),
    });
    switch (type) {
      case "set":
        return [
          { values: [{ key: choose.key(), value: choose.template() }] },
          { next: children(0, 1, 1, 2) },
        ];
      case "filter":
        return [{ when: choose.source("condition") }, { next: some(), else: any() }];
      case "router": {
        const routes = ["one", "two"].map((name) => ({ name, when: choose.source("condition") }));
        return [{ routes }, { one: some(), two: some(), otherwise: any(), done: some() }];
      }
      case "foreach": {
        const config = { items: choose.source("list"), item: choose.key(), concurrency: choose.of([1, 3]) };
        return [
          { ...config, ...loop() },
          { body: some(), done: any() },
        ];
      }
      case "repeat": {
        const state = choose.key();
        const counted = { initial: 0, advance: `${state} + 1`, until: `${state} == 2` };
        const free = {
          initial: choose.template(),
          advance: choose.source("value"),
          until: choose.source("condition"),
        };
        return [
          { state, max: 3, ...choose.of([counted, free]), ...loop() },
          { body: some(), done: any() },
        ];
      }
      case "parallel":
        return [{}, { branches: children(1, 2, 2), done: some() }];
      case "webhook_action": {
        const body = { node: id, value: choose.template() };
        return [
          { url: `${url}/${id}`, body, output: choose.key(), retries: 0 },
          { next: any(), error: children(0, 0, 1) },
        ];
      }
      default:
        return [{ body: choose.template() }, {}];
    }
  }
  return node(4);
}

/** Picks again each expression that the validator refuses; the last time, one that is always right. */
function mend(document: PipelineDocument, choose: Choices, last: boolean): PipelineDocument {
  const refused = new Set(blockersOf(document).map(({ node, field }) => `${node} ${field}`));
  const nodes = document.nodes.map((node) =>
    mapFields(contracts(), node, ({ name, path, field, value }) => {
      if (!refused.has(`${node.id} ${path}`)) return value;
      const sort = SORTS[name] ?? "value";
      const source = last ? SOURCES[sort].at(-1) : choose.source(sort);
      if (field.kind !== "template") return source;
      return node.type === "webhook_action" ? { node: node.id, value: `{{ ${source} }}` } : `{{ ${source} }}`;
    }),
  );
  return { ...document, nodes };
}
