import { setTimeout as sleep } from "node:timers/promises";
import { db, prepared } from "@/db/client";

const PAUSE_MS = 20;

const selectEpochs = prepared<{ token: string; epoch: string }>(
  "endpoint_epochs",
  `select token, epoch from endpoints join cabinets on cabinets.id = endpoints.cabinet_id
   where token = any($1)`,
);

interface Batch {
  tokens: Set<string>;
  epochs: Promise<Map<string, number>>;
}

let gathering: Batch | undefined;
let rested: Promise<unknown> = Promise.resolve();

/**
 * The epoch of an endpoint's cabinet, read after this call was made; undefined for an unknown token.
 * Calls share queries, with a pause between them, so a flood of bad calls costs the database 50 a second.
 */
export async function currentEpoch(token: string): Promise<number | undefined> {
  gathering ??= gather();
  gathering.tokens.add(token);
  return (await gathering.epochs).get(token);
}

function gather(): Batch {
  const tokens = new Set<string>();
  const epochs = rested.then(async () => {
    gathering = undefined;
    const rows = await selectEpochs(db(), [[...tokens]]);
    return new Map(rows.map(({ token, epoch }) => [token, Number(epoch)]));
  });
  const pause = () => sleep(PAUSE_MS);
  rested = epochs.then(pause, pause);
  return { tokens, epochs };
}
