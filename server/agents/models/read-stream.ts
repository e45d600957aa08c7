import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3Reasoning,
  LanguageModelV3StreamPart,
  LanguageModelV3Text,
} from "@ai-sdk/provider";

type Written = LanguageModelV3Text | LanguageModelV3Reasoning;

export type Generated = Pick<LanguageModelV3GenerateResult, "content" | "finishReason" | "usage">;

/** Gathers a stream into what the same call gives unstreamed. Nothing, if it ends before the answer does. */
export async function readStream(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  onText: (text: string) => void,
): Promise<Generated | undefined> {
  const content: LanguageModelV3Content[] = [];
  const open = new Map<string, Written>();
  let generated: Generated | undefined;

  for await (const event of stream) {
    switch (event.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const type = event.type.startsWith("text") ? "text" : "reasoning";
        const known = event.type.endsWith("start") ? undefined : open.get(type + event.id);
        const part: Written = known ?? { type, text: "" };
        if (!known) {
          open.set(type + event.id, part);
          content.push(part);
        }
        part.providerMetadata = event.providerMetadata ?? part.providerMetadata;
        if ("delta" in event) part.text += event.delta;
        if (event.type === "text-delta") onText(event.delta);
        break;
      }
      case "tool-call":
        content.push(event);
        break;
      case "error":
        if (content.length > 0) return undefined;
        throw event.error;
      case "finish":
        generated = { content, finishReason: event.finishReason, usage: event.usage };
    }
  }
  return generated;
}
