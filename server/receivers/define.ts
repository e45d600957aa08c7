import type { ConfigOf } from "@/server/graph/config";
import type { Fields, ReceiverContract } from "@/server/graph/contract";
import type { Receiver } from "./context";

type Definition<Declared extends Fields> = Omit<ReceiverContract, "fields" | "hasUrl"> & {
  fields: Declared;
} & (
    | { hasUrl: true; open(config: ConfigOf<Declared>): Required<Receiver> }
    | { hasUrl: false; open(config: ConfigOf<Declared>): Omit<Receiver, "receive"> }
  );

export interface ReceiverType {
  contract: ReceiverContract;
  /** Takes the config with its defaults filled in. No run exists yet, so its expressions must be lazy. */
  open(config: never): Receiver;
}

export function defineReceiver<const Declared extends Fields>(
  definition: Definition<Declared>,
): ReceiverType {
  const { open, ...contract } = definition;
  return { contract, open };
}
