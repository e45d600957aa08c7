import { ANY, NUMBER, TEXT, type ValueType } from "@/server/expressions/types";
import type { ConfigOf } from "@/server/graph/config";
import type { Fields, KeySpec, NodeContract, OutputSpec } from "@/server/graph/contract";
import { field, fixedKey } from "@/server/graph/field";
import type { NodeContext, Outcome } from "./context";

interface Attempts {
  timeoutSeconds: number;
  retries: number;
  /** The longest timeout that a builder may set; an hour unless given. */
  maxTimeoutSeconds?: number;
}

interface Definition<Declared extends Fields> extends Omit<
  NodeContract,
  "fields" | "outputs" | "produces" | "effect"
> {
  fields: Declared;
  /** An output is an `exit` unless it says otherwise. */
  outputs: Record<string, Partial<Omit<OutputSpec, "name">>>;
  produces?: KeySpec[];
  /** The node reaches outside the run. It gets `timeout_seconds`, `retries` and `error`, with these defaults. */
  effect?: Attempts;
  run(context: NodeContext<ConfigOf<Declared> & { timeout_seconds?: number }>): Outcome | Promise<Outcome>;
}

export interface NodeType {
  contract: NodeContract;
  run(context: NodeContext<never>): Outcome | Promise<Outcome>;
}

export const ERROR_KEY = "exchange.error";

const errorType: ValueType = {
  kind: "object",
  fields: {
    code: { type: TEXT },
    message: { type: TEXT },
    node: { type: TEXT },
    status: { type: NUMBER, optional: true },
    body: { type: ANY, optional: true },
  },
};

export function defineNode<const Declared extends Fields>(definition: Definition<Declared>): NodeType {
  const { run, fields, outputs, produces = [], effect, ...described } = definition;
  const contract: NodeContract = {
    ...described,
    fields,
    outputs: Object.entries(outputs).map(([name, output]) => ({ name, kind: "exit", ...output })),
    produces,
    effect: effect !== undefined,
  };
  return { contract: effect ? withAttempts(contract, effect) : contract, run };
}

function withAttempts(contract: NodeContract, defaults: Attempts): NodeContract {
  return {
    ...contract,
    fields: {
      ...contract.fields,
      timeout_seconds: field.number({
        label: "Timeout",
        help: "How long each attempt may take.",
        unit: "seconds",
        min: 0.01,
        max: defaults.maxTimeoutSeconds ?? 3600,
        default: defaults.timeoutSeconds,
        advanced: true,
      }),
      retries: field.number({
        label: "Retries",
        help: "Further attempts after a failure that may pass, with a growing pause between them.",
        integer: true,
        min: 0,
        max: 10,
        default: defaults.retries,
        advanced: true,
      }),
    },
    outputs: [...contract.outputs, { name: "error", kind: "exit", catches: true }],
    produces: [...contract.produces, fixedKey(ERROR_KEY, errorType, { outputs: ["error"] })],
  };
}
