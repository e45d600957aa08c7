import { and, eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { db } from "@/db/client";
import { versions } from "@/db/schema/pipelines";
import { secrets } from "@/db/schema/secrets";
import { openConnection } from "@/server/agents/models/connection";
import { secretPartsOf } from "@/server/nodes/http-call/authenticate";
import { targetsIn } from "@/server/pipelines/live-references";
import { seenEpoch } from "@/server/runtime/hosting/seen-epochs";
import type { Run } from "@/server/runtime/run";
import { DISTINCTIVE_LENGTH } from "@/server/runtime/walk/scrub";
import { openCredential } from "./open";
import { bindingOf } from "./place";
import { Unopenable, unseal } from "./seal";

type VersionRef = Pick<Run, "cabinetId" | "pipelineId" | "versionId">;
type Open = () => Promise<string[]>;

const cache = new LRUCache<string, { epoch: number; secrets: Promise<string[]> }>({ max: 10_000 });

/** What every effect of a version is scrubbed of, since a remote may keep a secret and echo it to any later call. */
export function secretsOfVersion(version: VersionRef): Promise<string[]> {
  const { cabinetId, versionId } = version;
  const epoch = seenEpoch(cabinetId);
  const cached = cache.get(versionId);
  if (cached?.epoch === epoch) return cached.secrets;

  const secrets = readSecrets(version);
  cache.set(versionId, { epoch, secrets });
  secrets.catch(() => cache.delete(versionId));
  return secrets;
}

async function readSecrets(version: VersionRef): Promise<string[]> {
  const opened: string[] = [];
  for (const open of [...(await fieldSecrets(version)), ...(await referredSecrets(version))])
    opened.push(...(await open().catch(skipUnopenable)));
  // A pasted token often ends in a line break, and is sent without it.
  const trimmed = opened.map((secret) => secret.trim());
  return [...new Set(trimmed)].filter((secret) => secret.length >= DISTINCTIVE_LENGTH);
}

/** A damaged secret fails only the step that needs it. */
function skipUnopenable(error: unknown): string[] {
  if (error instanceof Unopenable) return [];
  throw error;
}

/** Those of the draft and of the other versions too: they went to the same remotes. */
async function fieldSecrets({ cabinetId, pipelineId }: VersionRef): Promise<Open[]> {
  const rows = await db()
    .select({ place: secrets.place, sealed: secrets.sealed })
    .from(secrets)
    .where(and(eq(secrets.cabinetId, cabinetId), eq(secrets.pipelineId, pipelineId)));
  const pipeline = { cabinetId, id: pipelineId };
  return rows.map((row) => async () => [unseal(row.sealed, bindingOf(pipeline, row.place))]);
}

async function referredSecrets({ cabinetId, versionId }: VersionRef): Promise<Open[]> {
  const [version] = await db()
    .select({ document: versions.document })
    .from(versions)
    .where(and(eq(versions.cabinetId, cabinetId), eq(versions.id, versionId)));
  return (version ? targetsIn(version.document) : []).flatMap(({ kind, targetId }) => {
    if (kind === "credential") return () => credentialSecrets(cabinetId, targetId);
    return kind === "model" ? () => modelSecrets(cabinetId, targetId) : [];
  });
}

async function credentialSecrets(cabinetId: string, id: string): Promise<string[]> {
  const credential = await openCredential({ cabinetId, id });
  if (!credential) return [];
  const { kind, secret } = credential;
  return kind === "url" ? [secret, ...secretPartsOf(new URL(secret))] : [secret];
}

async function modelSecrets(cabinetId: string, id: string): Promise<string[]> {
  const apiKey = (await openConnection(cabinetId, id))?.apiKey;
  return apiKey ? [apiKey] : [];
}
