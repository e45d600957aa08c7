import { z } from "zod";
import type { Actor } from "@/server/access/actor";
import { idSchema } from "@/server/access/schemas";
import { defineUseCase, type UseCase } from "@/server/access/use-case";
import { stringifyJson } from "@/server/expressions/json";
import { isObject, type Value } from "@/server/expressions/value";
import type { Refusal } from "@/server/foundations/refusal";
import { isBlocking, withFix, type Problem } from "@/server/graph/problem";

const MOST_PROBLEMS = 20;

/** What a model can do in Portico, through MCP or when it is asked for a change. It answers with text. */
export interface Tool {
  name: string;
  /** What it is doing, as progress shows it. */
  title: string;
  /** Its summary is the description that the model reads. */
  useCase: UseCase<z.ZodType, z.ZodString>;
}

interface Definition<Input extends z.ZodType> {
  name: string;
  title: string;
  description: string;
  needs: "read" | "propose";
  input: Input;
  /** Anything but text goes out as JSON. */
  run(actor: Actor, input: z.output<Input>): Promise<object | string>;
}

export function defineTool<Input extends z.ZodType>(definition: Definition<Input>): Tool {
  const { name, title, description, needs, input, run } = definition;
  const useCase = defineUseCase({
    summary: description,
    needs,
    input,
    output: z.string(),
    async run(actor, parsed) {
      const answer = await run(actor, parsed);
      return typeof answer === "string" ? answer : stringifyJson(answer);
    },
  });
  // A use case parses its own input, so it can safely be called with anything.
  return { name, title, useCase: useCase as Tool["useCase"] };
}

export const pipelineField = idSchema.describe("The pipeline's id.");

/** One line for each, those that block publishing first. */
export function problemLines(problems: Problem[]): string[] {
  const lines = problems
    .toSorted((a, b) => Number(isBlocking(b)) - Number(isBlocking(a)))
    .slice(0, MOST_PROBLEMS)
    .map((problem) => {
      const { severity, code, node, field } = problem;
      const where = [node && `node "${node}"`, field && `field \`${field}\``].filter(Boolean).join(", ");
      return `${severity} ${code}${where && ` (${where})`}: ${withFix(problem)}`;
    });
  const more = problems.length - lines.length;
  return more > 0 ? [...lines, `And ${more} more.`] : lines;
}

export function refusalText({ message, problems = [] }: Pick<Refusal, "message" | "problems">): string {
  const needsList = problems.length > 1 || problems.some(({ field }) => field && !message.includes(field));
  return [message, ...(needsList ? problemLines(problems) : [])].join("\n");
}

/** A value cut down to about this many characters, in a way that keeps its shape and says what is left out. */
export function abridge(value: Value, room: number): Value {
  if (stringifyJson(value).length <= room) return value;
  if (typeof value === "string")
    return `${value.slice(0, room).toWellFormed()}… (${value.length} characters)`;
  if (!Array.isArray(value) && !isObject(value)) return value;

  const entries = Object.entries(value);
  const kept = entries.slice(0, Math.min(Array.isArray(value) ? 3 : 40, Math.floor(room / 40)));
  const parts = kept.map(
    ([name, part]) => [name.slice(0, 100), abridge(part, Math.floor(room / kept.length) - 4)] as const,
  );
  const more = entries.length > kept.length ? [`… ${entries.length - kept.length} more`] : [];
  if (Array.isArray(value)) return [...parts.map(([, part]) => part), ...more];
  return Object.fromEntries([...parts, ...more.map((note) => [note, null])]);
}
