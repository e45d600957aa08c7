import type { z } from "zod";

export interface Command {
  summary: string;
  /** Each field is an option, given as `--name value`. */
  options: z.ZodObject;
  /** Checks the options, and gives the work to do once the database is open. Its result is printed as JSON. */
  prepare(given: unknown): () => Promise<object>;
}

export function defineCommand<Options extends z.ZodObject>(command: {
  summary: string;
  options: Options;
  run(options: z.output<Options>): Promise<object>;
}): Command {
  return {
    summary: command.summary,
    options: command.options,
    prepare(given) {
      const options = command.options.parse(given);
      return () => command.run(options);
    },
  };
}
