import { expect } from "vitest";
import { metaError } from "@/tests/support/stand-ins/messenger";
import { telegramError } from "@/tests/support/stand-ins/telegram";
import { chain, start } from "../../support/chains";
import type { Json } from "../../support/rest";
import { until } from "../../support/runs";
import { BOT_MARKER, MARKER } from "./marker";
import type { Scene } from "./steps";

export async function useChannels({ rest, telegram, messenger }: Scene): Promise<void> {
  const bot = telegram.newBot(BOT_MARKER);
  const page = messenger.newPage({ page_access_token: MARKER, app_secret: MARKER, verify_token: MARKER });
  const quoting = telegramError(400, `Bad Request: /bot${BOT_MARKER}`);
  bot.intercept = (method) => method === "sendMessage" && quoting;
  page.intercept = (query) => metaError(100, `Bad request: ${query} ${MARKER}`);

  const document = chain(
    start(
      { id: "page", kind: "messenger", config: page.config },
      { id: "bot", kind: "telegram", config: { bot_token: BOT_MARKER } },
    ),
    { id: "say", type: "channel", config: { text: "Hello" } },
  );
  const { id } = await rest("POST", "/pipelines", { name: "Channels", document });
  const [{ url }] = (await rest("POST", `/pipelines/${id}/publish`, { message: "Planted" })).receivers;
  expect((await page.shakeHands(url)).status).toBe(200);
  await page.post(url, [[page.message("1", "Hi")]]);
  bot.queue(bot.update(1, "Hi"));

  const failed = async (): Promise<Json[]> =>
    (await rest("GET", `/pipelines/${id}/runs?status=failed`)).items;
  await until(async () => (await failed()).length === 2);
  for (const { error } of await failed()) expect(error.message).toContain("[secret]");

  bot.intercept = () => quoting;
  bot.queue({ update_id: 9999 });
  await until(async () => (await rest("GET", `/pipelines/${id}/bots`)).items[0].detail?.includes("[secret]"));

  const twin = await rest("POST", "/pipelines", { name: "Same bot", document });
  await rest("POST", `/pipelines/${twin.id}/publish`, { message: "Refused" }, 422);
}
