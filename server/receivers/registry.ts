import type { ReceiverType } from "./define";
import { webhook } from "./webhook/receiver";

/** In the order that the inspector offers them. */
export const receiverTypes: ReceiverType[] = [webhook];
