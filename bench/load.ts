import { isDeepStrictEqual } from "node:util";
import { Client } from "undici";
import { percentile } from "./percentile";

export interface Load {
  url: string;
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  connections: number;
  seconds: number;
  /** In seconds; half of `seconds` unless given. */
  warmUp?: number;
  /** The nth request's body, and the JSON that must come back. */
  exchange(n: number): { body?: string; expected: unknown };
}

export interface Measured {
  perSecond: number;
  medianMs: number;
  p99Ms: number;
  /** Those of the warm-up too. */
  answered: number;
}

/** Undici's lowest level: the generator shares its cores with what it measures. */
function send(
  client: Client,
  load: Load,
  path: string,
  body?: string,
): Promise<{ status: number; text: string }> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let status = 0;
    const headers = { "content-type": "application/json", ...load.headers };
    client.dispatch(
      { path, method: load.method ?? "POST", headers, body },
      {
        onRequestStart() {},
        onResponseStart: (_, statusCode) => void (status = statusCode),
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseEnd: () => resolve({ status, text: Buffer.concat(chunks).toString() }),
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}

/** Warms up, then keeps one request in flight on each connection. A wrong answer ends the measurement. */
export async function measure(load: Load): Promise<Measured> {
  const { origin, pathname, search } = new URL(load.url);
  const clients = Array.from({ length: load.connections }, () => new Client(origin));
  let sent = 0;

  async function drive(client: Client, until: number, latencies: number[]): Promise<void> {
    do {
      const { body, expected } = load.exchange(sent++);
      const began = performance.now();
      const { status, text } = await send(client, load, pathname + search, body);
      latencies.push(performance.now() - began);
      if (status !== 200 || !isDeepStrictEqual(JSON.parse(text), expected)) {
        throw new Error(
          `Expected ${JSON.stringify(expected).slice(0, 200)}, got ${status} ${text.slice(0, 200)}`,
        );
      }
    } while (performance.now() < until);
  }

  async function phase(seconds: number) {
    const latencies: number[] = [];
    const began = performance.now();
    await Promise.all(clients.map((client) => drive(client, began + seconds * 1000, latencies)));
    return { latencies, elapsed: (performance.now() - began) / 1000 };
  }

  try {
    await phase(load.warmUp ?? load.seconds / 2);
    const { latencies, elapsed } = await phase(load.seconds);
    return {
      perSecond: latencies.length / elapsed,
      medianMs: percentile(latencies, 0.5),
      p99Ms: percentile(latencies, 0.99),
      answered: sent,
    };
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}
