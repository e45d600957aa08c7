import { initTRPC, type TRPCMutationProcedure, type TRPCQueryProcedure } from "@trpc/server";
import type { z } from "zod";
import type { Actor } from "@/server/access/actor";
import type { Person, PersonalUseCase } from "@/server/access/person";
import type { UseCase } from "@/server/access/use-case";
import { losslessTransformer } from "@/server/expressions/transformer";
import { Refusal } from "@/server/foundations/refusal";
import { failureOf } from "../failure";

/** Each is looked up only by a procedure that needs it, and throws a Refusal if there is none. */
export interface Context {
  person(): Promise<Person>;
  actor(): Promise<Actor>;
}

export interface Meta {
  useCase: UseCase | PersonalUseCase;
}

const t = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    transformer: losslessTransformer,
    errorFormatter({ shape, error, path }) {
      const ownFault = error.code === "INTERNAL_SERVER_ERROR" || error.cause instanceof Refusal;
      const cause = ownFault
        ? error.cause
        : new Refusal("malformed", "This isn't a call that the server knows. Reload the page.");
      const { status, message, kind, code, problems } = failureOf(cause, `tRPC ${path}`);
      const refusal = { kind, code, problems };
      return { code: shape.code, message, data: { httpStatus: status, refusal } };
    },
  });

export const router = t.router;

type AnyUseCase<Input extends z.ZodType, Output extends z.ZodType> =
  UseCase<Input, Output> | PersonalUseCase<Input, Output>;

interface Signature<Input extends z.ZodType, Output extends z.ZodType> {
  /** A call whose fields are all optional may be made with no input. */
  input: Record<string, never> extends z.input<Input> ? z.input<Input> | void : z.input<Input>;
  output: z.output<Output>;
  meta: Meta;
}

export function isPersonal(useCase: Meta["useCase"]): useCase is PersonalUseCase {
  return useCase.needs === "person" || useCase.needs === "staff";
}

function procedureOf<Input extends z.ZodType, Output extends z.ZodType>(
  type: "query" | "mutation",
  typed: AnyUseCase<Input, Output>,
): unknown {
  // A use case parses its own input, so it can safely be called with anything.
  const useCase = typed as Meta["useCase"];
  const procedure = t.procedure.meta({ useCase }).input((input) => input ?? {});
  return procedure[type](async ({ ctx, input }) =>
    isPersonal(useCase) ? useCase(await ctx.person(), input) : useCase(await ctx.actor(), input),
  );
}

// The casts give clients the use case's types, which tRPC can't infer through a generic function.
export function query<Input extends z.ZodType, Output extends z.ZodType>(useCase: AnyUseCase<Input, Output>) {
  return procedureOf("query", useCase) as TRPCQueryProcedure<Signature<Input, Output>>;
}

export function mutation<Input extends z.ZodType, Output extends z.ZodType>(
  useCase: AnyUseCase<Input, Output>,
) {
  return procedureOf("mutation", useCase) as TRPCMutationProcedure<Signature<Input, Output>>;
}
