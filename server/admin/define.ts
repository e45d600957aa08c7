import type { z } from "zod";
import type { Target } from "@/db/dump";

interface Described {
  summary: string;
  /** It takes the database as it is: not migrated, and with no keys loaded. */
  bare?: boolean;
}

export interface Command extends Described {
  /** Each field is an option, given as `--name value`. Its description stands for the value in the usage. */
  options: z.ZodObject;
  /** Checks the options, and gives the work to do once the database is open. Its result is printed as JSON. */
  prepare(given: unknown): (database: Target) => Promise<object>;
}

export function defineCommand<Options extends z.ZodObject>({
  run,
  ...command
}: Described & {
  options: Options;
  run: (options: z.output<Options>, database: Target) => Promise<object>;
}): Command {
  return {
    ...command,
    prepare(given) {
      const options = command.options.parse(given);
      return (database) => run(options, database);
    },
  };
}
