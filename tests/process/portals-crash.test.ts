import { describe, expect, onTestFinished, test } from "vitest";
import { queryAt } from "../support/database-url";
import { startFleet } from "../support/fleet";
import { inngestProgram } from "../support/inngest";
import { latch } from "../support/latch";
import { drawPortal, drawReply, portalsOf } from "../support/portals";
import { callHook } from "../support/rest";
import { drawCall, remoteFor, until } from "../support/runs";

const CONVERSATIONS = 200;
const PATIENTLY = { timeout: 200_000, interval: 10 };
const numbers = Array.from({ length: CONVERSATIONS }, (_, n) => n);

describe.for(["embedded", "inngest"] as const)("on the %s engine", (engine) => {
  test.skipIf(engine === "inngest" && !inngestProgram)(
    "three bots share one helper through a kill -9, and each of 200 conversations gets its own answer, once",
    { timeout: 420_000 },
    async () => {
      const fleet = await startFleet(engine);
      onTestFinished(() => fleet.stop());
      const portals = portalsOf((await fleet.createCabinet()).api);

      // A few prices are held, so the kill surely finds some questions unanswered, and the rest at any stage.
      const { released, release } = latch();
      const prices = await remoteFor(onTestFinished, async ({ body }) => {
        if (Number(body.text) % 20 === 0) await released;
        return { body: { price: Number(body.text) * 2 } };
      });
      const customers = await remoteFor(onTestFinished);

      const reply = drawReply("{{ exchange.price.body.price }} for {{ input.conversation }}");
      const lookUp = { body: { text: "{{ input.text }}" }, timeout_seconds: 400 };
      const calculator = await portals.helper(drawCall("price", prices.url, lookUp, { next: reply }));
      const tell = drawCall("tell", customers.url, {
        body: { n: "{{ input.body.n }}", answer: "{{ exchange.answer }}" },
      });
      const ask = drawPortal(
        "ask",
        { text: "{{ input.body.n }}", output: "exchange.answer" },
        { next: tell },
      );
      const bots = [await portals.bot(ask), await portals.bot(ask), await portals.bot(ask)];
      for (const bot of bots) await portals.connect(bot, calculator);

      // The bots' customers have the same names. Like a real sender, each repeats a call that got no answer.
      const botOf = (n: number) => bots[n % 3]!;
      const customerOf = (n: number) => `customer-${Math.floor(n / 3)}`;
      const accepted = numbers.map((n) =>
        until(() =>
          callHook(botOf(n).url, { n, customer: customerOf(n) }, { "idempotency-key": `${n}` }).then(
            ({ status }) => status === 202,
            () => false,
          ),
        ),
      );
      await expect.poll(() => prices.requests.length, PATIENTLY).toBeGreaterThan(CONVERSATIONS / 2);
      await fleet.members[0]!.kill();
      const count = async (rows: string) =>
        (await queryAt(fleet.databaseUrl, `select count(*)::int from ${rows}`))[0]?.count;
      expect(await count("messages where status = 'answered'")).toBeLessThan(CONVERSATIONS);
      release();
      await Promise.all(accepted);

      const succeeded = () => count("runs where status = 'succeeded'");
      await expect.poll(succeeded, { ...PATIENTLY, interval: 250 }).toBe(2 * CONVERSATIONS);
      expect(await count("runs")).toBe(2 * CONVERSATIONS);
      expect((await portals.messages(calculator)).map(({ fate }) => fate)).toEqual(
        numbers.map(() => "answered"),
      );
      expect(await count("messages")).toBe(CONVERSATIONS);

      // A call that was in flight at the kill is made again under its key, and is still the one call.
      const told = new Map(customers.requests.map(({ headers, body }) => [headers["idempotency-key"], body]));
      expect([...told.values()].toSorted((a, b) => a.n - b.n)).toEqual(
        numbers.map((n) => ({ n, answer: `${2 * n} for ${botOf(n).id}/hook/${customerOf(n)}` })),
      );
    },
  );
});
