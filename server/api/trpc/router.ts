import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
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
import { knowledgeRouters } from "./knowledge-routers";
import { mutation, query, router } from "./procedures";
import { proposalRouters } from "./proposal-routers";
import { serviceRouters } from "./service-routers";

export const appRouter = router({
  ...serviceRouters,
  ...proposalRouters,
  ...knowledgeRouters,
  nodeTypes: query(listNodeTypes),
  pipelines: {
    list: query(listPipelines),
    get: query(getPipeline),
    templates: query(listTemplates),
    create: mutation(createPipeline),
    import: mutation(importPipeline),
    export: query(exportPipeline),
    duplicate: mutation(duplicatePipeline),
    rename: mutation(renamePipeline),
    setPaused: mutation(setPaused),
    remove: mutation(removePipeline),
    saveDraft: mutation(saveDraft),
    references: query(getReferences),
    validate: query(validateDraft),
    publish: mutation(publish),
    bots: query(listBots),
  },
  behaviour: { diff: query(behaviourDiff), compare: mutation(compareRun) },
  versions: {
    list: query(listVersions),
    get: query(getVersion),
    diff: query(diffVersion),
    load: mutation(loadVersion),
    republish: mutation(republish),
  },
  runs: {
    list: query(listRuns),
    stats: query(getStats),
    testReceivers: query(listTestReceivers),
    get: query(getRun),
    trace: query(getTrace),
    answers: query(getAnswers),
    document: query(getRunDocument),
    input: query(getRunInput),
    payload: query(getRunPayload),
    latestKeys: query(latestKeys),
    test: mutation(runTest),
    replay: mutation(replayRun),
    resume: mutation(resume),
    cancel: mutation(cancel),
  },
  approvals: { list: query(listApprovals), count: query(countApprovals), decide: mutation(decide) },
  portals: {
    map: query(getMap),
    mirrors: query(listMirrors),
    connect: mutation(connectRoute),
    disconnect: mutation(removeRoute),
    messages: query(listMessages),
    deliverAgain: mutation(deliverAgain),
    access: query(getAccess),
    setAccess: mutation(setAccess),
  },
  models: {
    list: query(listModels),
    get: query(getModel),
    create: mutation(createModel),
    update: mutation(updateModel),
    remove: mutation(removeModel),
    test: mutation(testModel),
    offered: mutation(listOfferedModels),
  },
  roles: {
    list: query(listRoles),
    create: mutation(createRole),
    update: mutation(updateRole),
    remove: mutation(removeRole),
  },
  missions: {
    list: query(listMissions),
    create: mutation(createMission),
    update: mutation(updateMission),
    remove: mutation(removeMission),
  },
  credentials: {
    list: query(listCredentials),
    create: mutation(createCredential),
    update: mutation(updateCredential),
    remove: mutation(removeCredential),
  },
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
