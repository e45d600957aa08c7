import { chat } from "./chat";
import type { ReceiverType } from "./define";
import { failure } from "./failure";
import { portal } from "./portal";
import { messenger } from "./messenger";
import { schedule } from "./schedule";
import { subpipeline } from "./subpipeline";
import { telegram } from "./telegram";
import { webhook } from "./webhook/receiver";

/** In the order that the inspector offers them. */
export const receiverTypes: ReceiverType[] = [
  webhook,
  chat,
  telegram,
  messenger,
  schedule,
  subpipeline,
  portal,
  failure,
];
