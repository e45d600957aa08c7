import { kinds } from "../webhook";

interface Node {
  name: string;
  type: string;
  typeVersion: number;
  parameters: object;
}

export interface Workflow {
  name: string;
  nodes: object[];
  connections: object;
}

function node(name: string, type: string, typeVersion: number, parameters: object): Node {
  return { name, type: `n8n-nodes-base.${type}`, typeVersion, parameters };
}

/** It answers with its last node's item, which costs n8n less than a node that responds. */
function webhook(path: string, responseMode = "lastNode"): Node {
  return node("start", "webhook", 2, { httpMethod: "POST", path, responseMode, options: {} });
}

function set(name: string, values: Record<string, [type: string, value: string]>): Node {
  const assignments = Object.entries(values).map(([name, [type, value]]) => ({
    id: name,
    name,
    type,
    value,
  }));
  return node(name, "set", 3.4, { assignments: { assignments }, options: {} });
}

function adds(name: string, source: string): Node {
  return set(name, { n: ["number", `={{ ${source} + 1 }}`] });
}

function switchOn(names: string[]): Node {
  const values = names.map((kind) => ({
    conditions: {
      options: { caseSensitive: true, typeValidation: "strict", version: 2 },
      combinator: "and",
      conditions: [
        {
          leftValue: "={{ $json.body.kind }}",
          rightValue: kind,
          operator: { type: "string", operation: "equals" },
        },
      ],
    },
  }));
  return node("router", "switch", 3.2, { rules: { values }, options: {} });
}

/** `outputs` gives the node at each output of a node, by name; any other node leads to the next in its line. */
function workflow(name: string, lines: Node[][], outputs: Record<string, string[]> = {}): Workflow {
  const inLine = lines.flatMap((line) =>
    line.slice(1).map((next, index) => [line[index]?.name, [next.name]]),
  );
  const targets: Record<string, string[]> = { ...Object.fromEntries(inLine), ...outputs };
  const main = (names: string[]) => ({ main: names.map((to) => [{ node: to, type: "main", index: 0 }]) });
  return {
    name,
    nodes: lines.flatMap((line, row) =>
      line.map((each, column) => ({
        ...each,
        id: each.name,
        position: [(column + Math.sign(row) * 2) * 240, row * 160],
      })),
    ),
    connections: Object.fromEntries(Object.entries(targets).map(([from, names]) => [from, main(names)])),
  };
}

function previous(index: number): string {
  return index === 0 ? "$json.body.n" : "$json.n";
}

export const route = workflow(
  "route",
  [
    [webhook("route"), switchOn(kinds)],
    ...kinds.map((kind) => [set(kind, { route: ["string", kind], n: ["number", "={{ $json.body.n }}"] })]),
  ],
  { router: kinds },
);

export const chain50 = workflow("chain50", [
  [webhook("chain50"), ...Array.from({ length: 50 }, (_, index) => adds(`add${index}`, previous(index)))],
]);

export function calls3(name: string, url: string, responseMode?: string): Workflow {
  const calls = [0, 1, 2].map((index) =>
    node(`call${index}`, "httpRequest", 4.2, {
      method: "POST",
      url,
      sendBody: true,
      bodyParameters: { parameters: [{ name: "n", value: `={{ ${previous(index)} }}` }] },
      options: {},
    }),
  );
  return workflow(name, [[webhook(name, responseMode), ...calls]]);
}

export const loop200 = workflow(
  "loop200",
  [
    [
      webhook("loop200"),
      node("items", "splitOut", 1, {
        fieldToSplitOut: "body.items",
        include: "selectedOtherFields",
        fieldsToInclude: "body.n",
        options: { destinationFieldName: "item" },
      }),
      node("loop", "splitInBatches", 3, { batchSize: 1, options: {} }),
      node("collect", "aggregate", 1, {
        fieldsToAggregate: { fieldToAggregate: [{ fieldToAggregate: "results" }] },
        options: {},
      }),
    ],
    [set("add", { results: ["number", "={{ $json.item + $json['body.n'] }}"] })],
  ],
  { loop: ["collect", "add"], add: ["loop"] },
);

export const addsOne = workflow("adds-one", [
  [node("start", "executeWorkflowTrigger", 1.1, { inputSource: "passthrough" }), adds("add", "$json.body.n")],
]);

export function helper(name: string, id: string): Workflow {
  const workflowId = { __rl: true, mode: "id", value: id };
  return workflow(name, [[webhook(name), node("call", "executeWorkflow", 1.1, { workflowId, options: {} })]]);
}

/** A router with a line of Set nodes at each route, as the editor's scenario draws. */
export function large(size: number, lineLength: number): Workflow {
  const sets = Array.from({ length: size - 2 }, (_, index) =>
    adds(`n${index}`, previous(index % lineLength)),
  );
  const lines = Array.from({ length: Math.ceil(sets.length / lineLength) }, (_, line) =>
    sets.slice(line * lineLength, (line + 1) * lineLength),
  );
  const firsts = lines.map((line) => line[0]?.name ?? "");
  return workflow("large", [[webhook("large"), switchOn(firsts)], ...lines], { router: firsts });
}
