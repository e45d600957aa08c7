import { describeType, isAssignable } from "@/server/expressions/type-rules";
import { PROMPT } from "@/server/expressions/types";
import type { NodeFlow } from "../flow/visit";
import { callersOf, KEEP_PROMPTS, matchMirrors, type OwnMirror } from "../mirrors";
import { picksUp, portalAt, portsOf, sends, type Port, type Portal } from "../ports";
import { blocking, warning, type Problem } from "../problem";
import { outputOf } from "../tree";
import { siblingOf } from "../walk-fields";
import type { Context, Rule } from "./rule";

/** The ports that a run can get to, and their mirrors, both by name. */
interface Wiring {
  ports: Map<string, Port>;
  mirrors: Map<string, OwnMirror>;
}

const wirings = new WeakMap<Context, Wiring>();

function wiringOf(context: Context): Wiring {
  const known = wirings.get(context);
  if (known) return known;
  const nodes = [...context.analysis.flows.values()].filter((flow) => flow.reachable).map(({ node }) => node);
  const ports = portsOf(context.contracts, nodes);
  const wiring = {
    ports: new Map(ports.map((port) => [port.name, port])),
    mirrors: matchMirrors(ports, context.references.mirrors ?? []),
  };
  wirings.set(context, wiring);
  return wiring;
}

/** Whether each portal fits its port and its routes, and whether the ports still serve their callers. */
export const portalProblems: Rule = (flow, context) => [
  ...portalsOf(flow).flatMap((portal) => problemsOf(portal, flow, context)),
  ...(flow.node === context.analysis.tree.start ? removedPorts(context) : []),
];

function portalsOf(flow: NodeFlow | undefined): Portal[] {
  return flow?.reachable ? flow.fields.flatMap((placed) => portalAt(placed) ?? []) : [];
}

function problemsOf(portal: Portal, flow: NodeFlow, context: Context): Problem[] {
  if (portal.action === "reply") return hasMessage(flow, context) ? [] : [nothingToAnswer(portal)];

  const { ports, mirrors } = wiringOf(context);
  const port = ports.get(portal.port);
  const mirror = mirrors.get(portal.port);
  const takesAnswers = portal.action === "receive" && portal.dataType === "text" && port && sends(port);
  if (takesAnswers && port.dataType === "prompt") return [];
  if (port?.dataType !== portal.dataType) {
    const message = `The port "${portal.port}" carries ${portal.dataType} here, and ${port?.dataType} elsewhere on this canvas.`;
    const fix = "Give both the same data type, or rename one.";
    return [blocking("type_mismatch", { field: typeField(portal), message, fix })];
  }
  if (sends({ actions: [portal.action] }))
    return [...textAsPrompt(portal, flow), ...routeProblems(portal, mirror)];
  return [...retypedPort(portal, mirror, context), ...answersLeft(portal, port)];
}

function typeField({ placed }: Portal): string {
  return (siblingOf(placed, "data_type") ?? placed).path;
}

function hasMessage({ node }: NodeFlow, { analysis: { tree, flows } }: Context): boolean {
  for (let link = tree.parentLink(node.id); link; link = tree.parentLink(link.from)) {
    const actions = portalsOf(flows.get(link.from)).map(({ action }) => action);
    if (actions.includes("start") || (actions.includes("receive") && outputOf(link) === "each")) return true;
    if (link.from === tree.start?.id) break;
  }
  return false;
}

function nothingToAnswer({ placed }: Portal): Problem {
  return blocking("unknown_key", {
    field: siblingOf(placed, "action")?.path,
    message: "No message is in scope here, so there is nothing to reply to.",
    fix: 'Give Start a Portal receiver, or put this node under the "each" of a portal that receives.',
  });
}

function textAsPrompt({ dataType, placed }: Portal, { readings }: NodeFlow): Problem[] {
  const field = siblingOf(placed, "text")?.path;
  const reading = field === undefined ? undefined : readings.get(field);
  if (dataType !== "prompt" || !reading || reading.faults.length > 0 || isAssignable(reading.type, PROMPT))
    return [];
  const message = `This port carries a prompt, and the message is ${describeType(reading.type)}.`;
  const fix = "Send exactly the key that a Role node produces, or set the data type to text.";
  return [blocking("type_mismatch", { field, message, fix })];
}

