import { and, asc, count, eq, gt, sql } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { idAt } from "@/db/id";
import { messages, mirrors, routes } from "@/db/schema/portals";
import { defineUseCase } from "@/server/access/use-case";
import { DAY_MS } from "@/server/expressions/durations";
import { groupBy } from "@/server/foundations/group-by";
import { picksUp, sends } from "@/server/graph/ports";
import { describeMirror, isShown, mirrorSchema } from "./list-mirrors";
import { selectMirrors } from "./load";

const MOST_SUGGESTIONS = 200;

const pairSchema = z.object({ from: z.string(), to: z.string() });

type Pair = z.infer<typeof pairSchema>;
type Shown = z.infer<typeof mirrorSchema>;

export const getMap = defineUseCase({
  summary:
    "The whole Routes canvas: its routes as `items`, its mirrors, and the pairs that look meant for each other.",
  needs: "read",
  input: z.object({}),
  output: z.object({
    items: z.array(pairSchema.extend({ id: z.string() })),
    mirrors: z.array(
      mirrorSchema.extend({
        /** The messages of the last 24 hours whose runs failed. */
        failed: z.number(),
      }),
    ),
    suggested: z.array(pairSchema),
  }),
  async run(actor) {
    const shown = (await selectMirrors(db(), actor, isShown).orderBy(asc(mirrors.id))).map(describeMirror);
    const present = new Set(shown.filter(({ state }) => state !== "removed").map(({ id }) => id));
    const drawn = await db()
      .select({ id: routes.id, from: routes.fromId, to: routes.toId })
      .from(routes)
      .where(eq(routes.cabinetId, actor.cabinetId))
      .orderBy(asc(routes.id));
    const items = drawn.filter(({ from, to }) => present.has(from) && present.has(to));
    const connectable = shown.filter(({ id, opens }) => opens && present.has(id));
    const failures = await countFailures(actor.cabinetId);
    return {
      items: items.toReversed(),
      mirrors: shown.map((mirror) => ({ ...mirror, failed: failures.get(mirror.id) ?? 0 })),
      suggested: suggest(connectable, items),
    };
  },
});

async function countFailures(cabinetId: string): Promise<Map<string, number>> {
  const rows = await db()
    .select({ id: messages.mirrorId, count: count() })
    .from(messages)
    .where(and(eq(messages.cabinetId, cabinetId), sql`failed`, gt(messages.id, idAt(Date.now() - DAY_MS))))
    .groupBy(messages.mirrorId);
  return new Map(rows.map((row) => [row.id, row.count]));
}

/** Pairs a port that sends with each one of the same name and data type that picks up. */
function suggest(shown: Shown[], drawn: Pair[]): Pair[] {
  const likeness = ({ port, dataType }: Shown) => `${dataType} ${port}`;
  const recipients = groupBy(shown.filter(picksUp), likeness);
  const routed = new Set(drawn.map(({ from }) => from));
  const joined = new Set(drawn.flatMap(({ from, to }) => [`${from} ${to}`, `${to} ${from}`]));

  const pairs: Pair[] = [];
  for (const from of shown.filter(sends)) {
    // A question takes exactly one route.
    if (from.actions.includes("ask") && routed.has(from.id)) continue;
    for (const to of recipients.get(likeness(from)) ?? []) {
      if (to.pipeline === from.pipeline || joined.has(`${from.id} ${to.id}`) || awaitsAnswers(to)) continue;
      if (pairs.push({ from: from.id, to: to.id }) === MOST_SUGGESTIONS) return pairs;
    }
  }
  return pairs;
}

/** A port that sends, and has a `receive` but no `reply`, has that for its answers. */
function awaitsAnswers(mirror: Shown): boolean {
  return sends(mirror) && !mirror.actions.includes("start") && !mirror.actions.includes("reply");
}
