import { createModel } from "@/server/agents/models/create";
import { getModel } from "@/server/agents/models/get";
import { listModels } from "@/server/agents/models/list";
import { listOfferedModels } from "@/server/agents/models/list-offered";
import { removeModel } from "@/server/agents/models/remove";
import { testModel } from "@/server/agents/models/test";
import { updateModel } from "@/server/agents/models/update";
import { createMission, createRole } from "@/server/agents/prompts/create";
import { listMissions, listRoles } from "@/server/agents/prompts/list";
import { removeMission, removeRole } from "@/server/agents/prompts/remove";
import { updateMission, updateRole } from "@/server/agents/prompts/update";
import { compareRun } from "@/server/behaviour/compare-run";
import { behaviourDiff } from "@/server/behaviour/diff";
import { createPipeline } from "@/server/pipelines/create";
import { diffVersion } from "@/server/pipelines/diff-version";
import { duplicatePipeline } from "@/server/pipelines/duplicate";
import { exportPipeline } from "@/server/pipelines/export";
import { getPipeline } from "@/server/pipelines/get";
import { getVersion } from "@/server/pipelines/get-version";
import { importPipeline } from "@/server/pipelines/import";
import { listPipelines } from "@/server/pipelines/list";
import { listNodeTypes } from "@/server/pipelines/list-node-types";
import { listTemplates } from "@/server/pipelines/list-templates";
import { listVersions } from "@/server/pipelines/list-versions";
import { loadVersion } from "@/server/pipelines/load-version";
import { publish } from "@/server/pipelines/publish";
import { getReferences } from "@/server/pipelines/references";
import { removePipeline } from "@/server/pipelines/remove";
import { renamePipeline } from "@/server/pipelines/rename";
import { republish } from "@/server/pipelines/republish";
import { saveDraft } from "@/server/pipelines/save-draft";
import { setPaused } from "@/server/pipelines/set-paused";
import { validateDraft } from "@/server/pipelines/validate";
import { decide } from "@/server/approvals/decide";
import { listApprovals } from "@/server/approvals/list";
import { getAccess, setAccess } from "@/server/portals/access";
import { connectRoute } from "@/server/portals/connect-route";
import { deliverAgain } from "@/server/portals/deliver-again";
import { getMap } from "@/server/portals/get-map";
import { listMessages } from "@/server/portals/list-messages";
import { listMirrors } from "@/server/portals/list-mirrors";
import { removeRoute } from "@/server/portals/remove-route";
import { listBots } from "@/server/channels/telegram/list";
import { getAnswers } from "@/server/runs/answers";
import { cancel } from "@/server/runs/cancel";
import { getRun } from "@/server/runs/get";
import { getRunDocument } from "@/server/runs/get-document";
import { getRunInput } from "@/server/runs/get-input";
import { getRunPayload } from "@/server/runs/get-payload";
import { getTrace } from "@/server/runs/get-trace";
import { countApprovals } from "@/server/approvals/count";
import { latestKeys } from "@/server/runs/latest-keys";
import { listRuns } from "@/server/runs/list";
import { listTestReceivers } from "@/server/runs/list-test-receivers";
import { getStats } from "@/server/runs/stats";
import { replayRun } from "@/server/runs/replay";
import { resume } from "@/server/runs/resume";
import { runTest } from "@/server/runs/run-test";
import { createCredential } from "@/server/secrets/create-credential";
import { listCredentials } from "@/server/secrets/list-credentials";
import { removeCredential } from "@/server/secrets/remove-credential";
import { updateCredential } from "@/server/secrets/update-credential";
import { proposalRoutes } from "./proposal-routes";
import { knowledgeRoutes } from "./knowledge-routes";
import { route, type Route } from "./route";
import { serviceRoutes } from "./service-routes";

