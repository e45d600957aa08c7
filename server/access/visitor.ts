import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";

/** What rate limits call a request that came straight from this machine. */
export const THIS_MACHINE = "loopback";

const proxyRanges = new Set(["loopback", "private", "uniqueLocal"]);

/**
 * Who a request is from, as a key for rate limits. X-Forwarded-For counts only when a proxy on a private
 * address sent it, and then only the entry that this proxy added. An IPv6 client is its whole /64.
 */
export function clientOf(peer: string | undefined, forwardedFor: string | string[] | undefined): string {
  if (!peer || !ipaddr.isValid(peer)) return "unknown";
  let address = ipaddr.process(peer);

  const forwarded = String(forwardedFor).split(",").at(-1)?.trim() ?? "";
  if (proxyRanges.has(address.range()) && ipaddr.isValid(forwarded)) address = ipaddr.process(forwarded);

  if (address.range() === "loopback") return THIS_MACHINE;
  return address.kind() === "ipv6"
    ? address.toNormalizedString().split(":", 4).join(":")
    : address.toString();
}

/** Pages see neither the socket nor their own path, so both travel as headers, over any that the client sent. */
export function stampRequest(req: IncomingMessage): void {
  req.headers["portico-client"] = clientOf(req.socket.remoteAddress, req.headers["x-forwarded-for"]);
  req.headers["portico-path"] = req.url?.split("?", 1)[0];
}

export function visitorOf(headers: Headers): { client: string; path: string } {
  return { client: headers.get("portico-client") ?? "unknown", path: headers.get("portico-path") ?? "/" };
}
