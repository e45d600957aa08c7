import { parseJson, stringifyJson } from "@/server/expressions/json";

/** What came over the wire. A test asserts its shape instead of declaring it. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any;

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  /** Parsed where the reply is JSON, and otherwise its text. */
  body: Json;
}

export function readBody(text: string, contentType: string | null | undefined): Json {
  return text !== "" && contentType?.includes("json") ? parseJson(text) : text;
}

/** Sends `body` as JSON, or bytes as they are, and never throws for a status. */
export async function call(
  method: string,
  url: string,
  body?: unknown,
  headers: Record<string, string> = {},
): Promise<Reply> {
  const bytes = body instanceof Uint8Array ? new Uint8Array(body) : undefined;
  const response = await fetch(url, {
    method,
    headers: body === undefined || bytes ? headers : { "content-type": "application/json", ...headers },
    body: body === undefined ? undefined : (bytes ?? stringifyJson(body)),
    redirect: "manual",
  });
  const text = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    text,
    body: readBody(text, response.headers.get("content-type")),
  };
}

export function callHook(
  url: string,
  body: unknown = {},
  headers: Record<string, string> = {},
): Promise<Reply> {
  return call("POST", url, body, headers);
}

export type RestClient = ReturnType<typeof restClient>;

/** Paths are under /api/v1. The verbs give the body and throw on a refusal; `request` gives any reply. */
export function restClient(baseUrl: string, apiKey: string) {
  function request(method: string, path: string, body?: unknown): Promise<Reply> {
    return call(method, `${baseUrl}/api/v1${path}`, body, { authorization: `Bearer ${apiKey}` });
  }

  async function succeed(method: string, path: string, body?: unknown): Promise<Json> {
    const reply = await request(method, path, body);
    if (reply.status >= 300) throw new Error(`${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  /** Creates a pipeline and publishes it. `url` is that of its first receiver with one. */
  async function publish(document: object, name = "Pipeline", beside: object = {}) {
    const { id }: { id: string } = await succeed("POST", "/pipelines", { name, document, ...beside });
    const published: { version: number; receivers: { id: string; kind: string; url?: string }[] } =
      await succeed("POST", `/pipelines/${id}/publish`, { message: "First version" });
    return { id, ...published, url: published.receivers.find(({ url }) => url)?.url ?? "" };
  }

  /** Over whichever revision the draft is at. */
  async function saveDraft(id: string, document: object): Promise<Json> {
    const { revision } = await succeed("GET", `/pipelines/${id}`);
    return succeed("PUT", `/pipelines/${id}/draft`, { document, revision });
  }

  return {
    request,
    publish,
    saveDraft,
    get: (path: string) => succeed("GET", path),
    post: (path: string, body: unknown = {}) => succeed("POST", path, body),
    put: (path: string, body: unknown) => succeed("PUT", path, body),
    patch: (path: string, body: unknown) => succeed("PATCH", path, body),
    delete: (path: string) => succeed("DELETE", path),
  };
}
