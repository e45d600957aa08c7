import { nearest } from "@/server/expressions/wording";
import { blocking, warning, type Problem } from "../problem";
import { outputOf } from "../tree";
import { nameOf, quote } from "../wording";
import { nameById, type Rule } from "./rule";

/** Outputs that lack a child, links that lack an output, and nodes that no run gets to. */
export const linkProblems: Rule = (flow, context) => {
  const { node, outputs } = flow;
  const { tree } = context.analysis;
  const name = () => nameOf(context.contracts, node);
  const links = tree.linksFrom(node.id);
  const linked = new Set(links.map(outputOf));
  const problems: Problem[] = [];

  for (const output of outputs) {
    if (!output.required || linked.has(output.name)) continue;
    const orRemove = output.each ? `, or remove "${output.name}"` : "";
    problems.push(
      blocking("unconnected_output", {
        message: `The output "${output.name}" of ${name()} leads nowhere.`,
        fix: `Link a node to it${orRemove}.`,
      }),
    );
  }

  const names = outputs.map((output) => output.name);
  for (const link of links) {
    const output = outputOf(link);
    if (names.includes(output)) continue;
    const meant = nearest(output, names);
    const choices = meant ? `"${meant}"` : `one of ${names.join(", ")}`;
    problems.push(
      blocking("unconnected_output", {
        message: `${nameById(context, link.to)} would never run: it is linked to ${quote(output)}, an output that ${name()} doesn't have.`,
        fix: `Link it to ${choices}, or remove the link.`,
      }),
    );
  }

  if (flow.unhandled) {
    const { path, values } = flow.unhandled;
    const fallback = outputs.find((output) => output.fallback)?.name;
    problems.push(
      warning("unhandled_value", {
        message: `No route takes ${path} when it is ${values.map(quote).join(" or ")}.`,
        fix: `Add a route for that, or link a node to ${fallback}.`,
      }),
    );
  }

  if (!flow.reachable && tree.start) {
    const message = `${name()} isn't connected to Start, so it never runs.`;
    problems.push(warning("unreachable", { message, fix: "Link it into the tree, or delete it." }));
  }
  return problems;
};
