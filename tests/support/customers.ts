import type { ValueObject } from "@/server/expressions/value";
import { documentOf, draw, type Drawn, type Under } from "./documents";
import { call, callHook, type Json } from "./rest";
import { drawReceiver } from "./runs";

export function drawChannel(text: string, under: Under = {}, id = "say"): Drawn {
  return draw(id, "channel", { text }, under);
}

export function chatDocument(next: Drawn | Drawn[], config: ValueObject = {}) {
  return documentOf(drawReceiver("chat", config, next));
}

/** One visitor of a chat receiver's URL, by JSON calls. */
export function visitorAt(url: string) {
  const conversation = crypto.randomUUID();
  const read = async (): Promise<Json> =>
    (await call("GET", `${url}/messages?conversation=${conversation}`)).body;
  return {
    conversation,
    read,
    send: (text: string, fields: object = {}) => callHook(url, { text, conversation, ...fields }),
    texts: async (): Promise<string[]> => (await read()).messages.map(({ text }: Json) => text),
  };
}
