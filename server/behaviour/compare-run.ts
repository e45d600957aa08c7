import { z } from "zod";
import { db, transaction } from "@/db/client";
import { authorize, type Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { throttle } from "@/server/access/throttle";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { documentSchema, valueSchema } from "@/server/graph/document";
import { findingSchema } from "@/server/graph/findings";
import { keysSchema, stepSchema } from "@/server/graph/trace/step";
import { lockPipeline, requireRevision, type Pipeline } from "@/server/pipelines/load";
import { snapshotDraft } from "@/server/pipelines/snapshot";
import { loadRun } from "@/server/runs/load";
import { addressOf } from "@/server/runtime/journal/entry";
import { traceOf } from "@/server/runtime/journal/trace";
import { showSecrets } from "@/server/secrets/show";
import { shown } from "./endings";
import { judge, type Verdict } from "./judge";
import { readPastRuns } from "./past-runs";
import { replayOnBoth, type Live, type Replay } from "./replay";
import { comparedField, loadSides, type Sides } from "./sides";

const RATE = { perSecond: 5, burst: 100 };

const replaySchema = z.object({
  document: documentSchema,
  status: z.enum(["succeeded", "failed"]),
  input: keysSchema,
  answer: valueSchema.optional(),
  steps: z.array(stepSchema),
  /** The first step at which the two part, or the last before it that this side takes. */
  parts: stepSchema.pick({ node: true, place: true }).optional(),
});

export const compareRun = defineUseCase({
  summary: "One run of a behaviour diff, as its trace on the published version and on the draft.",
  needs: "read",
  input: z.object({
    id: idSchema,
    ...comparedField,
    live: z
      .boolean()
      .default(false)
      .describe(
        "Makes the model calls that have no recorded answer, which costs tokens. Needs scope `full`.",
      ),
  }),
  output: z.object({
    version: z.number(),
    /** Absent if it behaves the same. */
    finding: findingSchema.optional(),
    before: replaySchema,
    after: replaySchema,
  }),
  async run(actor, { id, document, live }) {
    const { pipeline } = await loadRun(db(), actor, id);
    throttle("comparisons of runs", actor.cabinetId, RATE);
    const sides = await loadSides(actor, pipeline, document);
    if (!sides) {
      throw new Refusal("invalid", "This pipeline isn't published, so there is nothing to compare with.", {
        code: "not_published",
      });
    }
    const [past] = await readPastRuns(pipeline, [id]);
    if (!past) throw notFound("run");

    const replays = await replayOnBoth(
      sides,
      past,
      live ? await allowLive(actor, pipeline, sides, id) : undefined,
    );
    const verdict = judge(sides, past, replays);
    return {
      version: sides.published.number,
      finding: verdict?.finding,
      before: await describe(pipeline, replays.before, replays.after, verdict),
      after: await describe(pipeline, replays.after, replays.before, verdict),
    };
  },
});

/** A live call opens secrets and reads its pipeline through a version, so the draft gets one, as for a test. */
async function allowLive(actor: Actor, pipeline: Pipeline, sides: Sides, runId: string): Promise<Live> {
  authorize(actor, "build");
  return transaction(async (tx) => {
    requireRevision(await lockPipeline(tx, actor, pipeline.id), pipeline.revision);
    await audit(tx, actor, "run.compare", { id: runId, name: pipeline.name, liveModelCalls: true });
    const after = await snapshotDraft(tx, { ...pipeline, draft: sides.after.content.document });
    return { versionIds: { before: sides.published.id, after } };
  });
}

async function describe(pipeline: Pipeline, replay: Replay, other: Replay, verdict: Verdict | undefined) {
  const { status, run, entries, answer, side } = replay;
  return {
    document: (await showSecrets(db(), pipeline, side.content)).document,
    status,
    input: run.input,
    answer: shown(answer),
    steps: traceOf({ status, input: {} }, entries),
    parts: verdict && nearestStep(replay, other, verdict.parts),
  };
}

/** The step itself; else the one that this side takes in its place; else the last that both take before it. */
function nearestStep(own: Replay, other: Replay, { node, place }: Verdict["parts"]) {
  const address = addressOf({ node, place });
  if (own.steps.has(address)) return { node, place };
  const others = [...other.steps.keys()];
  const common = others.slice(0, others.indexOf(address)).findLast((earlier) => own.steps.has(earlier));
  const owns = [...own.steps.keys()];
  const following = owns[owns.indexOf(common ?? "") + 1];
  return own.steps.get((following && !other.steps.has(following) ? following : common) ?? "");
}
