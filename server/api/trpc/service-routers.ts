import { changePassword } from "@/server/accounts/change-password";
import { disconnectProvider, getProfile, renameProfile } from "@/server/accounts/profile";
import { resendVerification } from "@/server/accounts/verify-email";
import { openBillingPortal, startCheckout } from "@/server/billing/checkout";
import { getBilling, refreshBilling } from "@/server/billing/status";
import { acceptInvitation } from "@/server/cabinets/accept-invitation";
import { createApiKey, listApiKeys, revokeApiKey } from "@/server/cabinets/api-keys";
import { listAuditEntries, listAuditFilters } from "@/server/cabinets/audit-log";
import { getCabinet } from "@/server/cabinets/get";
import { invite, listInvitations, withdrawInvitation } from "@/server/cabinets/invitations";
import { changeRole, leaveCabinet, listMembers, removeMember } from "@/server/cabinets/members";
import { createCabinet, listCabinets, openCabinet } from "@/server/cabinets/memberships";
import { removeCabinet } from "@/server/cabinets/remove";
import { renameCabinet } from "@/server/cabinets/rename";
import { getUsage } from "@/server/cabinets/usage";
import { findForSupport, listSupportCabinets, requestSupportAccess } from "@/server/support/console";
import {
  declineSupportRequests,
  getSupportAccess,
  grantSupportAccess,
  revokeSupportAccess,
} from "@/server/support/grant";
import { mutation, query } from "./procedures";

/** Accounts, cabinets, plans and support. */
export const serviceRouters = {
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
