import { openBillingPortal, startCheckout } from "@/server/billing/checkout";
import { getBilling, refreshBilling } from "@/server/billing/status";
import { createApiKey, listApiKeys, revokeApiKey } from "@/server/cabinets/api-keys";
import { listAuditEntries, listAuditFilters } from "@/server/cabinets/audit-log";
import { getCabinet } from "@/server/cabinets/get";
import { invite, listInvitations, withdrawInvitation } from "@/server/cabinets/invitations";
import { changeRole, listMembers, removeMember } from "@/server/cabinets/members";
import { removeCabinet } from "@/server/cabinets/remove";
import { renameCabinet } from "@/server/cabinets/rename";
import { getUsage } from "@/server/cabinets/usage";
import {
  declineSupportRequests,
  getSupportAccess,
  grantSupportAccess,
  revokeSupportAccess,
} from "@/server/support/grant";
import { exportCabinet } from "@/server/cabinets/export";
import { route, type Route } from "./route";

/** The cabinet, its members, its plan and support's access to it. */
export const serviceRoutes: Route[] = [
  route("GET", "/cabinet", getCabinet),
  route("PATCH", "/cabinet", renameCabinet),
  route("DELETE", "/cabinet", removeCabinet),
  route("GET", "/cabinet/usage", getUsage),
  route("GET", "/cabinet/export", exportCabinet),
  route("GET", "/members", listMembers),
  route("PATCH", "/members/:id", changeRole),
  route("DELETE", "/members/:id", removeMember),
  route("GET", "/invitations", listInvitations),
  route("POST", "/invitations", invite),
  route("DELETE", "/invitations/:id", withdrawInvitation),
  route("GET", "/api-keys", listApiKeys),
  route("POST", "/api-keys", createApiKey),
  route("DELETE", "/api-keys/:id", revokeApiKey),
  route("GET", "/audit-log", listAuditEntries),
  route("GET", "/audit-log/filters", listAuditFilters),
  route("GET", "/billing", getBilling),
  route("POST", "/billing/checkout", startCheckout),
  route("POST", "/billing/portal", openBillingPortal),
  route("POST", "/billing/refresh", refreshBilling),
  route("GET", "/support-access", getSupportAccess),
  route("PUT", "/support-access", grantSupportAccess),
  route("DELETE", "/support-access", revokeSupportAccess),
  route("DELETE", "/support-access/requests", declineSupportRequests),
];
