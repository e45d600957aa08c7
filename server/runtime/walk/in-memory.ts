import { stringifyJson } from "@/server/expressions/json";
import type { Answer } from "@/server/nodes/context";
import { addressOf, type Entry } from "../journal/entry";
import type { Journal } from "../journal/journal";
import { Ledger } from "../journal/ledger";
import type { RunError } from "../run";
import { Walk, type WalkSetting } from "./walk";

export interface Walked {
  status: "succeeded" | "failed";
  /** The first, which is the one that counts. */
  answer?: Answer;
  /** All of them, by the address of the step that gave each. */
  answers: Map<string, Answer>;
  error?: RunError;
  entries: Entry[];
}

/** Simulates a run and stores nothing. With no data of its own, it can start no other run and wait for nothing. */
export function walkInMemory(setting: Omit<WalkSetting, "journal" | "onStop">): Promise<Walked> {
  const ledger = new Ledger();
  const entries: Entry[] = [];
  const answers = new Map<string, Answer>();
  let given: Answer | undefined;
  const journal: Journal = {
    ledger,
    record(entry) {
      ledger.apply(entry);
      ledger.size += stringifyJson(entry).length;
      entries.push(entry);
      // A step's entry follows its answer at once.
      if (given && "node" in entry) answers.set(addressOf(entry), given);
      given = undefined;
    },
    answer: (answer) => void (given = answer),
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
        const [answer] = answers.values();
        if (stop.status === "succeeded" || stop.status === "failed")
          resolve({ ...stop, answer, answers, entries });
      },
    }).start();
  });
}
