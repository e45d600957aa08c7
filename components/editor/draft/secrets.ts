import type { Value } from "@/server/expressions/value";
import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import { sameValue } from "@/server/graph/same-value";
import { holdsSecret, isSavedMarker } from "@/server/graph/secret-marker";
import { mapFields, siblingOf } from "@/server/graph/walk-fields";

/*
 * A secret's field holds a write (typed text, or null to delete) only in the current document, and only until
 * that is saved. History, the clipboard and the browser's storage never hold one.
 */

interface SecretField {
  /** The same after its list is reordered. */
  key: string;
  node: string;
  path: string;
  value: Value | undefined;
  /** The value of the field that says where it is sent. */
  destination: Value | undefined;
}

function mapSecrets(
  document: PipelineDocument,
  contracts: Contracts,
  change: (secret: SecretField) => Value | undefined,
): PipelineDocument {
  const nodes = document.nodes.map((node) =>
    mapFields(contracts, node, (placed) => {
      const { field, path, secretPath, value } = placed;
      if (field.kind !== "secret") return value;
      const destination = field.boundTo ? siblingOf(placed, field.boundTo)?.value : undefined;
      const changed = change({ key: `${node.id}/${secretPath}`, node: node.id, path, value, destination });
      return sameValue(changed, value) ? value : changed;
    }),
  );
  return nodes.every((node, index) => node === document.nodes[index]) ? document : { ...document, nodes };
}

function secretsOf(document: PipelineDocument, contracts: Contracts): Map<string, SecretField> {
  const secrets = new Map<string, SecretField>();
  mapSecrets(document, contracts, (secret) => {
    secrets.set(secret.key, secret);
    return secret.value;
  });
  return secrets;
}

export function withoutSecrets(document: PipelineDocument, contracts: Contracts): PipelineDocument {
  return mapSecrets(document, contracts, () => undefined);
}

/** As it will read once it is saved. */
export function withoutWrites(document: PipelineDocument, contracts: Contracts): PipelineDocument {
  return mapSecrets(document, contracts, ({ value }) => (holdsSecret(value) ? { saved: true } : undefined));
}

export function hasWrites(document: PipelineDocument, contracts: Contracts): boolean {
  return [...secretsOf(document, contracts).values()].some(
    ({ value }) => value !== undefined && value !== "" && !isSavedMarker(value),
  );
}

export function sameButForSecrets(a: PipelineDocument, b: PipelineDocument, contracts: Contracts): boolean {
  return sameValue(withoutSecrets(a, contracts), withoutSecrets(b, contracts));
}

/** Secrets stand outside history: a restored document takes those of the current one, where they go to the same place. */
export function withSecretsOf(
  restored: PipelineDocument,
  current: PipelineDocument,
  contracts: Contracts,
): PipelineDocument {
  const secrets = secretsOf(current, contracts);
  return mapSecrets(restored, contracts, ({ key, value, destination }) => {
    const now = secrets.get(key);
    return now && sameValue(now.destination, destination) ? now.value : value;
  });
}

/** After a save, each field that still holds what was sent reads as the server says it does. */
export function settleSecrets(
  current: PipelineDocument,
  sent: PipelineDocument,
  saved: { node: string; field: string }[],
  contracts: Contracts,
): PipelineDocument {
  const sentSecrets = secretsOf(sent, contracts);
  const savedFields = new Set(saved.map(({ node, field }) => `${node}/${field}`));
  return mapSecrets(current, contracts, ({ key, value }) => {
    const was = sentSecrets.get(key);
    if (!was || !sameValue(was.value, value)) return value;
    return savedFields.has(`${was.node}/${was.path}`) ? { saved: true } : undefined;
  });
}
