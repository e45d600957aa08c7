import type { LanguageModelV3Content } from "@ai-sdk/provider";
import { readJson } from "@/server/nodes/agent/find-json";
import type { Part, Question, Reply } from "@/server/nodes/agent/messages";
import { StepFailure } from "@/server/nodes/failure";
import type { World } from "@/server/nodes/ports";
import { plainJson } from "../plain-json";
import { callOptionsOf } from "./call-options";
import { concealKey, openConnection, type Connection } from "./connection";
import { drivers, languageModelOf } from "./drivers";
import { cutOff, modelFailure } from "./failures";
import { readStream } from "./read-stream";

type Reach = Pick<World, "fetch" | "signal" | "conceal">;

/** One call to one of a cabinet's models. With `onText` it streams. Whatever goes wrong is a StepFailure. */
export async function askModel(
  cabinetId: string,
  reach: Reach,
  question: Question,
  onText?: (text: string) => void,
): Promise<Reply> {
  const connection = await openConnection(cabinetId, question.model);
  if (!connection)
    throw new StepFailure(
      "missing_reference",
      "This agent's model was deleted. Choose another, and publish.",
    );
  return askConnection(connection, reach, question, onText);
}

export async function askConnection(
  connection: Connection,
  reach: Reach,
  question: Question,
  onText?: (text: string) => void,
): Promise<Reply> {
  const { apiKey, provider } = connection;
  concealKey(apiKey, reach.conceal);
  const model = await languageModelOf(connection, reach.fetch);
  const shape = question.shape && plainJson(question.shape);
  const common = callOptionsOf(question);
  const options = { ...common, ...drivers[provider].options?.({ ...question, shape }, common) };

  try {
    const generated = onText
      ? await readStream((await model.doStream(options)).stream, onText)
      : await model.doGenerate(options);
    if (!generated) throw cutOff(connection);
    const { content, finishReason, usage } = generated;
    const { unified: finish, raw } = finishReason;
    // A stream that just stops has no reason for it, and no count of tokens.
    if (finish === "error" || (onText && finish === "other" && !raw)) throw cutOff(connection);
    return {
      model: connection.model,
      parts: content.flatMap(partsOf),
      finish,
      usage: { inputTokens: usage.inputTokens.total ?? 0, outputTokens: usage.outputTokens.total ?? 0 },
    };
  } catch (error) {
    throw reach.signal.aborted ? reach.signal.reason : modelFailure(error, connection);
  }
}

function partsOf(content: LanguageModelV3Content): Part[] {
  const kept = content.providerMetadata ? { providerOptions: plainJson(content.providerMetadata) } : {};
  if (content.type === "tool-call") {
    const input = readJson(content.input.trim() || "{}") ?? content.input;
    return [{ type: "tool-call", id: content.toolCallId, tool: content.toolName, input, ...kept }];
  }
  if (content.type === "reasoning" || (content.type === "text" && content.text.trim() !== ""))
    return [{ type: content.type, text: content.text, ...kept }];
  return [];
}
