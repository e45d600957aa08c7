import { isIP } from "node:net";
import { isPublicAddress } from "@/server/outbound/address";

/** The only ports that Telegram calls. A URL has no port where it is 443. */
const PORTS = ["", "80", "88", "8443"];

/** Whether this address of Portico's is worth offering to Telegram, which may still refuse it. */
export function canTakeWebhooks(address: string): boolean {
  const { protocol, port, hostname } = new URL(address);
  if (protocol !== "https:" || !PORTS.includes(port)) return false;
  const host = hostname.replace(/^\[|\]$/g, "");
  if (isIP(host)) return isPublicAddress(host);
  return host.includes(".") && !/\.(localhost|local|internal)$/.test(host);
}
