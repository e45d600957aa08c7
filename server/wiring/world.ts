import { outlastOutage } from "@/db/outlast";
import { mcpServer } from "@/server/agents/mcp-server";
import { recall } from "@/server/agents/memory";
import { askModel } from "@/server/agents/models/ask";
import { readPipeline } from "@/server/agents/read-pipeline";
import { sendText } from "@/server/channels/send-text";
import { searchForRun } from "@/server/knowledge/search-for-run";
import type { World } from "@/server/nodes/ports";
import { guardedFetch } from "@/server/outbound/fetch";
import { guardedRequest } from "@/server/outbound/request";
import { progressOf } from "@/server/runs/progress";
import type { WorldRequest } from "@/server/runtime/walk/walk";
import { secretsOfVersion } from "@/server/secrets/of-version";
import { openCredential, openSecret } from "@/server/secrets/open";

export async function openWorld(attempt: WorldRequest): Promise<World> {
  const { cabinetId, pipelineId, versionId } = attempt.run;
  /** What this attempt sends, which no redirect may take elsewhere. */
  const secrets: string[] = [];
  const concealed: string[] = [];
  const options = { signal: attempt.signal, secrets };

  function conceal(secret: string): void {
    if (secret === "") return;
    secrets.push(secret);
    concealed.push(secret);
    attempt.conceal(secret);
  }

  function read<Result>(query: () => Promise<Result>): Promise<Result> {
    return outlastOutage(query, () => attempt.signal.throwIfAborted());
  }

  const ofVersion = await read(() => secretsOfVersion(attempt.run));
  for (const secret of ofVersion) attempt.conceal(secret);
  concealed.push(...ofVersion);

  const reach = { signal: attempt.signal, conceal, fetch: guardedFetch(options) };
  return {
    ...reach,
    idempotencyKey: attempt.idempotencyKey,
    request: (request) => guardedRequest(request, options),
    askModel: (question, onText) => askModel(cabinetId, reach, question, onText),
    progress: progressOf(attempt.run.id, attempt.nodeId, concealed),
    recall: (turns) => recall(attempt.run, attempt.nodeId, turns),
    mcpServer: (address) => mcpServer(address, reach),
    searchKnowledge: (...search) => searchForRun(attempt.run, ...search),
    readPipeline: () => readPipeline(attempt.run),
    sendText: (address, text) => sendText(attempt.run, reach, address, text),
    async secret({ path }, boundTo) {
      const place = { cabinetId, pipelineId, versionId, nodeId: attempt.nodeId, path, boundTo };
      const secret = await read(() => openSecret(place));
      if (secret !== undefined) conceal(secret);
      return secret;
    },
    async credential(id) {
      const credential = await read(() => openCredential({ cabinetId, id }));
      if (credential) conceal(credential.secret);
      return credential;
    },
  };
}
