import { isObject } from "@/server/expressions/value";
import { nearest, shorten } from "@/server/expressions/wording";
import type { NodeFlow } from "../flow/visit";
import { fixedOriginOf } from "../origin";
import { isProChoice } from "../pro-parts";
import { blocking, warning, type Problem } from "../problem";
import { holdsSecret } from "../secret-marker";
import { receiverContractOf, siblingOf, valueOf, type PlacedField } from "../walk-fields";
import { nameOf, quote } from "../wording";
import { checkConfig, isRequired, needsSetup } from "../write-check";
import type { Context, Rule } from "./rule";

/** Whether the node is of a type that can run here, and has all that its contract asks for. */
export const setupProblems: Rule = (flow, context) => {
  const { node, contract } = flow;
  const { contracts } = context;
  if (!contract) {
    const meant = nearest(
      node.type,
      contracts.nodes.map(({ type }) => type),
    );
    const fix = meant
      ? `Did you mean "${meant}"? If not, remove it.`
      : "Remove it, or put another node in its place.";
    return [
      blocking("unknown_type", { message: `This edition has no node of type ${quote(node.type)}.`, fix }),
    ];
  }

  const problems = contract.pro ? planProblems(context, contract.title) : [];
  const receivers = flow.fields.find(({ field }) => field.kind === "receivers");
  if (receivers && !(Array.isArray(receivers.value) && receivers.value.length > 0)) {
    const message = "Start has no receiver, so nothing can start a run.";
    const fix = "Open Start, and add a receiver.";
    return [...problems, blocking("unconfigured", { field: receivers.path, message, fix })];
  }
  if (needsSetup(contract, node)) {
    const message = `${nameOf(contracts, node)} needs setup.`;
    return [...problems, blocking("unconfigured", { message, fix: "Open it, and fill in its fields." })];
  }

  if (receivers) problems.push(...receiverProblems(receivers, context));
  const reported = new Set(problems.map((problem) => problem.field));
  return [
    ...problems,
    ...flow.fields
      .filter(isProChoice)
      .flatMap(({ value, path }) => planProblems(context, quote(value ?? null), path)),
    ...flow.fields.flatMap(urlProblems),
    ...flow.fields.flatMap(secretProblems),
    ...driftProblems(flow, context).filter((problem) => !reported.has(problem.field)),
  ];
};

function planProblems({ references }: Context, title: string, field?: string): Problem[] {
  if (references.pro) return [];
  const fix = "Upgrade the cabinet to PRO, or remove it.";
  return [
    blocking("plan_required", { ...(field && { field }), message: `${title} needs the PRO plan.`, fix }),
  ];
}

function receiverProblems({ value, path }: PlacedField, context: Context): Problem[] {
  return (Array.isArray(value) ? value : []).flatMap((entry, index) => {
    const kind = isObject(entry) ? entry.kind : undefined;
    const field = `${path}.${index}.kind`;
    const contract = receiverContractOf(context.contracts, kind);
    if (contract) return contract.pro ? planProblems(context, `The ${contract.title} receiver`, field) : [];
    const message = `This edition has no receiver of kind ${quote(kind ?? null)}.`;
    return blocking("unknown_type", {
      field,
      message,
      fix: "Remove it, or put another receiver in its place.",
    });
  });
}

/** As templates and manuals mark what the reader must supply: `https://<your-shop>/orders`. */
const BLANK_IN_HOST = /^https?:\/\/[^/?#<{]*(<[^>]*>)/i;

/** A URL that no values of its expressions could make whole. */
function urlProblems({ field, value, path, applies }: PlacedField): Problem[] {
  if (field.kind !== "template" || field.placement !== "url" || !applies || typeof value !== "string")
    return [];
  const url = value.trim();
  const blank = BLANK_IN_HOST.exec(url)?.[1];
  if (blank) {
    const message = `"${field.label}" still has a blank: ${shorten(blank)}.`;
    return [blocking("unconfigured", { field: path, message, fix: "Write the real host in its place." })];
  }
  const whole = url.includes("://") && (url.includes("{{") || URL.canParse(url));
  if (whole || url.startsWith("{{")) return [];
  const fix = "Write it in full, such as https://example.com/path.";
  return [blocking("unconfigured", { field: path, message: `"${field.label}" isn't a web address.`, fix })];
}

function secretProblems(placed: PlacedField): Problem[] {
  const { field } = placed;
  if (field.kind !== "secret" || !placed.applies) return [];
  const saved = holdsSecret(placed.value);
  if (!saved && !isRequired(placed)) return [];

  const destination = field.boundTo === undefined ? undefined : siblingOf(placed, field.boundTo);
  const url = destination?.field.kind === "template" ? valueOf(destination) : undefined;
  if (destination && typeof url === "string" && fixedOriginOf(url) === undefined) {
    return [
      blocking("unconfigured", {
        field: destination.path,
        message: `"${field.label}" is sent to one origin only, and "${destination.field.label}" doesn't fix one.`,
        fix: "Write out the scheme and the host, and put expressions after them: https://api.example.com/{{ … }}.",
      }),
    ];
  }
  if (saved) return [];
  const fix = destination
    ? `Type it in. A secret is dropped when "${destination.field.label}" leads elsewhere.`
    : "Type it in.";
  return [
    blocking("unconfigured", { field: placed.path, message: `The secret "${field.label}" is empty.`, fix }),
  ];
}

function driftProblems({ node }: NodeFlow, { contracts }: Context): Problem[] {
  return checkConfig(contracts, node).map(({ field, message, fix }) =>
    warning("contract_drift", { field, message: `This config no longer fits its contract: ${message}`, fix }),
  );
}
