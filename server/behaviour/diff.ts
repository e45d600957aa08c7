import { z } from "zod";
import { db } from "@/db/client";
import { pagingFields } from "@/server/access/paging";
import { idSchema } from "@/server/access/schemas";
import { throttle } from "@/server/access/throttle";
import { defineUseCase } from "@/server/access/use-case";
import { findingSchema, groupFindings, groupSchema, summarise, type Finding } from "@/server/graph/findings";
import { loadPipeline } from "@/server/pipelines/load";
import { judge } from "./judge";
import { eachPastRun, recentRuns } from "./past-runs";
import { replayOnBoth } from "./replay";
import { comparedField, loadSides } from "./sides";

const RATE = { perSecond: 5, burst: 200 };
const MOST_SECONDS = 20;

export const behaviourDiff = defineUseCase({
  summary:
    "Replays recent real runs on the published version and on the draft, and says which would behave differently. It calls nothing and stores nothing.",
  needs: "read",
  input: z.object({
    id: idSchema,
    limit: z.int().min(1).max(1000).default(50).describe("How many of the newest runs to replay."),
    ...comparedField,
    cursor: pagingFields.cursor.describe("The `next` of an earlier answer, to go on from there."),
    seconds: z
      .number()
      .min(0)
      .max(MOST_SECONDS)
      .default(MOST_SECONDS)
      .describe("After this long it answers with what it has, and `next`."),
  }),
  output: z.object({
    same: z.number(),
    different: z.number(),
    undecided: z.number(),
    summary: z.string(),
    groups: z.array(groupSchema),
    /** Those that are different or undecided, newest first. */
    runs: z.array(findingSchema),
    /** How many of `limit` there was no time for, and the cursor that reaches them. */
    left: z.number(),
    next: z.string().optional(),
  }),
  async run(actor, { id, limit, document, cursor, seconds }) {
    const pipeline = await loadPipeline(db(), actor, id);
    throttle("behaviour diffs", actor.cabinetId, RATE);
    const sides = await loadSides(actor, pipeline, document);
    const listed = sides ? await recentRuns(pipeline, limit, cursor) : [];
    const none = { same: 0, different: 0, undecided: 0, groups: [], runs: [], left: 0 };
    if (!sides) return { ...none, summary: "Nothing is published yet, so there is nothing to compare with." };
    if (listed.length === 0) return { ...none, summary: "There are no real runs to replay yet." };

    const deadline = Date.now() + seconds * 1000;
    const runs: Finding[] = [];
    let same = 0;
    let left = 0;
    let next: string | undefined;
    for await (const past of eachPastRun(pipeline, listed)) {
      const verdict = judge(sides, past, await replayOnBoth(sides, past));
      if (verdict) runs.push(verdict.finding);
      else same++;
      if (Date.now() < deadline) continue;
      left = listed.filter((run) => run.id < past.run.id).length;
      next = left > 0 ? past.run.id : undefined;
      break;
    }

    const undecided = runs.filter(({ outcome }) => outcome === "undecided").length;
    const counts = { same, different: runs.length - undecided, undecided };
    return { ...counts, summary: summarise(same, runs), groups: groupFindings(runs), runs, left, next };
  },
});
