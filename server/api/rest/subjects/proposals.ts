import { acceptProposal } from "@/server/proposals/accept";
import { createProposal } from "@/server/proposals/create";
import { getProposal } from "@/server/proposals/get";
import { listProposals } from "@/server/proposals/list";
import { previewChange } from "@/server/proposals/preview";
import { rejectProposal } from "@/server/proposals/reject";
import { askForChange } from "@/server/proposals/requests/ask";
import { getChangeRequest } from "@/server/proposals/requests/get";
import { listChangeRequests } from "@/server/proposals/requests/list";
import { stopChangeRequest } from "@/server/proposals/requests/stop";
import { simulateChange } from "@/server/proposals/simulate";
import { updateProposal } from "@/server/proposals/update";
import { route, type Route } from "../route";

export const proposalRoutes: Route[] = [
  route("GET", "/proposals", listProposals),
  route("GET", "/pipelines/:pipeline/proposals", listProposals),
  route("POST", "/pipelines/:id/proposals", createProposal),
  route("POST", "/pipelines/:id/preview", previewChange),
  route("POST", "/pipelines/:id/simulate", simulateChange),
  route("GET", "/proposals/:id", getProposal),
  route("POST", "/proposals/:id/accept", acceptProposal),
  route("POST", "/proposals/:id/reject", rejectProposal),
  route("POST", "/proposals/:id/update", updateProposal),
  route("POST", "/pipelines/:id/change-requests", askForChange),
  route("GET", "/pipelines/:pipeline/change-requests", listChangeRequests),
  route("GET", "/change-requests/:id", getChangeRequest),
  route("POST", "/change-requests/:id/stop", stopChangeRequest),
];