/** The first route that matches is taken, so a fixed segment goes before an `:id` in the same place. */
export const routes: Route[] = [
  ...serviceRoutes,
  ...knowledgeRoutes,
  route("GET", "/node-types", listNodeTypes),
  route("GET", "/templates", listTemplates),
  route("GET", "/pipelines", listPipelines),
  route("POST", "/pipelines", createPipeline),
  route("POST", "/pipelines/import", importPipeline),
  route("GET", "/pipelines/:id", getPipeline),
  route("PATCH", "/pipelines/:id", renamePipeline),
  route("DELETE", "/pipelines/:id", removePipeline),
  route("PUT", "/pipelines/:id/paused", setPaused),
  route("POST", "/pipelines/:id/duplicate", duplicatePipeline),
  route("GET", "/pipelines/:id/export", exportPipeline),
  route("PUT", "/pipelines/:id/draft", saveDraft),
  route("GET", "/pipelines/:id/references", getReferences),
  route("POST", "/pipelines/:id/validate", validateDraft),
  route("POST", "/pipelines/:id/publish", publish),
  route("GET", "/pipelines/:id/bots", listBots),
  route("GET", "/pipelines/:id/versions", listVersions),
  route("GET", "/pipelines/:id/versions/:version", getVersion),
  route("GET", "/pipelines/:id/versions/:version/diff", diffVersion),
  route("POST", "/pipelines/:id/versions/:version/load", loadVersion),
  route("POST", "/pipelines/:id/versions/:version/republish", republish),
  route("GET", "/pipelines/:id/test-receivers", listTestReceivers),
  route("POST", "/pipelines/:id/behaviour-diff", behaviourDiff),
  route("POST", "/runs/:id/compare", compareRun),
  route("POST", "/pipelines/:id/test", runTest),
  route("GET", "/pipelines/:pipeline/runs", listRuns),
  route("GET", "/pipelines/:pipelineId/latest-keys", latestKeys),
  route("GET", "/runs", listRuns),
  route("GET", "/runs/stats", getStats),
  route("GET", "/runs/:id", getRun),
  route("GET", "/runs/:id/trace", getTrace),
  route("GET", "/runs/:id/answers", getAnswers),
  route("GET", "/runs/:id/document", getRunDocument),
  route("GET", "/runs/:id/input", getRunInput),
  route("GET", "/runs/:id/payload", getRunPayload),
  route("POST", "/runs/:id/replay", replayRun),
  route("POST", "/runs/:id/resume", resume),
  route("POST", "/runs/:id/cancel", cancel),
  route("GET", "/approvals", listApprovals),
  route("GET", "/approvals/count", countApprovals),
  route("POST", "/approvals/:id", decide),
  route("GET", "/mirrors", listMirrors),
  route("GET", "/mirrors/:id/messages", listMessages),
  route("POST", "/messages/:id/deliver", deliverAgain),
  route("GET", "/routes", getMap),
  route("POST", "/routes", connectRoute),
  route("DELETE", "/routes/:id", removeRoute),
  route("GET", "/pipelines/:id/access", getAccess),
  route("PUT", "/pipelines/:id/access", setAccess),
  route("GET", "/models", listModels),
  route("POST", "/models", createModel),
  route("POST", "/models/test", testModel),
  route("POST", "/models/offered", listOfferedModels),
  route("GET", "/models/:id", getModel),
  route("PATCH", "/models/:id", updateModel),
  route("DELETE", "/models/:id", removeModel),
  route("GET", "/roles", listRoles),
  route("POST", "/roles", createRole),
  route("PATCH", "/roles/:id", updateRole),
  route("DELETE", "/roles/:id", removeRole),
  route("GET", "/pipelines/:pipeline/missions", listMissions),
  route("POST", "/pipelines/:pipeline/missions", createMission),
  route("PATCH", "/missions/:id", updateMission),
  route("DELETE", "/missions/:id", removeMission),
  route("GET", "/credentials", listCredentials),
  route("POST", "/credentials", createCredential),
  route("PATCH", "/credentials/:id", updateCredential),
  route("DELETE", "/credentials/:id", removeCredential),
  ...proposalRoutes,
];
