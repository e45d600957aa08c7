import { expect, test } from "vitest";
import { clientOf, THIS_MACHINE } from "./visitor";

test.each([
  ["a public peer, whatever it claims", "203.0.113.7", "198.51.100.1", "203.0.113.7"],
  ["a public peer that claims to be this machine", "::ffff:203.0.113.7", "127.0.0.1", "203.0.113.7"],
  [
    "the address that a local proxy added, not those before it",
    "127.0.0.1",
    "127.0.0.1, 198.51.100.1",
    "198.51.100.1",
  ],
  ["the address that a private proxy gives", "10.0.0.2", "198.51.100.1", "198.51.100.1"],
  ["the proxy, if its header is nonsense", "10.0.0.2", "someone", "10.0.0.2"],
  ["an IPv6 peer's whole network", "2001:db8:1:2:3:4:5:6", undefined, "2001:db8:1:2"],
  ["this machine, with no proxy", "::1", undefined, THIS_MACHINE],
])("the client is %s", (_, peer, forwardedFor, client) => {
  expect(clientOf(peer, forwardedFor)).toBe(client);
});
