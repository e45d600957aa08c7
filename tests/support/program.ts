import { spawn, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { rootFolder } from "@/server/root";
import type { Environment } from "./environment";

export interface Ending {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Program {
  pid: number;
  ended: Promise<Ending>;
  /** Both streams, so far. */
  output(): string;
  /** Rejects if the program ends without printing it. */
  printed(text: string): Promise<void>;
  signal(signal: NodeJS.Signals): Promise<Ending>;
}

export function startProgram(
  command: string,
  args: string[],
  env: Environment,
  options: SpawnOptions = {},
): Program {
  const child = spawn(command, args, {
    cwd: rootFolder,
    ...options,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  if (!child.pid) throw new Error(`${command} could not be started.`);

  const streams = { stdout: "", stderr: "" };
  let both = "";
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      streams[name] += text;
      both += text;
    });
  }
  const output = () => both;
  const ended = once(child, "close").then(([code]) => ({ code, ...streams }));

  return {
    pid: child.pid,
    ended,
    output,
    async printed(text) {
      while (!streams.stdout.includes(text)) {
        const next = await Promise.race([once(child.stdout, "data"), ended]);
        if (!Array.isArray(next)) throw new Error(`It ended without printing "${text}":\n${output()}`);
      }
    },
    signal(signal) {
      child.kill(signal);
      return ended;
    },
  };
}
