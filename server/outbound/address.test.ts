import fc from "fast-check";
import { expect, test } from "vitest";
import { isAllowedHost, isPublicAddress } from "./address";

test.each([
  ...["127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254"],
  ...["100.64.0.1", "168.63.129.16", "198.18.0.1", "192.0.0.8", "224.0.0.1", "255.255.255.255"],
  ...["::", "::1", "::7f00:1", "::ffff:127.0.0.1", "fe80::1", "fe80::1%eth0", "fd00:ec2::254", "fec0::1"],
  ...["64:ff9b::a00:1", "2002:7f00:1::", "2001::1", "2001:db8::1", "ff02::1", "example.com"],
])("%s isn't a public address", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each(["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"])(
  "%s is a public address",
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test("an IPv4 address inside an IPv6 one is judged as itself", () => {
  fc.assert(
    fc.property(fc.ipV4(), fc.constantFrom("::ffff:", "64:ff9b::"), (address, prefix) => {
      expect(isPublicAddress(prefix + address)).toBe(isPublicAddress(address));
    }),
    { seed: 1 },
  );
});

test.each([
  ["intranet", "intranet", "8080", true],
  ["intranet:8080", "intranet", "8080", true],
  ["intranet:8080", "intranet", "80", false],
  ["intranet", "my.intranet", "80", false],
  ["[::1]:80", "::1", "80", true],
  ["::1", "::1", "443", true],
  ["127.0.0.1", "localhost", "80", false],
])("allowing %s, %s on port %s is allowed: %s", (entry, hostname, port, allowed) => {
  expect(isAllowedHost([entry], hostname, port)).toBe(allowed);
});
