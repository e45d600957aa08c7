import { countApprovals } from "@/server/approvals/count";
import { decide } from "@/server/approvals/decide";
import { listApprovals } from "@/server/approvals/list";
import { compareRun } from "@/server/behaviour/compare-run";
import { behaviourDiff } from "@/server/behaviour/diff";
import { getAnswers } from "@/server/runs/answers";
import { cancel } from "@/server/runs/cancel";
import { getRun } from "@/server/runs/get";
import { getRunDocument } from "@/server/runs/get-document";
import { getRunInput } from "@/server/runs/get-input";
import { getRunPayload } from "@/server/runs/get-payload";
import { getTrace } from "@/server/runs/get-trace";
import { latestKeys } from "@/server/runs/latest-keys";
import { listRuns } from "@/server/runs/list";
import { listRefusals } from "@/server/runs/list-refusals";
import { listTestReceivers } from "@/server/runs/list-test-receivers";
import { replayRun } from "@/server/runs/replay";
import { resume } from "@/server/runs/resume";
import { runTest } from "@/server/runs/run-test";
import { getStats } from "@/server/runs/stats";
import { route, type Route } from "../route";

export const runRoutes: Route[] = [
  route("GET", "/pipelines/:id/test-receivers", listTestReceivers),
  route("POST", "/pipelines/:id/behaviour-diff", behaviourDiff),
  route("POST", "/runs/:id/compare", compareRun),
  route("POST", "/pipelines/:id/test", runTest),
  route("GET", "/pipelines/:pipeline/runs", listRuns),
  route("GET", "/pipelines/:pipelineId/latest-keys", latestKeys),
  route("GET", "/runs", listRuns),
  route("GET", "/runs/stats", getStats),
  route("GET", "/refusals", listRefusals),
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
];
