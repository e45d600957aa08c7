import { countApprovals } from "@/server/approvals/count";
import { decide } from "@/server/approvals/decide";
import { listApprovals } from "@/server/approvals/list";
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
import { mutation, query } from "../procedures";

export const runRouters = {
  runs: {
    list: query(listRuns),
    stats: query(getStats),
    refusals: query(listRefusals),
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
};
