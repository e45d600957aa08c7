import { stringifyJson } from "@/server/expressions/json";
import type { Answer } from "@/server/nodes/context";
import type { Entry } from "./entry";
import type { Journal } from "./journal";
import { Ledger } from "./ledger";
import type { RunError } from "./run";
import { Walk, type WalkSetting } from "./walk";

export interface Walked {
  status: "succeeded" | "failed";
  answer?: Answer;
  error?: RunError;
  entries: Entry[];
}

/** Simulates a run and stores nothing. With no data of its own, it can start no other run and wait for nothing. */
export function walkInMemory(setting: Omit<WalkSetting, "journal" | "onStop">): Promise<Walked> {
  const ledger = new Ledger();
  const entries: Entry[] = [];
  let answer: Answer | undefined;
  const journal: Journal = {
    ledger,
    record(entry) {
      ledger.apply(entry);
      ledger.size += stringifyJson(entry).length;
      entries.push(entry);
    },
    answer: (given) => void (answer ??= given),
    isBehind: () => false,
    commit: () => Promise.resolve(),
    read: () => Promise.resolve(entries),
  };

  return new Promise((resolve) => {
    new Walk({
      ...setting,
      run: { ...setting.run, mode: "simulation" },
      journal,
      onStop(stop) {
        if (stop.status === "succeeded" || stop.status === "failed") resolve({ ...stop, answer, entries });
      },
    }).start();
  });
}
