import type { Value, ValueObject } from "@/server/expressions/value";
import type { SecretRef } from "@/server/graph/config";

/** One call to a receiver, as it was sent. It holds the sender's credentials, so it is never stored. */
export interface Inbound {
  method: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  /** The query string, without its `?`. */
  query: string;
  /** The bytes that a signature covers. */
  body: Buffer;
}

/** One event, which starts one run. */
export interface Delivery {
  /** The receiver's own keys, without `input.`, and with the sender's credentials masked. */
  input: ValueObject;
  /** The sender's id for the event. A second delivery with the same id starts no run. */
  id?: string;
  /** The sender's name for the conversation. Its runs start in the order they arrived. */
  conversation?: string;
  /** Facts for nodes that are not keys, such as where the customer's answer goes. */
  facts?: ValueObject;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: Value;
}

/** A visitor's message to a public chat. */
export interface ChatCall {
  /** The visitor's key to the conversation, which is never stored, and the conversation's name. */
  key: string;
  conversation: string;
  message: string;
  /** The caller wants the answers in the reply. */
  wait: boolean;
}

export type Reception =
  /** The caller hears of this run: its answer (`sync`) or its id (`async`). A paused pipeline refuses the call. */
  | { delivery: Delivery; answer: "sync" | "async" | ChatCall }
  /**
   * The caller gets this reply once the deliveries, if any, are committed in order. `hold` is for a sender that
   * unsubscribes an address that keeps failing: deliveries that can start no run now are kept until they can.
   * Each then needs an id.
   */
  | { deliveries: Delivery[]; reply: Reply; hold?: true };

/** All that a receiver can reach. */
export interface ReceiverContext {
  /** When the call came, in milliseconds since 1970. */
  now: number;
  /** The token in the receiver's URL. */
  token: string;
  /** Undefined when none is saved. */
  secret(ref: SecretRef): Promise<string | undefined>;
}

/** A receiver with its config applied. It is made once for each version, so it can compile what it needs. */
export interface Receiver {
  /** A payload to start a test from. */
  sample(): Value;
  /** The part of a run's input that a person edits for a replay. */
  payloadOf(input: ValueObject): Value;
  /**
   * What a test or an edited payload delivers. The keys that a payload doesn't give, such as headers, come
   * from `original`. It throws a Refusal for a payload that the receiver wouldn't take.
   */
  fromPayload(payload: Value, original?: ValueObject): Delivery;
  /** Reads a call to the receiver's URL. It throws a Refusal to turn the call away. */
  receive?(inbound: Inbound, context: ReceiverContext): Promise<Reception>;
}
