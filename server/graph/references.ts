import { z } from "zod";
import type { ValueType } from "@/server/expressions/types";
import type { ReferenceKind } from "./contract";
import { valueSchema } from "./document";
import { ownMirrorSchema } from "./mirrors";

const namedSchema = z.object({ id: z.string(), name: z.string() });
const promptSchema = namedSchema.extend({ text: z.string(), pipelineId: z.string().nullish() });

/** What a published version shows to other pipelines. `surfaceOf` makes it, so it can be kept with the version. */
const surfaceSchema = z.object({
  receivers: z.array(z.object({ kind: z.string(), shape: valueSchema.optional() })),
  /** The pipelines that it starts, at which kind of receiver, and with what. */
  calls: z.array(z.object({ pipeline: z.string(), receiver: z.string(), payload: z.custom<ValueType>() })),
});

/** All that validation needs to know of the cabinet. A kind with no list has no members. */
export const referencesSchema = z.object({
  /** The pipeline that is being validated. */
  pipelineId: z.string().optional(),
  /** Whether the cabinet's plan allows PRO nodes. */
  pro: z.boolean(),
  /** Every pipeline of the cabinet, this one too. */
  pipeline: z.array(namedSchema.extend({ published: surfaceSchema.optional() })).optional(),
  credential: z.array(namedSchema.extend({ kind: z.string(), origin: z.string() })).optional(),
  role: z.array(promptSchema).optional(),
  mission: z.array(promptSchema).optional(),
  model: z.array(namedSchema).optional(),
  knowledge: z.array(namedSchema).optional(),
  /** This pipeline's mirrors, with their routes. */
  mirrors: z.array(ownMirrorSchema).optional(),
});

export type Named = z.infer<typeof namedSchema>;
export type Surface = z.infer<typeof surfaceSchema>;
export type References = z.infer<typeof referencesSchema>;

export function nounOf(kind: ReferenceKind): string {
  return kind === "knowledge" ? "knowledge base" : kind;
}

export function findReference(
  references: References,
  kind: ReferenceKind,
  id: string,
): (Named & { text?: string }) | undefined {
  return references[kind]?.find((named) => named.id === id);
}
