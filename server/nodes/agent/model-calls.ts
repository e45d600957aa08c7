import { createHash } from "node:crypto";
import { stringifyJson } from "@/server/expressions/json";
import type { Effect } from "../context";
import { StepFailure } from "../failure";
import type { AnswerForm } from "./answer-form";
import type { AgentContext } from "./fields";
import type { Message, Question, Reply, ToolSpec } from "./messages";

/** A step's first call shows its whole prompt. A later one shows what is new, after a digest of the rest. */
export type ModelRequest = Question | { model: string; after: string; messages: Message[] };

export type ModelResult = Reply & { skipped?: true };

const skipped: ModelResult = {
  model: "",
  parts: [],
  finish: "stop",
  usage: { inputTokens: 0, outputTokens: 0 },
  skipped: true,
};

/** One step's calls to its model, each of which goes on from the one before. */
export class ModelCalls {
  private readonly question: Question;
  private readonly digest = createHash("sha256");
  private readonly streams: boolean;
  private fallback: string | undefined;

  constructor(
    private readonly context: AgentContext,
    { system, tools, form }: { system: string; tools: ToolSpec[]; form: AnswerForm },
  ) {
    const { model, fallback, shape, temperature, max_tokens: maxTokens } = context.config;
    this.question = { model, system, messages: [], tools, shape, temperature, maxTokens };
    this.streams = form.instruction === undefined;
    this.fallback = fallback;
  }

  /** `check` may fail the call. Once the fallback has taken over, it stays for the rest of the step. */
  async ask(name: string, news: Message[], check: (reply: Reply) => void): Promise<ModelResult> {
    const isFirst = this.question.messages.length === 0;
    const after = this.digest.copy().digest("hex").slice(0, 32);
    this.question.messages = [...this.question.messages, ...news];
    const { model } = this.question;
    const request = isFirst ? { ...this.question } : { model, after, messages: news };

    const result = await this.call(name, request, check);
    this.digest.update(stringifyJson([request, result.parts]));
    // Providers refuse a message that is empty, or only thinks.
    if (result.parts.some(({ type }) => type !== "reasoning"))
      this.question.messages = [...this.question.messages, { role: "assistant", parts: result.parts }];
    return result;
  }

  private async call(
    name: string,
    request: ModelRequest,
    check: (reply: Reply) => void,
  ): Promise<ModelResult> {
    const { fallback, question } = this;
    const effect: Effect<ModelResult> = {
      name,
      reach: "model",
      request,
      placeholder: skipped,
      perform: async (world) => {
        const reply = await world.askModel(question, this.streams ? world.progress : undefined);
        check(reply);
        return reply;
      },
    };
    if (!fallback) return this.context.effect(effect);

    try {
      return await this.context.effect({ ...effect, retries: 0 });
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      question.model = fallback;
      this.fallback = undefined;
      return this.call(`${name}/fallback`, { ...request, model: fallback }, check);
    }
  }
}
