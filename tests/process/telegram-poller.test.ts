import { expect, onTestFinished, test } from "vitest";
import type { Value } from "@/server/expressions/value";
import { drawChannel, visitorAt } from "../support/customers";
import { createDatabase } from "../support/database";
import { documentOf, draw } from "../support/documents";
import { startPortico } from "../support/portico";
import { until } from "../support/runs";
import { startTelegram } from "../support/stand-ins/telegram";

test("of two processes one polls a bot, the other takes over when it is killed, and both show a chat's answers", async () => {
  const telegram = await startTelegram();
  const env = { ...(await createDatabase()), PORTICO_TELEGRAM_URL: telegram.url };
  const first = await startPortico(env);
  onTestFinished(() => first.stop());
  const bot = telegram.newBot();
  const receivers: Value = [
    { id: "chat", kind: "chat", config: {} },
    { id: "bot", kind: "telegram", config: { bot_token: bot.token } },
  ];
  const { api } = await first.createCabinet();
  const { url } = await api.publish(
    documentOf(draw("start", "start", { receivers }, { next: drawChannel("Got {{ input.text }}") })),
  );
  await until(() => bot.isPolled);

  const second = await startPortico(env);
  onTestFinished(async () => void (await Promise.all([second.stop(), telegram.close()])));
  const visitor = visitorAt(url);
  await visitor.send("a visit", { wait: false });
  const elsewhere = await fetch(
    `${url.replace(first.url, second.url)}/messages?conversation=${visitor.conversation}`,
    {
      headers: { accept: "text/event-stream" },
    },
  );
  let heard = "";
  for await (const piece of elsewhere.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    heard += piece;
    if (heard.includes("Got a visit")) break;
  }
  expect(heard).toContain("Got a visit");

  bot.queue(bot.update(1, "one"));
  await expect.poll(() => bot.texts(1)).toEqual(["Got one"]);
  await until(async () =>
    (await api.get("/runs")).items.every(({ status }: { status: string }) => status === "succeeded"),
  );
  await first.kill();
  bot.queue(bot.update(1, "two"));
  await until(() => bot.sent.length === 2);
  expect([bot.texts(1), bot.conflicts]).toEqual([["Got one", "Got two"], 0]);
});
