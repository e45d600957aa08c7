import { and, eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { messages, mirrors } from "@/db/schema/portals";
import { Refusal } from "@/server/foundations/refusal";
import { callersOf } from "@/server/graph/mirrors";
import type { PipelineRef } from "@/server/secrets/place";
import { failAsks, isWaiting } from "./mailbox";
import { loadOwnMirrors, mirrorsOf } from "./mirrors";

type Named = PipelineRef & { name: string };

/** A pipeline can't be deleted while a published one sends to it. */
export async function requireUnrouted(tx: Transaction, pipeline: Named): Promise<void> {
  const [caller] = (await loadOwnMirrors(tx, pipeline)).flatMap((mirror) => callersOf(mirror, pipeline.id));
  if (caller) {
    throw new Refusal(
      "conflict",
      `The published version of "${caller.pipeline}" sends to a port of "${pipeline.name}". Remove that route on Routes, then delete it.`,
      { code: "in_use" },
    );
  }
}

/** Readies a pipeline's mirrors to be deleted with it: nobody may be left waiting for an answer. */
export async function releaseMirrors(tx: Transaction, pipeline: Named): Promise<void> {
  await tx
    .select({ id: mirrors.id })
    .from(mirrors)
    .where(mirrorsOf(pipeline))
    .orderBy(mirrors.id)
    .for("update");
  const asks = await tx
    .select({ waitpointId: messages.waitpointId })
    .from(messages)
    .innerJoin(mirrors, eq(mirrors.id, messages.mirrorId))
    .where(and(mirrorsOf(pipeline), isWaiting, eq(messages.kind, "ask")));
  await failAsks(tx, asks, {
    code: "no_reply",
    message: `"${pipeline.name}" was deleted before it answered.`,
  });
}
