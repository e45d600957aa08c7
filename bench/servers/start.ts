import { freePort } from "@/tests/support/loopback";
import { startProgram } from "@/tests/support/program";
import type { Stage } from "../scenario";

/** Starts one of this folder's servers in a process of its own, apart from the load generator. Gives its address. */
export async function startServer(
  stage: Stage,
  name: "one-insert" | "add-one" | "echo-model",
): Promise<string> {
  const PORT = String(await freePort());
  const server = startProgram(process.execPath, ["--import", "tsx", `bench/servers/${name}.ts`], {
    PORT,
    DATABASE_URL: stage.portico.databaseUrl,
  });
  stage.defer(() => server.signal("SIGTERM"));
  await server.printed("listening");
  return `http://127.0.0.1:${PORT}`;
}
