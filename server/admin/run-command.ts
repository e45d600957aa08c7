import { parseArgs } from "node:util";
import { ZodError } from "zod";
import { Refusal } from "@/server/foundations/refusal";
import { reasonOf } from "@/server/process/reason";
import { openStorage } from "@/server/process/storage";
import { commands } from "./commands";
import type { Command } from "./define";

function optionNames(command: Command): string[] {
  return Object.keys(command.options.shape);
}

function usage(name: string, command: Command): string {
  const options = Object.entries(command.options.shape).map(
    ([option, { description = option.toUpperCase() }]) => `--${option} ${description}`,
  );
  return [name, ...options].join(" ");
}

function unknownCommand(name: string): Refusal {
  const list = Object.entries(commands).map(
    ([each, command]) => `  ${usage(each, command)}\n      ${command.summary}`,
  );
  const opening = name ? `There is no command "${name}".` : "Give a command.";
  return new Refusal("invalid", [`${opening} The commands are:`, ...list].join("\n"));
}

function faultIn(error: unknown): string {
  const issue = error instanceof ZodError ? error.issues[0] : undefined;
  const fault = issue ? `--${issue.path.join(".")}: ${issue.message}` : reasonOf(error);
  return fault.replaceAll("\n", " ").replace(/\.$/, "");
}

function prepare([name = "", ...args]: string[]) {
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) throw unknownCommand(name);
  try {
    const options = Object.fromEntries(
      optionNames(command).map((each) => [each, { type: "string" } as const]),
    );
    return { bare: command.bare, work: command.prepare({ ...parseArgs({ args, options }).values }) };
  } catch (error) {
    throw new Refusal("invalid", `${faultIn(error)}. Usage: ${usage(name, command)}`);
  }
}

/** Works beside a running server, or starts the private database for as long as it takes. */
export async function runCommand(args: string[]): Promise<object> {
  const { bare, work } = prepare(args);
  const storage = await openStorage("command", { bare });
  try {
    return await work(storage);
  } finally {
    await storage.close();
  }
}
