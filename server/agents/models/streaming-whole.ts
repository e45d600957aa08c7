import { z } from "zod";

const completionSchema = z.looseObject({
  choices: z.array(
    z.looseObject({ message: z.looseObject({ tool_calls: z.array(z.looseObject({})).nullish() }) }),
  ),
});

/** Some compatible servers answer whole when they are asked to stream. This makes that a stream of one chunk. */
export function streamingWhole(send: typeof fetch): typeof fetch {
  return async (input, init) => {
    const response = await send(input, init);
    const isWhole = response.ok && response.headers.get("content-type")?.includes("application/json");
    if (!isWhole || typeof init?.body !== "string" || !init.body.includes('"stream":true')) return response;

    const completion = completionSchema.parse(await response.json());
    const choices = completion.choices.map(({ message, ...choice }) => ({
      finish_reason: "stop",
      ...choice,
      delta: { ...message, tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) },
    }));
    return new Response(`data: ${JSON.stringify({ ...completion, choices })}\n\n`);
  };
}
