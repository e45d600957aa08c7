import type { Server } from "node:http";

export interface Answered {
  /** Stands in for the path, which can hold a token. */
  surface: "hook" | "api" | "page";
  status: number;
  seconds: number;
}

function surfaceOf(url = ""): Answered["surface"] {
  if (url.startsWith("/hooks/")) return "hook";
  return url.startsWith("/api/") ? "api" : "page";
}

/** Hears of each request that a server has answered. */
export function onAnswer(server: Server, listener: (answered: Answered) => void): void {
  server.prependListener("request", (request, response) => {
    const began = performance.now();
    const surface = surfaceOf(request.url);
    response.on("finish", () => {
      listener({ surface, status: response.statusCode, seconds: (performance.now() - began) / 1000 });
    });
  });
}
