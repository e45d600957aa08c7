import { expect, onTestFinished, test } from "vitest";
import { connectModel, ended, publishAgent } from "../support/agents";
import { createDatabase } from "../support/database";
import { startPortico } from "../support/portico";
import { heldRemote } from "../support/runs";

test("killed between two tool calls, a run pays again for no model call, and remembers its turn once", async () => {
  const portico = await startPortico(await createDatabase());
  onTestFinished(() => portico.stop());
  const { api } = await portico.createCabinet();
  const remote = await heldRemote();
  const model = await connectModel(api, ({ input, results }) => {
    const name = input === "Book it" && ["reserve", "pay"][results.length];
    return name ? { calls: [{ name, input: {} }] } : "Booked";
  });
  const tools = [
    { kind: "http", name: "reserve", method: "POST", url: `${remote.url}/reserve` },
    { kind: "http", name: "pay", method: "POST", url: `${remote.url}/held` },
  ];
  const agent = await publishAgent(api, { model: model.id, tools });

  const id = await agent.start("Book it", "ann");
  await remote.got("/held");
  await portico.kill();
  remote.release();
  await portico.restart();

  expect((await ended(api, id)).output).toBe("Booked");
  expect(model.asked.map(({ results }) => results.length)).toEqual([0, 1, 2]);
  expect(remote.paths()).toEqual(["/reserve", "/held", "/held"]);
  const [, before, after] = remote.requests.map(({ headers }) => headers["idempotency-key"]);
  expect(after).toBe(before);

  await agent.ask("Thanks", "ann");
  const said = model.asked.at(-1)?.messages.filter(({ role }) => role === "user");
  expect(said?.map(({ text }) => text)).toEqual(["Book it", "Thanks"]);
});
