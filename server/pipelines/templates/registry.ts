import { settings } from "@/server/settings";
import { approveRefunds } from "./approve-refunds";
import { askCalculator } from "./ask-calculator";
import { classifyAndRoute } from "./classify-and-route";
import { cleanLeads } from "./clean-leads";
import { quoteShipping } from "./quote-shipping";
import { routeOrders } from "./route-orders";
import { supportBot } from "./support-bot";
import type { Template } from "./template";
import { totalInvoice } from "./total-invoice";
import { triageTickets } from "./triage-tickets";

/** In the order in which they are offered. */
export const templates: Template[] = [
  supportBot,
  classifyAndRoute,
  routeOrders,
  triageTickets,
  cleanLeads,
  totalInvoice,
  quoteShipping,
  approveRefunds,
  askCalculator,
];

/** Those that this edition has. */
export function offeredTemplates(): Template[] {
  return templates.filter(({ helper }) => !helper || settings().edition === "cloud");
}
