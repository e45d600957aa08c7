import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { Refusal } from "@/server/refusal";
import { settings } from "@/server/settings";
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

function refusalFor(error: unknown, host: string, port: number): Refusal {
  if (error instanceof Error && "code" in error && error.code === "EADDRINUSE") {
    return new Refusal("conflict", `Port ${port} is in use. Stop what is using it, or set PORT to another.`);
  }
  return new Refusal(
    "invalid",
    `Portico can't listen on ${host}:${port} (${reasonOf(error)}). Check PORTICO_HOST and PORT.`,
  );
}

/** Takes the port before anything slow is started, so that a port in use is reported at once. */
export async function listen(): Promise<Listener> {
  const { host, port } = settings();
  const early: Parameters<RequestListener>[] = [];
  let handle: RequestListener = (...exchange) => early.push(exchange);
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (req, res) => handle(req, res));

  await once(server.listen({ host, port, backlog: 4096 }), "listening").catch((error: unknown) => {
    throw refusalFor(error, host, port);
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
