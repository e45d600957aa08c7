import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Agent, buildConnector } from "undici";
import { settings } from "@/server/foundations/settings";
import { singleton } from "@/server/foundations/singleton";
import { hostWithPort, isAllowedHost, isPublicAddress } from "./address";
import { privateAddress } from "./failures";

const notPublic = new Error("The name has a private address.");

/** The socket connects to the very addresses that were checked, so a name can't change its answer in between. */
const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    callback(addresses.every(isPublicAddress) ? null : notPublic, found, family);
  });
};

const connectAnywhere = buildConnector({});
const connectPublic = buildConnector({ lookup: publicLookup });

const connect: buildConnector.connector = (target, callback) => {
  const { hostname } = target;
  const port = target.port || (target.protocol === "https:" ? "443" : "80");
  if (isAllowedHost(settings().allowHosts, hostname, port)) return connectAnywhere(target, callback);

  const refuse = () => callback(privateAddress(hostWithPort(hostname, port)), null);
  // An address is connected to with no lookup.
  if (isIP(hostname) && !isPublicAddress(hostname)) return queueMicrotask(refuse);
  return connectPublic(target, (...result) => (result[0] === notPublic ? refuse() : callback(...result)));
};

/** Every outbound connection is made here, and kept alive. The caller's signal is the only time limit on an answer. */
export function guardedAgent(): Agent {
  return singleton("outbound", () => new Agent({ connect, headersTimeout: 0, bodyTimeout: 0 }));
}
