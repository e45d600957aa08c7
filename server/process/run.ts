import { inspect } from "node:util";
import { loggable } from "@/db/errors";
import { Refusal } from "@/server/foundations/refusal";
import { loadSettings } from "@/server/foundations/settings";

/** The whole life of a process. A refusal is for the operator, and is printed as one line. */
export async function runProcess(work: () => Promise<void>): Promise<never> {
  try {
    loadSettings();
    await work();
  } catch (error) {
    process.stderr.write(`${error instanceof Refusal ? error.message : inspect(loggable(error))}\n`);
    process.exitCode = 1;
  }
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit();
}
