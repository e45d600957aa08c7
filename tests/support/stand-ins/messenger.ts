import { createHmac, randomUUID } from "node:crypto";
import type { Json } from "../rest";
import { startRemote, type RemoteReply } from "./remote";

const DAY_MS = 24 * 3600_000;
const PAGE_ID = "100200300";

export function metaError(code: number, message: string, error_subcode?: number): RemoteReply {
  return {
    status: code === 2 ? 500 : 400,
    body: { error: { message, type: "OAuthException", code, error_subcode } },
  };
}

/** A Facebook page with its app, as Meta keeps them. */
export class StandInPage {
  readonly sent: { recipient: string; text: string }[] = [];
  /** Answers a send in Meta's place, when it gives a reply. */
  intercept?: (query: URLSearchParams) => RemoteReply | undefined;
  private readonly lastHeard = new Map<string, number>();

  /** `config` is the receiver's. */
  constructor(readonly config: Record<"page_access_token" | "app_secret" | "verify_token", string>) {}

  /** A customer's message, as an event that isn't delivered yet. */
  message(sender: string, content: string | object, timestamp = Date.now()): Json {
    this.lastHeard.set(sender, timestamp);
    const message = {
      mid: `m_${randomUUID()}`,
      ...(typeof content === "string" ? { text: content } : content),
    };
    return { sender: { id: sender }, recipient: { id: PAGE_ID }, timestamp, message };
  }

  /** One POST, with an entry for each list of events. */
  post(url: string, entries: Json[][], secret = this.config.app_secret): Promise<Response> {
    const entry = entries.map((messaging) => ({ id: PAGE_ID, time: Date.now(), messaging }));
    // Meta escapes all that isn't ASCII, and signs those bytes.
    const body = JSON.stringify({ object: "page", entry }).replace(
      /[^\x20-\x7e]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
    return fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", "x-hub-signature-256": signature },
      body,
    });
  }

  shakeHands(url: string, token = this.config.verify_token): Promise<Response> {
    return fetch(
      `${url}?${new URLSearchParams({ "hub.mode": "subscribe", "hub.verify_token": token, "hub.challenge": "1158201444" })}`,
    );
  }

  texts(customer: string): string[] {
    return this.sent.filter(({ recipient }) => recipient === customer).map(({ text }) => text);
  }

  send(query: URLSearchParams, { messaging_type, recipient, message }: Json): RemoteReply {
    const proof = createHmac("sha256", this.config.app_secret)
      .update(this.config.page_access_token)
      .digest("hex");
    if (query.get("appsecret_proof") !== proof) return metaError(100, "Invalid appsecret_proof");
    const { text } = message ?? {};
    if (messaging_type !== "RESPONSE") return metaError(100, "Invalid messaging_type");
    if (typeof text !== "string" || text.trim() === "" || text.length >= 2000 || !text.isWellFormed())
      return metaError(100, "message[text] must be non-empty UTF-8, and under 2000 characters");

    const heard = this.lastHeard.get(recipient?.id);
    if (heard === undefined) return metaError(100, "No matching user found");
    if (Date.now() - heard > DAY_MS)
      return metaError(10, "This message is sent outside of allowed window.", 2018278);
    this.sent.push({ recipient: recipient.id, text });
    return { body: { recipient_id: recipient.id, message_id: `m_${randomUUID()}` } };
  }
}

/** The Send API on loopback. Give Portico its `url` as PORTICO_MESSENGER_URL. */
export async function startMessenger() {
  const pages = new Map<string | null, StandInPage>();
  const remote = await startRemote(({ method, path, body }) => {
    const { pathname, searchParams: query } = new URL(path, "http://127.0.0.1");
    if (method !== "POST" || !/^\/v\d+\.\d+\/me\/messages$/.test(pathname))
      return metaError(100, "Unsupported request");
    const page = pages.get(query.get("access_token"));
    if (!page) return metaError(190, "Invalid OAuth access token");
    return page.intercept?.(query) ?? page.send(query, body);
  });

  function newPage(
    config = {
      page_access_token: `EAA${randomUUID()}`,
      app_secret: `a${randomUUID()}`,
      verify_token: `v${randomUUID()}`,
    },
  ): StandInPage {
    const page = new StandInPage(config);
    pages.set(config.page_access_token, page);
    return page;
  }
  return { ...remote, newPage };
}
