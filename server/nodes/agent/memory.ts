import type { AgentContext } from "./fields";
import type { Message } from "./messages";

/** The conversation's earlier turns. The read is journaled, so a replay sees the memory that its run saw. */
export async function recall({ config, run, effect }: AgentContext): Promise<Message[]> {
  const turns = config.memory_turns;
  if (!turns || run.conversation === undefined) return [];
  return effect<Message[]>({
    name: "recall",
    reach: "harmless",
    request: { turns },
    placeholder: [],
    perform: (world) => world.recall(turns),
  });
}

export async function remember({ config, run, change }: AgentContext, messages: Message[]): Promise<void> {
  const turns = config.memory_turns;
  if (!turns || run.conversation === undefined) return;
  await change({
    name: "remember",
    aside: true,
    request: { messages: messages.length },
    placeholder: null,
    apply: (stores) => stores.remember(messages, turns).then(() => null),
  });
}
