import { fileURLToPath } from "node:url";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

// A process that reads one file. It is plain JavaScript, so that Node runs it as it is, built or not.
// A thread does the reading, and the main thread watches its memory: a heap limit alone misses what
// a decompressor allocates.

const MOST_MEMORY = 768 * 2 ** 20;

/**
 * @typedef {{ name: string, bytes: Uint8Array, mostCharacters: number }} Request
 * @typedef {import("./read.mjs").Reading} Reading
 */

/** @param {Reading} reading */
function answer(reading) {
  process.send?.(reading, die);
}

/** `process.exit` would wait for the thread. */
function die() {
  process.kill(process.pid, "SIGKILL");
}

if (isMainThread) {
  process.once("disconnect", die);
  process.once("message", (request) => {
    const worker = new Worker(fileURLToPath(import.meta.url), { workerData: request });
    worker.once("message", answer);
    worker.once("error", (error) => {
      const isFull = "code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY";
      answer({ fault: isFull ? "too_complex" : "damaged", reason: error.message });
    });
    setInterval(() => process.memoryUsage.rss() > MOST_MEMORY && die(), 20);
  });
} else {
  const { read } = await import("./read.mjs");
  parentPort?.postMessage(await read(workerData));
}
