import { expect, test } from "vitest";
import { contracts } from "@/server/contracts";
import { icons } from "./icons";

test("every contract names an icon that the canvas has", () => {
  const { nodes, receivers } = contracts();
  expect([...nodes, ...receivers].map(({ icon }) => icon).filter((icon) => !(icon in icons))).toEqual([]);
});
