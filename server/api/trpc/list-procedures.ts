import type { AnyTRPCProcedure } from "@trpc/server";
import type { Meta } from "./procedures";
import { appRouter } from "./router";

/** The use case behind each procedure, by its dotted path. */
export function listProcedures(): Map<string, Meta["useCase"]> {
  // tRPC keeps this record flat, though its type is nested.
  const flat = appRouter._def.procedures as unknown as Record<string, AnyTRPCProcedure>;
  // query() and mutation() give every procedure its Meta.
  return new Map(Object.entries(flat).map(([path, { _def }]) => [path, (_def.meta as Meta).useCase]));
}
