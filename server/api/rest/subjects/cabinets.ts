import { startCheckout } from "@/server/billing/checkout";
import { getBilling } from "@/server/billing/get";
import { openBillingPortal } from "@/server/billing/open-portal";
import { refreshBilling } from "@/server/billing/refresh";
import { createApiKey } from "@/server/cabinets/api-keys/create";
import { listApiKeys } from "@/server/cabinets/api-keys/list";
import { revokeApiKey } from "@/server/cabinets/api-keys/revoke";
import { listAuditEntries } from "@/server/cabinets/audit-log/list";
import { listAuditFilters } from "@/server/cabinets/audit-log/list-filters";
import { exportCabinet } from "@/server/cabinets/export";
import { getCabinet } from "@/server/cabinets/get";
import { getUsage } from "@/server/cabinets/get-usage";
import { invite } from "@/server/cabinets/invitations/invite";
import { listInvitations } from "@/server/cabinets/invitations/list";
import { withdrawInvitation } from "@/server/cabinets/invitations/withdraw";
import { changeRole } from "@/server/cabinets/members/change-role";
import { listMembers } from "@/server/cabinets/members/list";
import { removeMember } from "@/server/cabinets/members/remove";
import { removeCabinet } from "@/server/cabinets/remove";
import { renameCabinet } from "@/server/cabinets/rename";
import { declineSupportRequests } from "@/server/support/decline";
import { getSupportAccess } from "@/server/support/get";
import { grantSupportAccess } from "@/server/support/grant";
import { revokeSupportAccess } from "@/server/support/revoke";
import { route, type Route } from "../route";

/** The cabinet, its members, its plan and support's access to it. */
export const cabinetRoutes: Route[] = [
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
