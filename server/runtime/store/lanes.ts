import { db, prepared } from "@/db/client";
import { host } from "../host";

/** SQL that holds for a row `runs` whose conversation has no run under way, and none queued before it. */
export const HAS_ITS_TURN = `(runs.lane is null or (
  not exists (select from runs other
    where other.pipeline_id = runs.pipeline_id and other.lane = runs.lane and other.status = 'running')
  and not exists (select from runs other
    where other.pipeline_id = runs.pipeline_id and other.lane = runs.lane and other.status = 'queued'
      and other.position < runs.position)
))`;

const firstQueued = prepared<{ id: string; cabinetId: string }>(
  "first-in-lane",
  `select id, cabinet_id as "cabinetId" from runs
   where pipeline_id = $1 and lane = $2 and status = 'queued' order by position limit 1`,
);

/** Called when a run has ended or begun to wait. If it fails, the engine's sweep finds the next one. */
export function wakeNextInLane({ pipelineId, lane }: { pipelineId: string; lane?: string | null }): void {
  if (!lane) return;
  const { engine } = host();
  firstQueued(db(), [pipelineId, lane]).then(
    (next) => engine.wake(next),
    () => {},
  );
}
