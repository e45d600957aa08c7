import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { type Owner, type TestCabinet, testCabinet } from "./cabinet";
import { createDatabase } from "./database";
import type { Environment } from "./environment";
import { startInngest } from "./inngest";
import { serveOnLoopback } from "./loopback";
import { type Portico, startPortico } from "./portico";

export interface Fleet {
  /** The balancer's address, which is the public one. */
  url: string;
  databaseUrl: string;
  members: Portico[];
  createCabinet(owner?: Partial<Owner>): Promise<TestCabinet>;
  stop(): Promise<void>;
}

/** Sends requests to the servers in turn, and passes over one that refuses the connection. */
function startBalancer(urls: string[]) {
  let turn = 0;
  return serveOnLoopback(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => Buffer.alloc(0));
    const { method, headers } = incoming;

    function forward(index: number, triesLeft: number): void {
      const url = urls[index % urls.length];
      if (!url || triesLeft === 0) return void response.writeHead(503).end();
      const outgoing = request(url + incoming.url, { method, headers, agent: false }, (answer) => {
        answer.on("error", () => response.destroy());
        answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
      });
      outgoing.on("error", (error: NodeJS.ErrnoException) => {
        if (error.code === "ECONNREFUSED") forward(index + 1, triesLeft - 1);
        else response.destroy();
      });
      outgoing.end(body);
    }
    forward(turn++, urls.length);
  });
}

/** Two production processes on one database, behind one address. */
export async function startFleet(engine: "embedded" | "inngest", given: Environment = {}): Promise<Fleet> {
  const urls: string[] = [];
  const balancer = await startBalancer(urls);
  const inngest = engine === "inngest" ? await startInngest() : undefined;
  const env = { ...(await createDatabase()), PORTICO_URL: balancer.url, ...inngest?.env, ...given };
  const members = await Promise.all([startPortico(env), startPortico(env)]);
  urls.push(...members.map(({ url }) => url));

  return {
    url: balancer.url,
    databaseUrl: env.DATABASE_URL,
    members,
    async createCabinet(owner) {
      const made = await members[0].createCabinet(owner);
      return testCabinet(balancer.url, made, { cabinet: made.id, apiKey: made.apiKey });
    },
    async stop() {
      await inngest?.stop();
      await Promise.all(members.map((member) => member.stop()));
      await balancer.close();
    },
  };
}
