import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import type { ValueObject } from "@/server/expressions/value";
import { documentOf, draw, type Drawn, drawStart, type Under } from "./documents";
import { latch } from "./latch";
import { callHook, type Json, type RestClient } from "./rest";
import { startRemote, type RemoteHandler, type RemoteReply, type RemoteRequest } from "./stand-ins/remote";

/** Waits until `read` gives something. Unlike `expect.poll`, it works in tests that run at once, and in the benchmark. */
export async function until<Result>(
  read: () => Result | Promise<Result>,
): Promise<NonNullable<Exclude<Result, false>>> {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await sleep(40)) {
    const result = await read();
    if (result) return result as never;
  }
  throw new Error(`This never came true: ${read}`);
}

export function drawCall(id: string, url: string, config: ValueObject = {}, under: Under = {}): Drawn {
  return draw(id, "webhook_action", { url, output: `exchange.${id}`, ...config }, under);
}

export function drawRespond(body: ValueObject[string], id = "answer"): Drawn {
  return draw(id, "respond", { body });
}

export function drawReceiver(kind: string, config: ValueObject, next: Drawn | Drawn[]): Drawn {
  return draw("start", "start", { receivers: [{ id: "in", kind, config }] }, { next });
}

export function stepsOf(run: Json, node: string): Json[] {
  return run.steps.filter((step: Json) => step.node === node);
}

/** Publishing, starting and watching runs, over REST and webhooks alone. */
export function runsOf(api: RestClient) {
  const read = (run: string) => api.get(`/runs/${run}`);

  function reaches(run: string, status: string): Promise<Json> {
    return until(async () => {
      const found = await read(run);
      if (found.endedAt && found.status !== status)
        throw new Error(`The run is ${found.status}: ${found.error?.message}`);
      return found.status === status && found;
    });
  }

  async function publish(next: Drawn | Drawn[], webhook: ValueObject = {}) {
    const pipeline = await api.publish(documentOf(drawStart(next, webhook)));
    async function start(body: unknown = {}, headers?: Record<string, string>): Promise<string> {
      const reply = await callHook(pipeline.url, body, headers);
      const run = reply.headers.get("portico-run");
      if (!run) throw new Error(`No run was started: ${reply.status} ${reply.text}`);
      return run;
    }
    return { ...pipeline, start };
  }

  return {
    api,
    read,
    reaches,
    publish,
    publishHelper: (next: Drawn | Drawn[], config: ValueObject = {}, name = "Helper") =>
      api.publish(documentOf(drawReceiver("subpipeline", config, next)), name),
    /** Publishes, runs once, and gives the run when it has this status. */
    async run(next: Drawn | Drawn[], body: unknown = {}, status = "succeeded"): Promise<Json> {
      return reaches(await (await publish(next)).start(body), status);
    },
    list: async (pipeline: string): Promise<Json[]> =>
      (await api.get(`/pipelines/${pipeline}/runs?limit=500`)).items,
    approvalOf: (run: string): Promise<Json> =>
      until(async () => (await api.get("/approvals?limit=500")).items.find((item: Json) => item.run === run)),
  };
}

export type Runs = ReturnType<typeof runsOf>;

type Cleanup = (close: () => Promise<void>) => void;

/** A remote that lasts as long as the test. Tests that run at once pass their own `onTestFinished`. */
export async function remoteFor(cleanup: Cleanup = onTestFinished, handler?: RemoteHandler) {
  const remote = await startRemote(handler);
  cleanup(() => remote.close());
  return remote;
}

/** A remote that answers a call to `/held…` only once it is released, and any other at once. */
export async function heldRemote(
  cleanup: Cleanup = onTestFinished,
  reply: (request: RemoteRequest) => RemoteReply = ({ body }) => ({ body: body || {} }),
) {
  const { released, release } = latch();
  const remote = await remoteFor(cleanup, async (request) => {
    if (request.path.startsWith("/held")) await released;
    return reply(request);
  });
  const paths = () => remote.requests.map(({ path }) => path);
  return { ...remote, release, paths, got: (path: string) => until(() => paths().includes(path)) };
}
