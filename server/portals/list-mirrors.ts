import { and, desc, gt, isNotNull, lt, or } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { mirrors } from "@/db/schema/portals";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { defineUseCase } from "@/server/access/use-case";
import { dataTypes, portActions } from "@/server/graph/ports";
import { selectMirrors, type SeenMirror } from "./load";
import { shownPort } from "./mirrors";

export const mirrorSchema = z.object({
  id: z.string(),
  /** Its pipeline's id. */
  pipeline: z.string(),
  pipelineName: z.string(),
  port: z.string(),
  dataType: z.enum(dataTypes),
  multiple: z.boolean(),
  actions: z.array(z.enum(portActions)),
  /** The messages in its mailbox. */
  waiting: z.number(),
  /** `removed` is listed only while messages wait there. */
  state: z.enum(["live", "draft", "removed"]),
  paused: z.boolean(),
  closed: z.boolean(),
  /** Whether the caller may open its canvas. */
  opens: z.boolean(),
});

export const isShown = or(mirrors.inDraft.getSQL(), isNotNull(mirrors.live), gt(mirrors.waiting, 0));

export function describeMirror({ mirror, name, ...pipeline }: SeenMirror): z.infer<typeof mirrorSchema> {
  const port = shownPort(mirror);
  const unpublished = mirror.inDraft ? "draft" : "removed";
  return {
    ...port,
    ...pipeline,
    id: mirror.id,
    pipeline: mirror.pipelineId,
    pipelineName: name,
    port: port.name,
    waiting: mirror.waiting,
    state: mirror.live ? "live" : unpublished,
  };
}

export const listMirrors = defineUseCase({
  summary:
    "Lists the mirrors, newest first: one for each pipeline and port. Saving a portal makes its mirror.",
  needs: "read",
  input: z.object({ ...pagingFields, limit: pagingFields.limit.unwrap().default(500) }),
  output: pageSchema(mirrorSchema),
  async run(actor, { limit, cursor }) {
    const seen = await selectMirrors(db(), actor, and(isShown, cursor ? lt(mirrors.id, cursor) : undefined))
      .orderBy(desc(mirrors.id))
      .limit(limit + 1);
    return toPage(seen.map(describeMirror), limit, ({ id }) => id);
  },
});
