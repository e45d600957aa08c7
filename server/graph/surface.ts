import { typeOfShape } from "@/server/expressions/shape";
import { ANY, NULL, objectOf, type ValueType } from "@/server/expressions/types";
import { isObject } from "@/server/expressions/value";
import type { Contracts } from "./contract";
import type { PipelineDocument } from "./document";
import { withinBounds } from "./flow/type-bounds";
import type { NodeFlow } from "./flow/visit";
import { analyse } from "./key-flow";
import type { Surface } from "./references";
import { itemGroups, siblingOf, type PlacedField } from "./walk-fields";

/** What other pipelines' validation must know of this one once it is published. */
export function surfaceOf(document: PipelineDocument, contracts: Contracts): Surface {
  const flows = [...analyse(document, contracts).flows.values()].filter((flow) => flow.reachable);
  return {
    receivers: flows
      .flatMap((flow) => receiverShapes(contracts, flow))
      .map(({ kind, shape }) => ({ kind, shape })),
    calls: flows.flatMap(callsOf).map(({ pipeline, receiver, payload }) => ({ pipeline, receiver, payload })),
  };
}

/** A node's receivers, each with its declared shape and the path of that field. */
export function receiverShapes(contracts: Contracts, { fields }: NodeFlow) {
  return fields
    .filter(({ field }) => field.kind === "receivers")
    .flatMap((list) => itemGroups(contracts, list))
    .flatMap(({ receiver, prefix, values }) => {
      if (!receiver) return [];
      const { kind, fields } = receiver.contract;
      const name = Object.keys(fields).find((each) => fields[each]?.kind === "shape");
      return { kind, shape: name === undefined ? undefined : values[name], field: prefix + (name ?? "") };
    });
}

/** The pipelines that a node starts, with the paths of the fields that say which and with what. */
export function callsOf({ fields, readings }: NodeFlow) {
  return fields.flatMap((placed) => {
    const { field, value } = placed;
    if (field.kind !== "reference" || !field.calls || !placed.applies || typeof value !== "string") return [];
    const sent = field.calls.payload === undefined ? undefined : siblingOf(placed, field.calls.payload);
    return {
      pipeline: value,
      receiver: field.calls.receiver,
      payload: sent ? withinBounds(payloadType(sent, readings)) : ANY,
      field: placed.path,
      payloadField: (sent ?? placed).path,
    };
  });
}

/** A payload is computed by a template, or filled in by a model to fit a shape. */
function payloadType({ field, value, path }: PlacedField, readings: NodeFlow["readings"]): ValueType {
  if (field.kind === "shape") return isObject(value) ? typeOfShape(value) : objectOf({});
  return readings.get(path)?.type ?? NULL;
}
