import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { pipelines } from "@/db/schema/pipelines";
import type { Ending } from "./host";
import type { RunError } from "./run";

/** A run's error as other canvases hear of it. A closed canvas's names its nodes and may quote its data. */
export function outwardError({ name, closed }: { name: string; closed: boolean }, error: RunError): RunError {
  if (!closed) return error;
  return {
    code: "failed",
    message: `The closed canvas "${name}" failed. Its members can read why in its trace.`,
  };
}

export async function outwardEnding(tx: Transaction, pipelineId: string, ending: Ending): Promise<Ending> {
  if (!ending.error) return ending;
  const [pipeline] = await tx
    .select({ name: pipelines.name, closed: pipelines.closed })
    .from(pipelines)
    .where(eq(pipelines.id, pipelineId));
  return pipeline ? { ...ending, error: outwardError(pipeline, ending.error) } : ending;
}
