import { z } from "zod";
import type { Value } from "@/server/expressions/value";
import { settings } from "@/server/foundations/settings";
import { valueSchema } from "@/server/graph/document";
import { StepFailure } from "@/server/nodes/failure";
import { postJson } from "../post";

export const BAD_TOKEN = "bad_token";
export const REFUSED = "channel_refused";

const refusalSchema = z.object({
  description: z.string(),
  parameters: z.object({ retry_after: z.number().optional() }).optional(),
});
const resultSchema = z.object({ ok: z.literal(true), result: valueSchema });

/** The token is in the call's path, so no message here names a URL. */
export async function callTelegram(
  token: string,
  method: string,
  fields: object,
  signal: AbortSignal,
): Promise<Value> {
  // Anything else could change the path that is called.
  if (!/^\d+:[\w-]+$/.test(token)) throw badToken("This isn't a Telegram bot's token");

  const { status, body } = await postJson(
    new URL(`${settings().telegramUrl}/bot${token}/${method}`),
    fields,
    signal,
  );
  const answer = resultSchema.safeParse(body);
  if (answer.success) return answer.data.result;
  throw failureOf(status, refusalSchema.safeParse(body).data);
}

function badToken(reason: string): StepFailure {
  return new StepFailure(BAD_TOKEN, `${reason}. Get the token from @BotFather, and type it again on Start.`);
}

function failureOf(status: number, refusal: z.infer<typeof refusalSchema> | undefined): StepFailure {
  const details = { status };
  if (!refusal || status >= 500) {
    return new StepFailure("channel_down", `Telegram isn't answering properly (${status}).`, {
      retryable: true,
      details,
    });
  }
  const { description, parameters } = refusal;
  switch (status) {
    case 401:
    case 404:
      return badToken("Telegram doesn't accept the bot's token");
    case 403:
      return new StepFailure(
        "customer_unavailable",
        `Telegram won't let the bot write there (${description}). It can once the customer lets it in again.`,
        { details },
      );
    case 409:
      return new StepFailure(
        "bot_in_use",
        "Another program is taking this bot's messages. Stop it, or give this pipeline a bot of its own.",
        { retryable: true, details },
      );
    case 429:
      return new StepFailure("rate_limited", "Telegram says that the bot is sending too fast.", {
        retryable: true,
        retryAfterSeconds: parameters?.retry_after,
        details,
      });
    default:
      return new StepFailure(REFUSED, `Telegram refused the call (${description}).`, { details });
  }
}
