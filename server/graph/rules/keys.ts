import { possibleEntries, RECEIVER_KEY } from "../flow/entry-keys";
import type { Reading } from "../flow/read-field";
import type { NodeFlow } from "../flow/visit";
import { blocking, type Fault, type Problem } from "../problem";
import { outputOf } from "../tree";
import type { PlacedField } from "../walk-fields";
import { nameById, type Context, type Rule } from "./rule";

/** What is wrong with the keys that a node reads, and with those that its branches produce. */
export const keyProblems: Rule = (flow, context) => {
  const problems = flow.conflicts.map(({ key, producers: [first, second] }) =>
    blocking("key_conflict", {
      message: `Two branches produce ${key}: ${nameById(context, first)} and ${nameById(context, second)}.`,
      fix: "Give the key another name in one of them.",
    }),
  );
  const faulty = [...flow.readings.values()].filter(
    ({ faults, contested }) => faults.length + contested.length > 0,
  );
  return [...problems, ...faulty.flatMap((reading) => readingProblems(flow, reading, context))];
};

function readingProblems(
  flow: NodeFlow,
  { placed, faults, contested }: Reading,
  context: Context,
): Problem[] {
  const field = placed.path;
  const scope = context.analysis.keysAt(flow.node.id, field);
  const problems = new Map<string, Problem>();

  for (const { code, message, fix, key } of faults) {
    const absent = code === "unknown_key" && key !== undefined && !scope.get(key);
    const elsewhere = absent ? whereProduced(flow, key, context) : undefined;
    const ungiven =
      key !== undefined && (absent || code === "maybe_key")
        ? notGiven(flow, placed, key, context)
        : undefined;
    // A template may make the same mistake many times.
    problems.set(message, blocking(code, { field, message, fix: elsewhere ?? fix, ...ungiven }));
  }

  for (const key of contested) {
    const message = `Several branches of ${nameById(context, scope.get(key)?.contestedAt ?? "")} produce ${key}.`;
    const fix = "In each branch, copy it to a key of its own, and read those.";
    problems.set(message, blocking("key_conflict", { field, message, fix }));
  }
  return [...problems.values()];
}

/** A key that some kind of receiver gives, and one of Start's doesn't. */
function notGiven(
  flow: NodeFlow,
  { field, value }: PlacedField,
  key: string,
  { contracts, analysis }: Context,
): Fault | undefined {
  const entries = possibleEntries(analysis.entries, flow.scope);
  const lacking = entries.filter(({ bindings }) => !bindings.has(key));
  const isGivenByAny = contracts.receivers.some(({ produces }) =>
    produces.some((spec) => spec.kind === "fixed_key" && spec.key === key),
  );
  if (!lacking[0] || !isGivenByAny) return undefined;

  const lack = `Start's ${lacking[0].contract.title} receiver doesn't give`;
  const message =
    value === undefined
      ? `Left empty, "${field.label}" reads \`${key}\`, which ${lack}.`
      : `${lack} \`${key}\`.`;
  if (lacking.length < entries.length) {
    return { message, fix: `Remove that receiver if it isn't needed, or read \`default(${key}, …)\`.` };
  }
  const [given = RECEIVER_KEY] = lacking[0].bindings.keys();
  return { message, fix: `Use a key that it gives, such as \`${given}\`, or change the receiver.` };
}

/** Where the key is, if some node has it, and how to get at it from here. */
function whereProduced(reader: NodeFlow, key: string, context: Context): string | undefined {
  const producer = context.analysis.producerOf(key);
  if (!producer) return undefined;
  const name = nameById(context, producer.node.id);
  const under = producer.produced.find((each) => each.key === key)?.spec.outputs?.join(" or ");
  if (producer === reader) {
    return `This node produces it, for the nodes ${under ? `under ${under}` : "that follow"}. Read it in one of those.`;
  }
  if (!producer.reachable && reader.reachable)
    return `${name} produces it. Link that node in above this one.`;

  const [own, path] = [reader, producer].map(({ node }) =>
    context.allowance.search(() => pathUp(node.id, context)),
  );
  if (!own || !path) return `${name} produces it. Move this node below that one.`;
  const above = new Set(own);
  if (above.has(producer.node.id)) {
    return `${name} produces it only ${under ? `under ${under}` : "when it succeeds"}. Move this node there.`;
  }

  const fork = path.findIndex((id) => above.has(id));
  const link = context.analysis.tree.parentLink(path[fork - 1] ?? "");
  const flow = link && context.analysis.flows.get(link.from);
  if (!link || !flow) return `${name} produces it. Link this node in below that one.`;

  const output = flow.outputs.find((each) => each.name === outputOf(link));
  const branch = `${name} produces it, in the branch "${outputOf(link)}" of ${nameById(context, link.from)}.`;
  if (output?.kind === "body")
    return `${branch} A loop's keys end with each turn: collect the value, and read the list.`;
  if (flow === reader) return `${name} produces it, but only later. Move this node below that one.`;
  const done = output?.kind === "done" ? undefined : flow.outputs.find((each) => each.kind === "done");
  return `${branch} Move this node below that one${done ? `, or under ${done.name}, where the branches meet` : ""}.`;
}

/** The node's id, and then its ancestors', nearest first. */
function pathUp(id: string, { analysis }: Context): string[] {
  // A Set's iteration reaches the members that are added during it, and ends on a cycle.
  const path = new Set([id]);
  for (const each of path) path.add(analysis.tree.parentLink(each)?.from ?? each);
  return [...path];
}
