import { randomBytes } from "node:crypto";
import { findOnPath } from "@/db/cluster/machine";
import type { Environment } from "./environment";
import { freePort } from "./loopback";
import { startProgram } from "./program";
import { until } from "./runs";
import { tempFolder } from "./temp-folder";

/** The real Inngest server. Without one, the tests that need it are skipped. */
export const inngestProgram = process.env.TEST_INNGEST || findOnPath("inngest");

/** A self-hosted server on loopback, with signed requests. `env` makes Portico use it. */
export async function startInngest(): Promise<{ env: Environment; stop(): Promise<void> }> {
  const folder = tempFolder();
  const keys = { event: randomBytes(16).toString("hex"), signing: randomBytes(32).toString("hex") };
  const port = await freePort();
  const options = {
    host: "127.0.0.1",
    port,
    "event-key": keys.event,
    "signing-key": keys.signing,
    "sqlite-dir": folder.path,
    tick: 20,
    "connect-gateway-port": await freePort(),
    "connect-gateway-grpc-port": await freePort(),
    "connect-executor-grpc-port": await freePort(),
  };
  const args = ["start", "--no-ui", ...Object.entries(options).map(([name, value]) => `--${name}=${value}`)];
  const server = startProgram(inngestProgram ?? "inngest", args, { DO_NOT_TRACK: "1" }, { cwd: folder.path });

  const url = `http://127.0.0.1:${port}`;
  await until(() =>
    fetch(`${url}/health`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
  return {
    env: {
      PORTICO_ENGINE: "inngest",
      INNGEST_BASE_URL: url,
      INNGEST_EVENT_KEY: keys.event,
      INNGEST_SIGNING_KEY: keys.signing,
    },
    async stop() {
      await server.signal("SIGKILL");
      folder.remove();
    },
  };
}
