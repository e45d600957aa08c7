import { expect, test } from "vitest";
import { Room } from "./room";

test("a cabinet's compressed bodies wait for its own, and never for another's", async () => {
  const begun: string[] = [];
  let refuse = () => {};
  const slow = new Room("busy").grow(
    () => new Promise((_, reject) => (refuse = () => reject(new Error("Corrupt")))),
  );
  const grow = (cabinet: string) =>
    new Room(cabinet).grow(async () => {
      begun.push(cabinet);
      return Buffer.from("{}");
    });

  const next = grow("busy");
  await grow("quiet");
  expect(begun).toEqual(["quiet"]);

  refuse();
  await expect(slow).rejects.toThrow("Corrupt");
  await next;
  expect(begun).toEqual(["quiet", "busy"]);
});
