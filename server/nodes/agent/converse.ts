import type { Value } from "@/server/expressions/value";
import { StepFailure } from "../failure";
import type { AnswerForm } from "./answer-form";
import type { AgentContext } from "./fields";
import { textOf, toolCallsOf, type Message, type Reply, type ToolResult } from "./messages";
import { ModelCalls } from "./model-calls";
import type { Toolbox } from "./toolbox";

/** How often a wrong answer is asked for again. */
const CORRECTIONS = 2;

const LAST_ROUND = "You can call no more tools. Answer now, with what you have.";

interface Task {
  system: string;
  remembered: Message[];
  input: string;
  toolbox: Toolbox;
  form: AnswerForm;
}

/** What the model may still do. */
interface Allowance {
  rounds: number;
  corrections: number;
}

/** Asks the model, and calls its tools, until it answers rightly. `turn` is what is worth remembering. */
export async function converse(
  context: AgentContext,
  task: Task,
): Promise<{ value: Value; turn: Message[] }> {
  const { system, toolbox, form } = task;
  const calls = new ModelCalls(context, { system, tools: toolbox.specs, form });
  const left: Allowance = { rounds: context.config.tool_rounds, corrections: CORRECTIONS };
  const turn: Message[] = [{ role: "user", text: task.input }];
  let news = [...task.remembered, ...turn];

  for (let number = 1; ; number++) {
    const name = `turn-${number}`;
    const { parts, skipped } = await calls.ask(name, news, (reply) => requireUsable(reply, form, left));
    if (skipped) return { value: form.placeholder, turn };

    const toolCalls = toolCallsOf(parts);
    if (toolCalls.length > 0) {
      const results: ToolResult[] = [];
      for (const [index, call] of toolCalls.entries())
        results.push(await toolbox.call(`${name}/tool-${index + 1}`, call));
      news = [{ role: "tool", results }];
      turn.push({ role: "assistant", parts }, ...news);
      if (--left.rounds === 0) news.push({ role: "user", text: LAST_ROUND });
      continue;
    }

    const reading = form.read(textOf(parts));
    if ("value" in reading) return { value: reading.value, turn: [...turn, { role: "assistant", parts }] };
    left.corrections--;
    news = [{ role: "user", text: `${reading.fault} ${form.instruction ?? "Answer the message."}` }];
  }
}

/** Fails inside the model's call, and not after it, so that a resumed run asks again. */
function requireUsable({ parts, finish, usage }: Reply, form: AnswerForm, left: Allowance): void {
  const text = textOf(parts);
  const failure = (code: string, message: string) =>
    new StepFailure(code, message, { details: { body: text, usage } });

  if (finish === "content-filter")
    throw failure(
      "model_refused",
      "The provider's content filter stopped the answer. Reword the input or the mission.",
    );

  if (toolCallsOf(parts).length > 0) {
    if (left.rounds > 0) return;
    throw failure(
      "tool_limit",
      'The model kept calling tools, and gave no answer. Say in the mission when to stop, or raise "Rounds of tool calls".',
    );
  }

  const reading = form.read(text);
  // What is left of a choice that was cut off may spell another one.
  if (finish === "length" && (form.instruction || "fault" in reading))
    throw failure(
      "answer_too_long",
      'The answer was cut off at the limit of tokens. Raise "Longest answer", or ask for less.',
    );
  if ("fault" in reading && left.corrections === 0) {
    throw failure(
      "bad_answer",
      `The model was asked ${CORRECTIONS + 1} times, and gave no usable answer. ${reading.fault} Make the mission clearer, or choose a stronger model.`,
    );
  }
}
