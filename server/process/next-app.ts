import type { RequestListener, Server } from "node:http";
import { stampRequest } from "@/server/access/visitor";
import { settings } from "@/server/foundations/settings";
import { rootFolder } from "@/server/root";
import { captureConsole } from "./logging";
import { setPageHeaders } from "./page-headers";

export async function startNext(
  httpServer: Server,
): Promise<{ handle: RequestListener; close(): Promise<void> }> {
  const { default: next } = await import("next");
  const { host, port } = settings();
  const dev = process.env.NODE_ENV === "development";
  if (!dev) captureConsole();
  const app = next({ dev, dir: rootFolder, hostname: host, port, httpServer });
  await app.prepare();
  const handler = app.getRequestHandler();
  const handle: RequestListener = (req, res) => {
    stampRequest(req);
    setPageHeaders(req, res);
    void handler(req, res);
  };
  return { handle, close: () => app.close() };
}
