import fc from "fast-check";
import { expect, test } from "vitest";
import { db } from "@/db/client";
import { host } from "@/server/runtime/host";
import { useBackend } from "@/tests/support/backend";
import {
  drawAsk,
  drawChoice,
  drawPortal,
  drawReceive,
  drawReply,
  drawSend,
  portalsOf,
  type Portals,
} from "@/tests/support/portals";
import type { Json } from "@/tests/support/rest";
import { drawRespond } from "@/tests/support/runs";

const backend = useBackend();

/** What should be true of one message. */
interface Letter {
  text: string;
  kind: "send" | "ask" | "answer";
  customer: string;
  fate: string;
  /** The run that still waits for its answer. */
  asker?: string;
}

type Helper = "queue" | "slot";

interface Model {
  routed: Set<Helper>;
  mailboxes: Record<Helper | "bot", Letter[]>;
  sent: number;
}

interface Real {
  portals: Portals;
  canvases: Record<Helper | "bot", Awaited<ReturnType<Portals["bot"]>>>;
  routes: Map<Helper, string>;
}

const waitingIn = (mailbox: Letter[]) => mailbox.filter(({ fate }) => fate === "waiting");

function command(
  name: string,
  run: (model: Model, real: Real) => Promise<void>,
): fc.AsyncCommand<Model, Real> {
  return { check: () => true, run, toString: () => name };
}

/** Its asker, if it has one, ends now with exactly this. */
async function settle({ portals }: Real, letter: Letter, output: string | { code: string }): Promise<void> {
  if (letter.asker)
    expect({ output: (await portals.reaches(letter.asker, "succeeded")).output }).toMatchObject({ output });
  letter.asker = undefined;
}

function send(kind: "send" | "ask", customer: string) {
  return command(`${kind} as "${customer}"`, async (model, real) => {
    const text = `message ${++model.sent}`;
    const run = await real.canvases.bot.start({ do: kind, text, customer });
    const letter: Letter = { text, kind, customer, fate: "waiting", asker: kind === "ask" ? run : undefined };
    if (kind === "ask" && model.routed.size !== 1) return settle(real, letter, { code: "unrouted_port" });

    await real.portals.reaches(run, kind === "ask" ? "waiting" : "succeeded");
    for (const helper of model.routed) {
      const inSlot = helper === "slot" ? waitingIn(model.mailboxes.slot) : [];
      for (const older of inSlot.filter((each) => each.customer === customer)) {
        older.fate = "superseded";
        await settle(real, older, { code: "superseded" });
      }
      model.mailboxes[helper].push({ ...letter });
    }
  });
}

function receive(helper: Helper, how: "reply" | "ignore" | "fail") {
  return command(`${helper} receives, to ${how}`, async (model, real) => {
    const run = await real.canvases[helper].start({ do: how });
    const { steps } = await real.portals.reaches(run, how === "fail" ? "failed" : "succeeded");
    const taken = waitingIn(model.mailboxes[helper]);
    const texts = steps.find(({ node }: Json) => node === `to_${how}`).produced["exchange.texts"];
    expect(texts).toEqual(taken.map(({ text }) => text));

    for (const letter of taken) {
      const answer = `re: ${letter.text}`;
      if (how === "reply" && !letter.asker)
        model.mailboxes.bot.push({
          text: answer,
          kind: "answer",
          customer: letter.customer,
          fate: "waiting",
        });
      letter.fate = {
        reply: "answered",
        fail: "failed",
        ignore: letter.kind === "ask" ? "unanswered" : "delivered",
      }[how];
      await settle(
        real,
        letter,
        { reply: answer, ignore: { code: "no_reply" }, fail: { code: "missing_key" } }[how],
      );
    }
  });
}

function look(customer: string) {
  return command(`look as "${customer}"`, async (model, real) => {
    const own = waitingIn(model.mailboxes.bot).filter((letter) => letter.customer === customer);
    expect(await real.canvases.bot.call({ do: "look", customer })).toEqual(own.map(({ text }) => text));
    for (const letter of own) letter.fate = "delivered";
  });
}

const timeOut = command("the oldest question times out", async ({ mailboxes }, real) => {
  const letter = [...mailboxes.queue, ...mailboxes.slot].find(({ asker }) => asker);
  if (!letter) return;
  await db().$client.query("update waitpoints set due_at = now() - interval '1 s' where run_id = $1", [
    letter.asker,
  ]);
  host().timers.expect(Date.now());
  await settle(real, letter, { code: "timeout" });
});

function toggleRoute(helper: Helper) {
  return command(`toggle the route to ${helper}`, async ({ routed }, { portals, canvases, routes }) => {
    if (routed.delete(helper)) return void (await portals.api.delete(`/routes/${routes.get(helper)}`));
    routes.set(helper, await portals.connect(canvases.bot, canvases[helper]));
    routed.add(helper);
  });
}

async function setUp(portals: Portals): Promise<Real> {
  const helper = (multiple: boolean) => {
    const taking = (how: string, under: object) =>
      drawPortal("receive", { multiple, output: "exchange.texts" }, { ...under }, `to_${how}`);
    return portals.bot(
      drawChoice({
        reply: taking("reply", { each: drawReply("re: {{ exchange.message.text }}") }),
        ignore: taking("ignore", {}),
        fail: taking("fail", { next: drawRespond("{{ input.body.absent }}") }),
      }),
    );
  };
  const bot = await portals.bot(drawChoice({ send: drawSend(), ask: drawAsk(), look: drawReceive() }));
  return {
    portals,
    canvases: { bot, queue: await helper(true), slot: await helper(false) },
    routes: new Map(),
  };
}

const customers = fc.constantFrom("first", "second", "");
const helpers = fc.constantFrom<Helper>("queue", "slot");
const commands = fc.oneof(
  {
    weight: 7,
    arbitrary: fc.tuple(fc.constantFrom("send", "ask", "ask"), customers).map((args) => send(...args)),
  },
  {
    weight: 4,
    arbitrary: fc
      .tuple(helpers, fc.constantFrom("reply", "reply", "ignore", "fail"))
      .map((args) => receive(...args)),
  },
  { weight: 2, arbitrary: customers.map(look) },
  { weight: 1, arbitrary: fc.constant(timeOut) },
  { weight: 1, arbitrary: helpers.map(toggleRoute) },
);

test("every message is accounted for, whatever is sent, received, replaced, answered, timed out or rerouted", async () => {
  const portals = portalsOf((await backend.createCabinet()).api);
  const fatesMet = new Set<string>();
  const property = fc.asyncProperty(
    helpers,
    fc.array(commands, { minLength: 25, maxLength: 30 }),
    async (first, steps) => {
      const real = await setUp(portals);
      const model: Model = { routed: new Set(), mailboxes: { bot: [], queue: [], slot: [] }, sent: 0 };
      await fc.asyncModelRun(() => ({ model, real }), [toggleRoute(first), ...steps]);

      for (const name of ["bot", "queue", "slot"] as const) {
        const expected = model.mailboxes[name];
        expect(await portals.messages(real.canvases[name])).toMatchObject(
          expected.map(({ text, kind, fate }) => ({ text, kind, fate })),
        );
        expect((await portals.mirror(real.canvases[name])).waiting).toBe(waitingIn(expected).length);
        for (const { fate, asker } of expected) {
          fatesMet.add(fate);
          if (asker) expect((await portals.read(asker)).status).toBe("waiting");
        }
      }
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 8, endOnFailure: true });
  expect([...fatesMet].sort()).toEqual([
    "answered",
    "delivered",
    "failed",
    "superseded",
    "unanswered",
    "waiting",
  ]);
}, 120_000);
