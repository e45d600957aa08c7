import { newId } from "@/db/id";
import { lookup } from "@/db/shareable";
import type { Port } from "@/server/graph/ports";
import { StepFailure } from "@/server/nodes/failure";
import type { Outgoing, Sent } from "@/server/nodes/ports";
import type { StoresRequest } from "@/server/runtime/host";
import { failIfExposing } from "./closed-prompts";
import { failWithoutPro, PLAN_COLUMNS, type PlanRow } from "./gate";
import { post } from "./mailbox";
import { insertMessage, requireWithinLimit, runFor, type NewMessage } from "./message";
import { startWaiting } from "./wake";

interface Recipient {
  sender: string;
  fromMirrorId: string;
  mirrorId: string;
  pipelineId: string;
  name: string;
  /** The port in force, as JSON. */
  port: string;
  waiting: number;
  receiverId: string | null;
  /** Null while it is paused. */
  versionId: string | null;
}

// It gives the plan even where no route leaves. The order keeps two senders from locking mailboxes crosswise.
const findRecipients = lookup<PlanRow & (Recipient | { mirrorId: null })>(
  "find-recipients",
  `select ${PLAN_COLUMNS}, (select name from pipelines where id = $2) as sender, found.*
   from cabinets left join (
     select routes.from_id as "fromMirrorId", mirrors.id as "mirrorId", pipelines.id as "pipelineId", pipelines.name,
       coalesce(live, latest) as port, waiting, receiver_id as "receiverId",
       case when not paused then published_id end as "versionId"
     from version_ports
     join routes on routes.from_id = version_ports.mirror_id
     join mirrors on mirrors.id = routes.to_id and (in_draft or live is not null)
     join pipelines on pipelines.id = mirrors.pipeline_id
     where version_ports.version_id = $3 and version_ports.port = $4
   ) found on true
   where cabinets.id = $1 order by "mirrorId"`,
);

/** Gives a message to every mirror that its port is routed to, or to none of them. */
export async function sendMessage(
  step: StoresRequest,
  outgoing: Outgoing & { waitpointId?: string },
): Promise<Sent> {
  const { tx, run } = step;
  const { port, text, dataType, waitpointId } = outgoing;
  const rows = await findRecipients(tx, [run.cabinetId, run.pipelineId, run.versionId, port]);
  failWithoutPro(rows[0]);
  requireWithinLimit(text);
  const recipients = rows.filter((row) => row.mirrorId !== null);
  if (waitpointId) requireOneRoute(port, recipients.length);
  const [first] = recipients;
  if (first && dataType === "prompt")
    await failIfExposing(
      tx,
      { cabinetId: run.cabinetId, id: run.pipelineId, name: first.sender },
      first.fromMirrorId,
    );

  for (const recipient of recipients) {
    await deliver(step, recipient, {
      id: newId(),
      cabinetId: run.cabinetId,
      mirrorId: recipient.mirrorId,
      kind: waitpointId ? "ask" : "send",
      dataType,
      fromMirrorId: recipient.fromMirrorId,
      fromRunId: run.id,
      sender: recipient.sender,
      conversation: run.options.conversation,
      waitpointId,
      text,
    });
  }
  return { to: recipients.map(({ name }) => name) };
}

function requireOneRoute(port: string, count: number): void {
  if (count === 1) return;
  throw new StepFailure(
    "unrouted_port",
    count === 0
      ? `No route leaves the port "${port}", so there is nobody to ask. Draw one on Routes.`
      : `A question needs exactly one route, and ${count} leave the port "${port}". Remove the others on Routes.`,
  );
}

async function deliver(
  { tx, startChild }: StoresRequest,
  recipient: Recipient,
  message: NewMessage,
): Promise<void> {
  const { pipelineId, versionId, receiverId } = recipient;
  // Only a Port is ever written to those columns.
  const port = JSON.parse(recipient.port) as Port;
  if (port.dataType !== message.dataType) {
    throw new StepFailure(
      "type_mismatch",
      `This port carries ${message.dataType}, and its route leads to "${port.name}" of "${recipient.name}", which carries ${port.dataType}. Give both the same data type.`,
    );
  }

  if (!versionId || !receiverId) {
    if (await post(tx, message)) return;
    throw new StepFailure("unrouted_port", `"${recipient.name}" has just been deleted.`, { retryable: true });
  }

  const { id, text, sender: from, conversation } = message;
  // What this conversation sent while the recipient was paused goes first.
  if (recipient.waiting > 0 && conversation !== undefined)
    await startWaiting(tx, recipient.mirrorId, conversation);
  const door = { pipelineId, versionId, receiverId, port: port.name };
  await insertMessage(tx, message, await startChild(runFor(door, { id, text, from, conversation })));
}
