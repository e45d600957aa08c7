import { approveRefunds } from "./approve-refunds";
import { cleanLeads } from "./clean-leads";
import { quoteShipping } from "./quote-shipping";
import { routeOrders } from "./route-orders";
import type { Template } from "./template";
import { totalInvoice } from "./total-invoice";
import { triageTickets } from "./triage-tickets";

/** In the order in which they are offered. */
export const templates: Template[] = [
  routeOrders,
  triageTickets,
  cleanLeads,
  totalInvoice,
  quoteShipping,
  approveRefunds,
];
