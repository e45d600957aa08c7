import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { stringifyJson } from "@/server/expressions/json";
import { serveOnLoopback, type Loopback } from "../loopback";
import { readBody, type Json } from "../rest";

export interface RemoteRequest {
  method: string;
  /** With its query. */
  path: string;
  headers: IncomingHttpHeaders;
  text: string;
  /** Parsed where the request is JSON, and otherwise its text. */
  body: Json;
}

export interface RemoteReply {
  status?: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, and anything else as JSON. */
  body?: unknown;
}

/** Gives a reply, or gives nothing and uses `response` itself: to stream, to hang or to cut the connection. */
export type RemoteHandler = (
  request: RemoteRequest,
  response: ServerResponse,
) => RemoteReply | void | Promise<RemoteReply | void>;

export interface Remote extends Loopback {
  /** Every request so far, oldest first. */
  requests: RemoteRequest[];
}

function send(response: ServerResponse, { status = 200, headers = {}, body = "" }: RemoteReply): void {
  const isText = typeof body === "string";
  response.setHeader("content-type", isText ? "text/plain; charset=utf-8" : "application/json");
  response.writeHead(status, headers).end(isText ? body : stringifyJson(body));
}

/** Somebody else's HTTP service, on loopback. */
export async function startRemote(handler: RemoteHandler = () => ({ body: {} })): Promise<Remote> {
  const requests: RemoteRequest[] = [];
  const loopback = await serveOnLoopback(async (incoming, response) => {
    // A caller that is killed half-way has sent no request.
    const raw = await text(incoming).catch(() => undefined);
    if (raw === undefined) return;

    const { method = "GET", url: path = "/", headers } = incoming;
    const request = { method, path, headers, text: raw, body: readBody(raw, headers["content-type"]) };
    requests.push(request);
    const reply = await handler(request, response);
    if (reply) send(response, reply);
  });
  return { ...loopback, requests };
}
