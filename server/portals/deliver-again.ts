import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { transaction } from "@/db/client";
import { messages } from "@/db/schema/portals";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase } from "@/server/access/use-case";
import { audit } from "@/server/cabinets/audit";
import { notFound, Refusal } from "@/server/foundations/refusal";
import { requireCloud, requirePro } from "./gate";
import { loadMirror, requireOpens } from "./load";
import { addToCount, lockMailbox, MAILBOX_SIZE } from "./mailbox";
import { startWaiting } from "./wake";

export const deliverAgain = defineUseCase({
  summary: "Puts a message whose run failed back into its mailbox, where a receiver starts a new run for it.",
  needs: "build",
  input: z.object({ id: idSchema }),
  output: z.object({ id: z.string() }),
  run: (actor, { id }) =>
    transaction(async (tx) => {
      requireCloud();
      const isIt = and(eq(messages.cabinetId, actor.cabinetId), eq(messages.id, id));
      const read = () =>
        tx.select({ mirrorId: messages.mirrorId, failed: messages.failed }).from(messages).where(isIt);
      const [found] = await read();
      const mirror = found && (await lockMailbox(tx, found.mirrorId));
      if (!mirror) throw notFound("message");
      const recipient = await loadMirror(tx, actor, mirror.id);
      requireOpens(recipient, "deliver a message to it again");
      await requirePro(tx, actor.cabinetId, "Delivering a message");

      // Read again under the lock, so that two clicks, or a click and a resume, handle it once.
      const [locked] = await read().for("no key update");
      if (!locked?.failed)
        throw new Refusal(
          "conflict",
          "Only a message whose run failed or was cancelled can be delivered again.",
        );
      if (mirror.waiting >= MAILBOX_SIZE) {
        const message = "Its mailbox is full: 10,000 messages wait there. Run its pipeline to pick them up.";
        throw new Refusal("conflict", message, { code: "mailbox_full" });
      }

      const earlierRunIds = sql`array_append(${messages.earlierRunIds}, ${messages.runId})`;
      await tx
        .update(messages)
        .set({ status: "waiting", runId: null, earlierRunIds, failed: false, answer: null })
        .where(isIt);
      await addToCount(tx, mirror, 1);
      await startWaiting(tx, mirror.id);
      await audit(tx, actor, "message.deliver", { id, name: recipient.name });
      return { id };
    }),
});
