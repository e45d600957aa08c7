import { queryAt } from "@/tests/support/database-url";
import { documentOf, draw, type Drawn, drawSet, drawStart } from "@/tests/support/documents";
import { startRuns, untilRuns } from "../runs";
import type { Row, Stage } from "../scenario";
import { startServer } from "../servers/start";

/** From the run's acceptance to its end, as the database has them. */
async function timeLoop(stage: Stage, body: Drawn, length: number): Promise<number> {
  const done = draw("answer", "respond", { body: "{{ sum(exchange.all) }}" });
  const loop = draw(
    "each",
    "foreach",
    { items: "input.body", collect: "exchange.n", output: "exchange.all" },
    { body, done },
  );
  const { id, url } = await stage.api.publish(documentOf(drawStart(loop)));
  await startRuns(url, 1, Array(length).fill(1));
  await untilRuns(stage, id, "succeeded", 1);

  const sql =
    "select answer, extract(epoch from ended_at - created_at) * 1000 as ms from runs where pipeline_id = $1";
  const [run] = await queryAt(stage.portico.databaseUrl, sql, [id]);
  if (JSON.parse(run?.answer).body !== 2 * length) throw new Error(`The loop answered ${run?.answer}.`);
  return Number(run?.ms);
}

/** A loop of 10,000 items against one of 1,000. The one that waits is parked and woken for each item. */
export default async function longLoops(stage: Stage): Promise<Row[]> {
  const call = {
    url: await startServer(stage, "add-one"),
    body: { n: "{{ exchange.item }}" },
    output: "exchange.sum",
  };
  const add = drawSet("add", { n: "{{ exchange.item + 1 }}" });
  const bodies = {
    "a set": add,
    "a call": draw("call", "webhook_action", call, {
      next: drawSet("read", { n: "{{ exchange.sum.body.n }}" }),
    }),
    "a wait": draw("pause", "wait", { seconds: 0.001 }, { next: add }),
  };

  const rows: Row[] = [];
  for (const [name, body] of Object.entries(bodies)) {
    await timeLoop(stage, body, 1000);
    const [short, long] = [await timeLoop(stage, body, 1000), await timeLoop(stage, body, 10_000)];
    rows.push({
      name: `loop with ${name}`,
      figures: { "1,000 items ms": short, "10,000 items ms": long, ratio: long / short },
    });
  }
  return rows;
}
