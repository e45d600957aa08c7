import { useQuery } from "@tanstack/react-query";
import { deferred } from "../deferred";
import { useSession } from "../session";

const BehaviourDiff = deferred(
  async () => (await import("@/components/behaviour/behaviour-diff")).BehaviourDiff,
);

/** The server replays the saved draft, so the last edit is saved first. */
export function DraftBehaviour() {
  const { pipeline, autosave } = useSession();
  const { data: revision } = useQuery({
    queryKey: ["saved draft", pipeline.id],
    queryFn: () => autosave.flush(),
    gcTime: 0,
  });
  if (pipeline.version === null || revision === undefined) return null;
  return <BehaviourDiff key={`${pipeline.version} ${revision}`} pipelineId={pipeline.id} />;
}
