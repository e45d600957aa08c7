import { contracts as installed } from "@/server/contracts";
import { stringifyJson } from "@/server/expressions/json";
import type { Value } from "@/server/expressions/value";
import type { Contracts, FieldOf } from "@/server/graph/contract";
import type { PipelineDocument } from "@/server/graph/document";
import { destinationOf } from "@/server/graph/origin";
import { mapFields, type FieldGroup } from "@/server/graph/walk-fields";
import { placeKey, type Place } from "./place";

export interface SecretField {
  place: Place;
  /** Its path, as a problem names it. */
  field: string;
  /** What tells its list item from the others, were it renamed. */
  likeness(): string;
  declared: FieldOf<"secret">;
  value: Value | undefined;
}

/** The document with each secret field, set or not, hidden or not, holding what `replace` gives. */
export function mapSecretFields(
  contracts: Contracts,
  document: PipelineDocument,
  replace: (secret: SecretField) => Value | undefined,
): PipelineDocument {
  const nodes = document.nodes.map((node) => {
    // A node that was just dropped on the canvas has no fields yet, whatever id it was given.
    if (!node.config) return node;
    return mapFields(contracts, node, (placed) => {
      const { field, path, secretPath, value } = placed;
      if (field.kind !== "secret") return value;
      const place = { nodeId: node.id, path: secretPath, boundTo: destinationOf(placed) };
      return replace({
        place,
        field: path,
        likeness: () => likenessOf(placed.group),
        declared: field,
        value,
      });
    });
  });
  return { ...document, nodes };
}

function likenessOf({ fields, values, identity }: FieldGroup): string {
  const plain = Object.keys(fields).filter((name) => name !== identity && fields[name]?.kind !== "secret");
  return stringifyJson(plain.map((name) => values[name]));
}

/** The keys of the places where this document could have a secret. */
export function secretPlacesOf(document: PipelineDocument): string[] {
  const places: string[] = [];
  mapSecretFields(installed(), document, ({ place, value }) => {
    places.push(placeKey(place));
    return value;
  });
  return places;
}
