import { Alert, Stack } from "@mantine/core";
import { Prose } from "@/components/ui/prose";
import { useCabinet } from "@/components/shell/cabinet-context";
import type { PipelineNode } from "@/server/graph/document";
import type { ShownStep } from "@/server/graph/trace/slice";
import { ON_PURPOSE, wasStopped } from "@/server/graph/trace/step";

/** Why a step isn't a plain success, and what to do about it. */
export function StepNotice({ step, node }: { step: ShownStep; node: PipelineNode }) {
  const { can } = useCabinet();
  if (wasStopped(step)) {
    return (
      <Alert color="gray" p="sm" role="note" title="Stopped">
        The run ended before this step did. Resuming the run takes it up again.
      </Alert>
    );
  }

  if (step.error) {
    return (
      <Alert color="red" p="sm" role="note" title={`Error ${step.error.code}`}>
        <Stack gap="xs" style={{ overflowWrap: "anywhere" }}>
          <span>
            <Prose text={step.error.message} />
          </span>
          <span>{adviceFor(step, can("build"))}</span>
        </Stack>
      </Alert>
    );
  }

  if (step.status !== "skipped" && !step.guessed) return null;
  return (
    <Alert
      p="sm"
      role="note"
      title={step.status === "skipped" ? "Skipped by the simulation" : "Rests on a placeholder"}
    >
      {sourceOf(step, node)}
    </Alert>
  );
}

function adviceFor({ follow, calls, error }: ShownStep, canMend: boolean): string {
  if (follow) return `The run went on at its ${follow} output.`;
  if (calls.some(({ source }) => source === "recording")) {
    return "This is the failure that the replayed run recorded. Only a real replay makes the call again.";
  }
  if (!canMend) return "One of the cabinet's builders can mend the cause, and then resume or replay the run.";
  if (error?.code === ON_PURPOSE)
    return "This node ends the run on purpose, and Resume would come to it again. Mend the cause, then Replay.";
  if (calls.some(({ status }) => status === "failed")) {
    return "If the service was down or a secret was wrong, Resume tries this call again. If the node is wrong, fix it, publish, and Replay. To handle such a failure in the pipeline, connect the node's error output.";
  }
  return "Fix the node in the editor, then replay this run on the draft. Or replay it with an edited payload.";
}

function sourceOf({ status, calls }: ShownStep, node: PipelineNode): string {
  if (status !== "skipped") return "It reads a key that a skipped step made up, so a real run may differ.";
  if (!calls.some(({ source }) => source === "placeholder")) {
    return "Nothing was sent. Its result is the one that the replayed run recorded.";
  }
  return node.sample === undefined
    ? "Nothing was sent. Its result is a placeholder; pin a sample on the node to simulate with real data."
    : "Nothing was sent. Its result is the sample pinned on the node.";
}
