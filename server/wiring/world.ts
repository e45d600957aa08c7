import type { World } from "@/server/nodes/ports";
import { guardedFetch } from "@/server/outbound/fetch";
import { guardedRequest } from "@/server/outbound/request";
import type { WorldRequest } from "@/server/runtime/walk";
import { openCredential, openSecret } from "@/server/secrets/open";

export function openWorld(attempt: WorldRequest): World {
  const { cabinetId, pipelineId, versionId } = attempt.run;
  const secrets: string[] = [];
  const options = { signal: attempt.signal, secrets };

  function conceal(secret: string): void {
    if (secret === "") return;
    secrets.push(secret);
    attempt.conceal(secret);
  }

  return {
    idempotencyKey: attempt.idempotencyKey,
    signal: attempt.signal,
    conceal,
    request: (request) => guardedRequest(request, options),
    fetch: guardedFetch(options),
    async secret({ path }, boundTo) {
      const secret = await openSecret({
        cabinetId,
        pipelineId,
        versionId,
        nodeId: attempt.nodeId,
        path,
        boundTo,
      });
      if (secret !== undefined) conceal(secret);
      return secret;
    },
    async credential(id) {
      const credential = await openCredential({ cabinetId, id });
      if (credential) conceal(credential.secret);
      return credential;
    },
  };
}
