import { createContext, Script } from "node:vm";

/** A check may take about as long as parsing its value did. */
const BASE_MS = 50;
const MS_PER_MEGABYTE = 100;
/** After an overrun, a shape rests this many times as long, so it holds the process for a twentieth of the time. */
const REST_FACTOR = 20;
const MOST_TRIES = 5;

const watched = { script: new Script("work()"), context: createContext({}) };

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Gives nothing if the work was stopped, or ran out of stack. */
function within<Result>(timeout: number, work: () => Result): { result: Result } | undefined {
  watched.context.work = work;
  try {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const before = cpuMs();
      try {
        return { result: watched.script.runInContext(watched.context, { timeout }) };
      } catch (error) {
        // The watchdog goes by the clock, and a busy machine may have given the work none of that time.
        if (error instanceof RangeError || cpuMs() - before > timeout / 2) break;
      }
    }
    return undefined;
  } finally {
    watched.context.work = undefined;
  }
}

/** The limit on one shape's checks. While it rests, values much smaller than the one that overran are still checked. */
export function timeLimit() {
  let rest = { until: 0, fromSize: 0 };
  return <Result>(size: number, work: () => Result): { result: Result } | undefined => {
    if (size >= rest.fromSize && performance.now() < rest.until) return undefined;

    const limit = Math.ceil(BASE_MS + (size / 2 ** 20) * MS_PER_MEGABYTE);
    const done = within(limit, work);
    if (!done) rest = { until: performance.now() + limit * REST_FACTOR, fromSize: size / 2 };
    return done;
  };
}
