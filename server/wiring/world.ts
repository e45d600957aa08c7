import type { World } from "@/server/nodes/ports";
import { guardedFetch } from "@/server/outbound/fetch";
import { guardedRequest } from "@/server/outbound/request";
import { openCredential, openSecret } from "@/server/secrets/open";

interface Attempt extends Pick<World, "idempotencyKey" | "signal" | "conceal"> {
  run: { cabinetId: string; pipelineId: string; versionId: string };
  nodeId: string;
}

export function openWorld(attempt: Attempt): World {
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
