import type { ReceiverContract } from "@/server/graph/contract";

export const receiverTypes: { contract: ReceiverContract }[] = [];
