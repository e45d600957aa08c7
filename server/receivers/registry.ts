import type { ReceiverType } from "./define";
import { failure } from "./failure";
import { portal } from "./portal";
import { schedule } from "./schedule";
import { subpipeline } from "./subpipeline";
import { webhook } from "./webhook/receiver";

/** In the order that the inspector offers them. */
export const receiverTypes: ReceiverType[] = [webhook, schedule, subpipeline, portal, failure];
