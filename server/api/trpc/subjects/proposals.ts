import { acceptProposal } from "@/server/proposals/accept";
import { getProposal } from "@/server/proposals/get";
import { listProposals } from "@/server/proposals/list";
import { rejectProposal } from "@/server/proposals/reject";
import { askForChange } from "@/server/proposals/requests/ask";
import { listChangeRequests } from "@/server/proposals/requests/list";
import { stopChangeRequest } from "@/server/proposals/requests/stop";
import { updateProposal } from "@/server/proposals/update";
import { mutation, query } from "../procedures";

export const proposalRouters = {
  proposals: {
    list: query(listProposals),
    get: query(getProposal),
    accept: mutation(acceptProposal),
    reject: mutation(rejectProposal),
    update: mutation(updateProposal),
  },
  changeRequests: {
    list: query(listChangeRequests),
    ask: mutation(askForChange),
    stop: mutation(stopChangeRequest),
  },
};
