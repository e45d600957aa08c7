import { and, desc, eq, inArray, lt, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { messages, mirrors } from "@/db/schema/portals";
import { runs, waitpoints } from "@/db/schema/runs";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { idSchema, timeSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { shorten } from "@/server/expressions/wording";
import { loadMirror, selectMirrors, type SeenMirror } from "./load";
import { isWaiting } from "./mailbox";
import { shownPort } from "./mirrors";

const PREVIEW_LENGTH = 2000;

const fates = ["waiting", "running", "delivered", "answered", "unanswered", "superseded", "failed"] as const;
type Fate = (typeof fates)[number];

const fate = sql<Fate>`case
  when ${messages.status} <> 'delivered' then ${messages.status}
  when ${messages.failed} then 'failed'
  when ${runs.status} in ('queued', 'running', 'waiting') then 'running'
  when ${messages.kind} = 'ask' then 'unanswered'
  else 'delivered' end`;

const endSchema = z.object({
  mirror: z.string(),
  pipelineName: z.string(),
  /** Null once its pipeline is deleted. */
  port: z.string().nullable(),
  /** Null until there is one, and on a canvas that is closed to the caller. */
  run: z.string().nullable(),
});

const messageSchema = z.object({
  id: z.string(),
  kind: z.enum(["send", "ask", "answer"]),
  fate: z.enum(fates),
  /** Its run failed, even if after answering, so it can be delivered again. */
  failed: z.boolean(),
  /** The asker gave up before it had an answer. */
  timedOut: z.boolean(),
  from: endSchema,
  to: endSchema,
  /** Their first 2,000 characters. Null where a closed canvas keeps them from the caller. */
  text: z.string().nullable(),
  answer: z.string().nullable(),
  createdAt: timeSchema,
});

/** The rare fates have indexes of their own. */
function hasFate(wanted: Fate): SQL {
  if (wanted === "waiting") return isWaiting;
  return wanted === "failed" ? sql`${messages.failed}` : eq(fate, wanted);
}

export const listMessages = defineUseCase({
  summary:
    "Lists the messages that came to a mirror, or that it sent, newest first, each with its fate and both runs.",
  needs: "read",
  input: z.object({
    id: idSchema,
    direction: z.enum(["in", "out"]).default("in"),
    fate: z.enum(fates).optional(),
    ...pagingFields,
  }),
  output: pageSchema(messageSchema),
  async run(actor, { id, direction, fate: wanted, limit, cursor }) {
    await loadMirror(db(), actor, id);
    const which = and(
      eq(direction === "in" ? messages.mirrorId : messages.fromMirrorId, id),
      wanted && hasFate(wanted),
      cursor ? lt(messages.id, cursor) : undefined,
    );
    const rows = await db()
      .select({ message: messages, fate, completion: waitpoints.completion })
      .from(messages)
      .leftJoin(runs, and(eq(runs.id, messages.runId), eq(runs.cabinetId, messages.cabinetId)))
      .leftJoin(waitpoints, eq(waitpoints.id, messages.waitpointId))
      .where(and(eq(messages.cabinetId, actor.cabinetId), which))
      .orderBy(desc(messages.id))
      .limit(limit + 1);

    const ids = new Set(rows.flatMap(({ message }) => [message.mirrorId, message.fromMirrorId]));
    const ends = await selectMirrors(db(), actor, inArray(mirrors.id, [...ids]));
    const byId = new Map(ends.map((end) => [end.mirror.id, end]));
    const items = rows.map(({ message, completion, ...outcome }) => {
      const [from, to] = [byId.get(message.fromMirrorId), byId.get(message.mirrorId)];
      // What a closed canvas sends out is seen there, unless it is one of its prompts.
      const showsText = from?.opens || (to?.opens && message.dataType === "text");
      return {
        ...message,
        ...outcome,
        timedOut: completion?.outcome === "timeout",
        from: {
          ...endOf(from, message.fromRunId),
          mirror: message.fromMirrorId,
          pipelineName: from?.name ?? message.sender,
        },
        to: { ...endOf(to, message.runId), mirror: message.mirrorId, pipelineName: to?.name ?? "" },
        text: showsText ? shorten(message.text, PREVIEW_LENGTH) : null,
        answer:
          message.answer !== null && (from?.opens || to?.opens)
            ? shorten(message.answer, PREVIEW_LENGTH)
            : null,
      };
    });
    return toPage(items, limit, (item) => item.id);
  },
});

function endOf(end: SeenMirror | undefined, run: string | null) {
  return { port: end ? shownPort(end.mirror).name : null, run: end?.opens ? run : null };
}