function answersLeft(portal: Portal, port: Port | undefined): Problem[] {
  if (portal.action !== "receive" || portal.dataType !== "prompt" || !port || !sends(port)) return [];
  const message = `This canvas also sends through "${portal.port}", and this node doesn't pick up the answers: they are text, not prompts.`;
  const fix = "Set its data type to text to pick up the answers, and receive prompts at a port of their own.";
  return [warning("type_mismatch", { field: portal.placed.path, message, fix })];
}

function routeProblems(portal: Portal, mirror: OwnMirror | undefined): Problem[] {
  const ends = mirror?.leadsTo ?? [];
  const unfit = ends.find(({ dataType }) => dataType !== portal.dataType);
  if (unfit) {
    const message = `Its route leads to "${unfit.port}" of "${unfit.pipeline}", which carries ${unfit.dataType}.`;
    const fix = `Set the data type to ${unfit.dataType}, or remove that route on Routes.`;
    return [blocking("type_mismatch", { field: typeField(portal), message, fix })];
  }

  const exposing = portal.dataType === "prompt" ? ends.find(({ opensWider }) => opensWider) : undefined;
  if (exposing) {
    const message = `Its route leads to "${exposing.pipeline}", whose traces would show this closed canvas's prompts to others.`;
    return [blocking("type_mismatch", { field: typeField(portal), message, fix: KEEP_PROMPTS })];
  }

  const unrouted = (message: string, fix: string) => [
    warning("unrouted_port", { field: portal.placed.path, message, fix }),
  ];
  const [end, ...others] = ends;
  if (!end)
    return unrouted(
      `No route leaves the port "${portal.port}".`,
      "Open Routes, and draw one from its mirror.",
    );
  if (portal.action !== "ask") return [];
  if (others.length > 0) {
    const message = `A question needs exactly one route, and ${ends.length} leave the port "${portal.port}".`;
    return unrouted(message, "Remove the others on Routes, or ask through a port of its own.");
  }
  if (end.wakes) return [];
  if (end.draftWakes) {
    return unrouted(
      `The Portal receiver of "${end.pipeline}" isn't published, so nothing answers yet.`,
      `Open "${end.pipeline}", and publish it.`,
    );
  }
  return unrouted(
    `No message wakes "${end.pipeline}", so the answer has to wait for its next run.`,
    `Give its Start a Portal receiver for "${end.port}", and publish it.`,
  );
}

function retypedPort(portal: Portal, mirror: OwnMirror | undefined, context: Context): Problem[] {
  const { pipelineId } = context.references;
  const caller = mirror && callersOf(mirror, pipelineId).find(({ dataType }) => dataType !== portal.dataType);
  if (!caller) return [];
  return [
    blocking("breaks_caller", {
      field: typeField(portal),
      message: `"${caller.pipeline}" is published, and sends ${caller.dataType} to the port "${portal.port}".`,
      fix: `Set the data type back to ${caller.dataType}, or first remove that route on Routes.`,
    }),
  ];
}

function removedPorts(context: Context): Problem[] {
  const { pipelineId, mirrors: own = [] } = context.references;
  const called = own.filter((mirror) => callersOf(mirror, pipelineId).length > 0);
  if (called.length === 0) return [];

  const { ports, mirrors } = wiringOf(context);
  const kept = new Set([...ports.values()].filter(picksUp).map(({ name }) => mirrors.get(name)));
  return called
    .filter((mirror) => !kept.has(mirror))
    .map((mirror) =>
      blocking("breaks_caller", {
        message: `"${callersOf(mirror, pipelineId)[0]?.pipeline}" is published, and sends to the port "${mirror.live?.name}", where nothing would pick its messages up.`,
        fix: "Put the portal back, or first remove that route on Routes.",
      }),
    );
}
