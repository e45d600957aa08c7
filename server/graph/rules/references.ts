import { typeOfShape } from "@/server/expressions/shape";
import { ANY, type ValueType } from "@/server/expressions/types";
import { isObject, type Value } from "@/server/expressions/value";
import type { NodeFlow } from "../flow/visit";
import { blocking, warning, type Problem } from "../problem";
import { findReference, nounOf, type References } from "../references";
import { callsOf, receiverShapes } from "../surface";
import { receiverContractOf, type PlacedField } from "../walk-fields";
import { misfit } from "./misfit";
import type { Context, Rule } from "./rule";

/** What a node asks of the rest of the cabinet, and what the rest asks of Start. */
export const referenceProblems: Rule = (flow, context) => [
  ...flow.fields.flatMap((placed) => missingReferences(placed, context.references)),
  ...callsOf(flow).flatMap((call) => callProblems(call, context)),
  ...(flow.node === context.analysis.tree.start ? brokenCallers(flow, context) : []),
];

function missingReferences({ field, value, path, applies }: PlacedField, references: References): Problem[] {
  if (field.kind !== "reference" || !applies) return [];
  const ids = [value].flat().filter((id) => typeof id === "string");
  if (ids.every((id) => findReference(references, field.to, id))) return [];
  const noun = nounOf(field.to);
  const where = field.to === "knowledge" || field.to === "mission" ? "pipeline" : "cabinet";
  const message = `No ${noun} of this ${where} is chosen for "${field.label}".`;
  return [blocking("missing_reference", { field: path, message, fix: "Choose one, or create it." })];
}

function callProblems(call: ReturnType<typeof callsOf>[number], context: Context): Problem[] {
  const { field } = call;
  const { references } = context;
  if (call.pipeline === references.pipelineId) {
    const fix = "Choose another pipeline. To do something again, use a loop node.";
    return [blocking("cycle", { field, message: "This pipeline calls itself.", fix })];
  }

  const callee = references.pipeline?.find(({ id }) => id === call.pipeline);
  if (!callee) return [];
  const receiver = callee.published?.receivers.find(({ kind }) => kind === call.receiver);
  if (!receiver) {
    const title = receiverTitle(context, call.receiver);
    const lack = callee.published ? `is published with no ${title} receiver` : "isn't published";
    const fix = `Give its Start a ${title} receiver, and publish it.`;
    return [blocking("missing_reference", { field, message: `"${callee.name}" ${lack}.`, fix })];
  }

  const problems: Problem[] = [];
  const reason = misfit(call.payload, shapeType(receiver.shape));
  if (reason) {
    problems.push(
      blocking("type_mismatch", {
        field: call.payloadField,
        message: `"${callee.name}" would refuse this payload: ${reason}.`,
        fix: "Send what its shape declares, or change that shape.",
      }),
    );
  }
  if (callsBack(references, callee.id)) {
    problems.push(
      warning("cycle", {
        field,
        message: `"${callee.name}" can lead back to this pipeline, and a chain of calls fails after 16 hops.`,
        fix: "Make sure that a condition ends the chain, or remove one of the calls.",
      }),
    );
  }
  return problems;
}

function callsBack({ pipeline = [], pipelineId }: References, from: string): boolean {
  const reached = new Set([from]);
  for (const id of reached) {
    if (id === pipelineId) return true;
    const calls = pipeline.find((each) => each.id === id)?.published?.calls ?? [];
    for (const call of calls) reached.add(call.pipeline);
  }
  return false;
}

function brokenCallers(start: NodeFlow, context: Context): Problem[] {
  const { pipeline = [], pipelineId } = context.references;
  const before = pipeline.find(({ id }) => id === pipelineId)?.published?.receivers ?? [];
  const after = receiverShapes(context.contracts, start);

  return pipeline.flatMap(({ id, name, published }) => {
    const calls = id === pipelineId ? [] : (published?.calls ?? []);
    for (const call of calls.filter((each) => each.pipeline === pipelineId)) {
      const receiver = after.find(({ kind }) => kind === call.receiver);
      if (!receiver) {
        const title = receiverTitle(context, call.receiver);
        return blocking("breaks_caller", {
          field: start.fields.find(({ field }) => field.kind === "receivers")?.path,
          message: `"${name}" is published, and calls this pipeline at its ${title} receiver, which is gone.`,
          fix: `Put the receiver back, or first publish "${name}" without the call.`,
        });
      }

      const accepted = shapeType(before.find(({ kind }) => kind === call.receiver)?.shape);
      const reason = misfit(call.payload, shapeType(receiver.shape), accepted);
      if (!reason) continue;
      return blocking("breaks_caller", {
        field: receiver.field,
        message: `"${name}" is published, and this shape would refuse its payload: ${reason}.`,
        fix: `Let the shape take both payloads, publish "${name}" with the new one, and then narrow it.`,
      });
    }
    return [];
  });
}

function shapeType(shape: Value | undefined): ValueType {
  return isObject(shape) ? typeOfShape(shape) : ANY;
}

function receiverTitle({ contracts }: Context, kind: string): string {
  return receiverContractOf(contracts, kind)?.title ?? kind;
}
