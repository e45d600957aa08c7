import ipaddr from "ipaddr.js";

const globalUnicast = ipaddr.IPv6.parseCIDR("2000::/3");
const nat64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** Azure serves each machine's own settings from this one, which lies in a public range. */
const AZURE_HOST = "168.63.129.16";

export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4)
    return address.range() === "unicast" && address.toString() !== AZURE_HOST;
  if (address.match(nat64)) return isPublicAddress(address.toByteArray().slice(12).join("."));
  // ipaddr.js calls whatever it has no name for unicast, `::7f00:1` included.
  return address.match(globalUnicast) && address.range() === "unicast";
}

/** A host as PORTICO_ALLOW_HOSTS spells it with a port. */
export function hostWithPort(hostname: string, port: string): string {
  return hostname.includes(":") ? `[${hostname}]:${port}` : `${hostname}:${port}`;
}

/** `hostname` is as the URL has it, without an IPv6 address's brackets. Allowing an address allows no name for it. */
export function isAllowedHost(allowed: string[], hostname: string, port: string): boolean {
  return [hostname, `[${hostname}]`, hostWithPort(hostname, port)].some((entry) => allowed.includes(entry));
}
