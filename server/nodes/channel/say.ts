import type { ReplyAddress } from "@/server/receivers/reply-address";
import type { NodeContext } from "../context";
import { splitText } from "./split";

/** The longest message of each channel that has a limit. */
const LIMITS: Partial<Record<ReplyAddress["kind"], number>> = { telegram: 4096, messenger: 1999 };

/** Sends a text to the customer, in order. Each part is a call of its own, so a retry repeats no earlier part. */
export async function say(
  { effect, change }: NodeContext<unknown>,
  address: ReplyAddress | undefined,
  whole: string,
  options: { aside?: boolean } = {},
): Promise<void> {
  const limit = (address && LIMITS[address.kind]) ?? Infinity;
  // The channels refuse a blank message.
  const parts = splitText(whole, limit).filter((part) => part.trim() !== "");

  for (const [index, text] of parts.entries()) {
    const request = { to: address?.kind ?? "caller", text };
    const call = { ...options, name: `part-${index + 1}`, request, placeholder: null };
    if (address?.kind === "chat") {
      await change({ ...call, apply: (stores) => stores.answerInChat(address, text) });
    } else if (address?.kind === "telegram" || address?.kind === "messenger") {
      await effect({ ...call, perform: (world) => world.sendText(address, text) });
    } else {
      // There is nowhere to send it, and its place in the trace is what a builder reads.
      await effect({ ...call, perform: async () => null });
    }
  }
}

/** A sub-pipeline's answer belongs to the pipeline that called it, not to the customer. */
export function isSubpipeline({ scope }: NodeContext<unknown>): boolean {
  return scope.input.entry_kind === "subpipeline";
}
