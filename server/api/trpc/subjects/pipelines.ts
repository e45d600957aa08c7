import { compareRun } from "@/server/behaviour/compare-run";
import { behaviourDiff } from "@/server/behaviour/diff";
import { listBots } from "@/server/channels/telegram/list";
import { createPipeline } from "@/server/pipelines/create";
import { duplicatePipeline } from "@/server/pipelines/duplicate";
import { exportPipeline } from "@/server/pipelines/export";
import { getPipeline } from "@/server/pipelines/get";
import { getReferences } from "@/server/pipelines/get-references";
import { importPipeline } from "@/server/pipelines/import";
import { listPipelines } from "@/server/pipelines/list";
import { listNodeTypes } from "@/server/pipelines/list-node-types";
import { listTemplates } from "@/server/pipelines/list-templates";
import { publish } from "@/server/pipelines/publish";
import { removePipeline } from "@/server/pipelines/remove";
import { renamePipeline } from "@/server/pipelines/rename";
import { replaceUrl } from "@/server/pipelines/replace-url";
import { saveDraft } from "@/server/pipelines/save-draft";
import { setPaused } from "@/server/pipelines/set-paused";
import { validateDraft } from "@/server/pipelines/validate";
import { diffVersion } from "@/server/pipelines/versions/diff";
import { getVersion } from "@/server/pipelines/versions/get";
import { listVersions } from "@/server/pipelines/versions/list";
import { loadVersion } from "@/server/pipelines/versions/load-into-draft";
import { republish } from "@/server/pipelines/versions/republish";
import { mutation, query } from "../procedures";

export const pipelineRouters = {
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
    replaceUrl: mutation(replaceUrl),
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
};
