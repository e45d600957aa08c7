import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { Refusal } from "@/server/foundations/refusal";
import { withinGrace } from "./grace";
import { reasonOf } from "./reason";

/** Longer than the minute for which proxies keep a connection, so that we never close one that is being reused. */
const KEEP_ALIVE_MS = 65_000;

export interface Listener {
  server: Server;
  /** Requests that came before this call have waited for it. */
  serve(handler: RequestListener): void;
  /** Takes no more requests, and gives those in flight a moment to end. */
  close(): Promise<void>;
}

/** Where to listen, and the settings that say so. */
interface Address {
  host: string;
  port: number;
  hostSetting: string;
  portSetting: string;
}

function refusalFor(error: unknown, { host, port, hostSetting, portSetting }: Address): Refusal {
  if (error instanceof Error && "code" in error && error.code === "EADDRINUSE") {
    return new Refusal(
      "conflict",
      `Port ${port} is in use. Stop what is using it, or set ${portSetting} to another.`,
    );
  }
  return new Refusal(
    "invalid",
    `Portico can't listen on ${host}:${port} (${reasonOf(error)}). Check ${hostSetting} and ${portSetting}.`,
  );
}

/** Takes the port before anything slow is started, so that a port in use is reported at once. */
export async function listen(address: Address): Promise<Listener> {
  const { host, port } = address;
  const early: Parameters<RequestListener>[] = [];
  let handle: RequestListener = (...exchange) => early.push(exchange);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (req, res) => handle(req, res));

  await once(server.listen({ host, port, backlog: 4096 }), "listening").catch((error: unknown) => {
    throw refusalFor(error, address);
  });

  return {
    server,
    serve(handler) {
      handle = handler;
      for (const exchange of early.splice(0)) handler(...exchange);
    },
    async close() {
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      await withinGrace(once(server.close(), "close"));
      clearInterval(sweep);
      server.closeAllConnections();
    },
  };
}
