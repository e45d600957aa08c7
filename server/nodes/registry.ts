import { agent } from "./agent";
import { approval } from "./approval";
import { channel } from "./channel";
import type { NodeType } from "./define";
import { fail } from "./fail";
import { filter } from "./filter";
import { foreach } from "./foreach";
import { parallel } from "./parallel";
import { portal } from "./portal/node";
import { repeat } from "./repeat";
import { respond } from "./respond";
import { role } from "./role";
import { router } from "./router";
import { set } from "./set";
import { start } from "./start";
import { subpipeline } from "./subpipeline";
import { wait } from "./wait";
import { webhookAction } from "./webhook-action";

/** In the catalogue's order. */
export const nodeTypes: NodeType[] = [
  start,
  set,
  filter,
  router,
  foreach,
  repeat,
  parallel,
  wait,
  approval,
  fail,
  agent,
  role,
  channel,
  webhookAction,
  respond,
  subpipeline,
  portal,
];
