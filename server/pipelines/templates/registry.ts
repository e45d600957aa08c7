import { settings } from "@/server/foundations/settings";
import { approveRefunds } from "./approve-refunds";
import { askCalculator } from "./ask-calculator";
import { classifyAndRoute } from "./classify-and-route";
import { cleanLeads } from "./clean-leads";
import { nightlySummary } from "./nightly-summary";
import { quoteShipping } from "./quote-shipping";
import { routeOrders } from "./route-orders";
import { shopBot } from "./shop-bot";
import { supportBot } from "./support-bot";
import type { Template } from "./template";
import { totalInvoice } from "./total-invoice";
import { triageIssues } from "./triage-issues";
import { triageTickets } from "./triage-tickets";

/** In the order in which they are offered. */
export const templates: Template[] = [
  supportBot,
  shopBot,
  classifyAndRoute,
  askCalculator,
  triageIssues,
  nightlySummary,
  routeOrders,
  triageTickets,
  cleanLeads,
  totalInvoice,
  quoteShipping,
  approveRefunds,
];

/** Those that this edition has. */
export function offeredTemplates(): Template[] {
  return templates.filter(({ helper }) => !helper || settings().edition === "cloud");
}
