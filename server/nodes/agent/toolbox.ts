import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import { compileShape } from "@/server/shapes/compile";
import { StepFailure } from "../failure";
import type { AgentContext } from "./fields";
import type { ToolCall, ToolResult, ToolSpec } from "./messages";
import type { Tool } from "./tools/define";
import { offerTools } from "./tools/registry";

const MOST_CALLS = 100;

/** In characters. A result goes into every later prompt of the step, and into memory. */
const LONGEST_RESULT = 40_000;

export interface Toolbox {
  specs: ToolSpec[];
  /** A call that fails has a result too, which tells the model why. */
  call(name: string, call: ToolCall): Promise<ToolResult>;
}

export async function openToolbox(context: AgentContext): Promise<Toolbox> {
  const tools = new Map<string, Tool>();
  for (const config of context.config.tools ?? []) {
    for (const tool of await offerTools(config, context)) tools.set(freeName(tool.name, tools), tool);
  }

  let count = 0;
  async function perform(name: string, { tool: called, input }: ToolCall): Promise<Value> {
    const tool = tools.get(called);
    if (!tool)
      throw refusal(
        `There is no tool "${called}". The tools are: ${[...tools.keys()].join(", ") || "none"}.`,
      );
    if (++count > MOST_CALLS) throw refusal(`One answer may take at most ${MOST_CALLS} tool calls.`);
    if (!isObject(input)) throw refusal("The arguments aren't a JSON object.");
    const misfit = tool.checksItself ? undefined : compileShape(tool.parameters)(input, "arguments");
    if (misfit) throw refusal(misfit);
    return tool.call(input, `${name}/${called}`);
  }

  return {
    specs: [...tools].map(([name, { description, parameters }]) => ({ name, description, parameters })),
    async call(name, call) {
      const { id, tool } = call;
      try {
        return { id, tool, output: withinLimit(await perform(name, call)) };
      } catch (error) {
        if (!(error instanceof StepFailure)) throw error;
        const output = withinLimit({ error: error.message, ...error.options.details });
        return { id, tool, output, failed: true };
      }
    },
  };
}

function refusal(message: string): StepFailure {
  return new StepFailure("bad_tool_call", message);
}

/** A name that every provider takes, and that no other tool has. */
function freeName(wanted: string, taken: Map<string, Tool>): string {
  const plain = wanted.replace(/[^\w-]+/g, "_").slice(0, 56);
  const base = /^[a-z]/i.test(plain) ? plain : `tool${plain}`;
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}_${number}`;
  return name;
}

function withinLimit(output: Value): Value {
  const text = typeof output === "string" ? output : stringifyJson(output);
  if (text.length <= LONGEST_RESULT) return output;
  return `${text.slice(0, LONGEST_RESULT).toWellFormed()}\n(Cut off: the whole result has ${text.length} characters.)`;
}
