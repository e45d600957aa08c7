import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

export interface Loopback {
  url: string;
  port: number;
  close(): Promise<void>;
}

export async function serveOnLoopback(handler: RequestListener, wantedPort = 0): Promise<Loopback> {
  const server = createServer({ keepAliveTimeout: 120_000 }, handler);
  await once(server.listen(wantedPort, "127.0.0.1"), "listening");
  // A TCP server's address is never a path.
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** From below the range that the system hands out, so that no outgoing connection takes it meanwhile. */
export async function freePort(): Promise<number> {
  for (;;) {
    const probe = await serveOnLoopback(() => {}, randomInt(11_000, 32_000)).catch(() => undefined);
    if (!probe) continue;
    await probe.close();
    return probe.port;
  }
}
