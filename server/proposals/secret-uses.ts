import type { Contracts } from "@/server/graph/contract";
import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import { destinationOf } from "@/server/graph/origin";
import { isSavedMarker } from "@/server/graph/secret-marker";
import { fieldsOf, siblingOf, type PlacedField } from "@/server/graph/walk-fields";

/** A field through which a document sends, or checks callers against, a saved secret or a credential. */
export interface SecretUse {
  node: PipelineNode;
  placed: PlacedField;
  credential?: string;
  /** The same for two uses that give the same secret to the same party. */
  grant: string;
  /** The same for one field of one node, whatever it holds. */
  slot: string;
}

/** Takes a document as it reads, with `{"saved": true}` in each field that has a secret. */
export function secretUsesOf(contracts: Contracts, shown: PipelineDocument): SecretUse[] {
  return shown.nodes.flatMap((node) =>
    fieldsOf(contracts, node).flatMap((placed): SecretUse[] => {
      const { field, value, applies, secretPath, group } = placed;
      if (!applies) return [];
      const use = { node, placed, slot: slotOf(node, placed) };

      if (field.kind === "secret" && isSavedMarker(value)) {
        const holder = [node.id, node.type, group.receiver?.contract.kind, secretPath];
        return [{ ...use, grant: JSON.stringify([...holder, addressOf(placed)]) }];
      }
      if (field.kind === "reference" && field.to === "credential" && typeof value === "string") {
        return [{ ...use, credential: value, grant: JSON.stringify([value, addressOf(placed)]) }];
      }
      return [];
    }),
  );
}

export function slotOf(node: PipelineNode, placed: PlacedField): string {
  return JSON.stringify([node.id, placed.secretPath]);
}

/** Where it goes. An origin that expressions decide is known only by its whole template. */
function addressOf(placed: PlacedField) {
  const boundTo = "boundTo" in placed.field ? placed.field.boundTo : undefined;
  if (boundTo === undefined) return undefined;
  const template = siblingOf(placed, boundTo)?.value;
  return destinationOf(placed) ?? (typeof template === "string" ? { template } : undefined);
}
