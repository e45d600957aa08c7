import { changePassword } from "@/server/accounts/change-password";
import { disconnectProvider } from "@/server/accounts/disconnect-provider";
import { getProfile } from "@/server/accounts/get-profile";
import { renameProfile } from "@/server/accounts/rename-profile";
import { resendVerification } from "@/server/accounts/send-verification";
import { startCheckout } from "@/server/billing/checkout";
import { getBilling } from "@/server/billing/get";
import { openBillingPortal } from "@/server/billing/open-portal";
import { refreshBilling } from "@/server/billing/refresh";
import { createApiKey } from "@/server/cabinets/api-keys/create";
import { listApiKeys } from "@/server/cabinets/api-keys/list";
import { revokeApiKey } from "@/server/cabinets/api-keys/revoke";
import { listAuditEntries } from "@/server/cabinets/audit-log/list";
import { listAuditFilters } from "@/server/cabinets/audit-log/list-filters";
import { createCabinet } from "@/server/cabinets/create";
import { getCabinet } from "@/server/cabinets/get";
import { getUsage } from "@/server/cabinets/get-usage";
import { acceptInvitation } from "@/server/cabinets/invitations/accept";
import { invite } from "@/server/cabinets/invitations/invite";
import { listInvitations } from "@/server/cabinets/invitations/list";
import { withdrawInvitation } from "@/server/cabinets/invitations/withdraw";
import { listCabinets } from "@/server/cabinets/list";
import { changeRole } from "@/server/cabinets/members/change-role";
import { leaveCabinet } from "@/server/cabinets/members/leave";
import { listMembers } from "@/server/cabinets/members/list";
import { removeMember } from "@/server/cabinets/members/remove";
import { openCabinet } from "@/server/cabinets/open";
import { removeCabinet } from "@/server/cabinets/remove";
import { renameCabinet } from "@/server/cabinets/rename";
import { declineSupportRequests } from "@/server/support/decline";
import { getSupportAccess } from "@/server/support/get";
import { grantSupportAccess } from "@/server/support/grant";
import { revokeSupportAccess } from "@/server/support/revoke";
import { findForSupport } from "@/server/support/staff/find";
import { listSupportCabinets } from "@/server/support/staff/list-cabinets";
import { requestSupportAccess } from "@/server/support/staff/request-access";
import { mutation, query } from "../procedures";

/** Accounts, cabinets, plans and support. */
export const cabinetRouters = {
  account: {
    get: query(getProfile),
    rename: mutation(renameProfile),
    changePassword: mutation(changePassword),
    resendVerification: mutation(resendVerification),
    disconnect: mutation(disconnectProvider),
  },
  cabinets: {
    list: query(listCabinets),
    create: mutation(createCabinet),
    open: mutation(openCabinet),
    join: mutation(acceptInvitation),
    leave: mutation(leaveCabinet),
  },
  cabinet: {
    get: query(getCabinet),
    usage: query(getUsage),
    rename: mutation(renameCabinet),
    remove: mutation(removeCabinet),
  },
  members: { list: query(listMembers), changeRole: mutation(changeRole), remove: mutation(removeMember) },
  invitations: {
    list: query(listInvitations),
    create: mutation(invite),
    withdraw: mutation(withdrawInvitation),
  },
  apiKeys: { list: query(listApiKeys), create: mutation(createApiKey), revoke: mutation(revokeApiKey) },
  audit: { list: query(listAuditEntries), filters: query(listAuditFilters) },
  billing: {
    get: query(getBilling),
    checkout: mutation(startCheckout),
    portal: mutation(openBillingPortal),
    refresh: mutation(refreshBilling),
  },
  supportAccess: {
    get: query(getSupportAccess),
    grant: mutation(grantSupportAccess),
    revoke: mutation(revokeSupportAccess),
    decline: mutation(declineSupportRequests),
  },
  staff: {
    cabinets: query(listSupportCabinets),
    find: query(findForSupport),
    requestAccess: mutation(requestSupportAccess),
  },
};
