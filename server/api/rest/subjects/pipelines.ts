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
import { route, type Route } from "../route";

export const pipelineRoutes: Route[] = [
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
  route("POST", "/pipelines/:id/receivers/:receiver/replace-url", replaceUrl),
  route("GET", "/pipelines/:id/bots", listBots),
  route("GET", "/pipelines/:id/versions", listVersions),
  route("GET", "/pipelines/:id/versions/:version", getVersion),
  route("GET", "/pipelines/:id/versions/:version/diff", diffVersion),
  route("POST", "/pipelines/:id/versions/:version/load", loadVersion),
  route("POST", "/pipelines/:id/versions/:version/republish", republish),
];
