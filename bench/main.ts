import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { reasonOf } from "@/server/process/reason";
import { inngestProgram, startInngest } from "@/tests/support/inngest";
import { type Portico, startPortico } from "@/tests/support/portico";
import { residentMiB } from "./memory";
import { report } from "./report";
import type { Row, Scenario } from "./scenario";

const known = readdirSync(join(import.meta.dirname, "scenarios")).map((file) => basename(file, ".ts"));

function readOptions() {
  try {
    const { values } = parseArgs({
      options: {
        only: { type: "string" },
        inngest: { type: "boolean", default: false },
        peer: { type: "string" },
        seconds: { type: "string", default: "6" },
        json: { type: "boolean", default: false },
      },
    });
    const names = values.only?.split(",") ?? known.filter((name) => name !== "soak");
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new Error(`There is no scenario "${unknown}"`);
    if (values.peer !== undefined && values.peer !== "n8n") throw new Error("The only peer is n8n");
    const paths = values.peer ? ["n8n/compare"] : names.map((name) => `scenarios/${name}`);
    if (values.inngest && !inngestProgram)
      throw new Error("Put inngest on the PATH, or its path in TEST_INNGEST");
    const seconds = Number(values.seconds);
    if (!(seconds > 0)) throw new Error("--seconds takes a number above 0");
    return { paths, seconds, json: values.json, onInngest: values.inngest };
  } catch (error) {
    console.error(
      `${reasonOf(error)}. Usage: npm run bench -- [--only ${known.join(",")} | --peer n8n] [--inngest] [--seconds 6] [--json]`,
    );
    return process.exit(1);
  }
}

async function runScenario(path: string, portico: Portico, seconds: number): Promise<Row[]> {
  const { default: scenario }: { default: Scenario } = await import(`./${path}.ts`);
  const { api } = await portico.createCabinet();
  const cleanUps: (() => Promise<unknown>)[] = [];
  try {
    return await scenario({ portico, api, seconds, defer: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const { paths, seconds, json, onInngest } = readOptions();
const inngest = onInngest ? await startInngest() : undefined;
const portico = await startPortico(inngest?.env);
let interrupted = false;
// The signal reaches the servers too, which ends the scenario. The data folder is then removed as usual.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => (interrupted = true));

const rows: Row[] = [];
let mostMiB = 0;
try {
  for (const path of paths) {
    console.error(`Timing ${basename(path)}…`);
    rows.push(...(await runScenario(path, portico, seconds)));
    mostMiB = Math.max(mostMiB, residentMiB(portico));
  }
  rows.push({ name: "most after a scenario", figures: { MiB: mostMiB } });
} catch (error) {
  if (!interrupted) console.error(error, `\nThe server's log:\n${portico.process.output()}`);
  process.exitCode = 1;
} finally {
  await portico.stop();
  await inngest?.stop();
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
console.log(json ? JSON.stringify({ machine, rows }) : `\n${machine}\n\n${report(rows)}`);
