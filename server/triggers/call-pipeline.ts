import { lookup } from "@/db/shareable";
import { parseJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import { Refusal } from "@/server/foundations/refusal";
import { StepFailure } from "@/server/nodes/failure";
import type { Stores } from "@/server/nodes/ports";
import { isSameSecret } from "@/server/receivers/signatures";
import type { StoresRequest } from "@/server/runtime/host";
import { openReceiver } from "@/server/runtime/open-receiver";
import { loadProgram } from "@/server/runtime/walk/program";
import { openSecret } from "@/server/secrets/open";

interface Callee {
  name: string;
  paused: boolean;
  versionId: string;
  receiverId: string;
  config: string;
  hasSecrets: boolean;
}

const findCallee = lookup<Callee>(
  "find-callee",
  `select name, paused, published_id as "versionId", receiver_id as "receiverId", config,
     exists (select from secrets where secrets.cabinet_id = $1 and secrets.pipeline_id = $2) as "hasSecrets"
   from pipelines join endpoints on endpoints.cabinet_id = pipelines.cabinet_id and endpoints.pipeline_id = pipelines.id
   where pipelines.cabinet_id = $1 and pipelines.id = $2 and kind = 'subpipeline'
   order by receiver_id limit 1`,
);

type Call = Parameters<Stores["callPipeline"]>[0];

/** Starts the published version of another pipeline at its sub-pipeline receiver. */
export async function callPipeline(caller: StoresRequest, call: Call): Promise<string> {
  const { pipelineId, payload, waitpointId } = call;
  const [callee] = await findCallee(caller.tx, [caller.run.cabinetId, pipelineId]);
  if (!callee) {
    const message =
      "The pipeline that it calls isn't published with a sub-pipeline receiver. Add one to its Start, and publish it.";
    throw new StepFailure("missing_reference", message);
  }
  if (callee.paused && caller.run.mode === "real") {
    throw new StepFailure("paused", `The pipeline "${callee.name}" is paused. Resume it.`, {
      retryable: true,
    });
  }
  if (callee.hasSecrets) await checkSecret(caller, callee, call);

  return caller.startChild({
    pipelineId,
    versionId: callee.versionId,
    receiver: { id: callee.receiverId, kind: "subpipeline" },
    input: inputFor(callee, payload, caller.run.options.conversation),
    options: { facts: caller.run.options.facts },
    waitpointId,
  });
}

async function checkSecret({ tx, run, nodeId }: StoresRequest, callee: Callee, call: Call): Promise<void> {
  const { cabinetId } = run;
  const theirs = { cabinetId, pipelineId: call.pipelineId, versionId: callee.versionId };
  const { start } = await loadProgram(theirs, tx);
  const path = `receivers/${callee.receiverId}/secret`;
  const expected = await openSecret({ ...theirs, nodeId: start.node.id, path }, tx);
  if (expected === undefined) return;

  const ours = { cabinetId, pipelineId: run.pipelineId, versionId: run.versionId };
  const given = await openSecret({ ...ours, nodeId, path: call.secret.path, boundTo: call.pipelineId }, tx);
  if (isSameSecret(given, expected)) return;
  throw new StepFailure(
    "wrong_secret",
    `"${callee.name}" has a secret, and this node's doesn't match it. Type the same one.`,
  );
}

function inputFor(callee: Callee, payload: Value, conversation: string | undefined) {
  const config = parseJson(callee.config);
  const receiver = openReceiver({ kind: "subpipeline", config: isObject(config) ? config : {} });
  try {
    return receiver.fromPayload(payload, conversation === undefined ? {} : { conversation }).input;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new StepFailure(error.code, `"${callee.name}" refused the call. ${error.message}`);
  }
}
