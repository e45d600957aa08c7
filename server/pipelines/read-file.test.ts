import { expect, test } from "vitest";
import { readPipelineFile } from "./read-file";

const document = { nodes: [{ id: "start", type: "start", label: "Начало" }], links: [] };
const exported = JSON.stringify({ name: "Orders", document }, null, 2);

test.each([
  ["as it was exported", exported],
  ["after a byte-order mark", `\uFEFF${exported}`],
  ["with Windows line ends", `${exported}\n`.replaceAll("\n", "\r\n")],
  ["as the API answers for a pipeline", JSON.stringify({ id: "1", name: "Orders", revision: 4, document })],
])("reads a file %s", (_, text) => {
  expect(readPipelineFile(text)).toEqual({ name: "Orders", document });
});

test("reads a bare document", () => {
  expect(readPipelineFile(JSON.stringify(document))).toEqual({ document });
});

test.each([
  ["\uFEFF \r\n", "is empty"],
  [Buffer.from(exported, "utf16le").toString(), "Save it as UTF-8"],
  ['{\n"nodes": [],\n"token": hidden }', "line 3"],
  ["[]", "no Portico pipeline"],
  ['{"nodes": [], "connections": {}}', "no Portico pipeline"],
  ['{"nodes": [{"id": "a"}], "links": []}', "nodes.0.type"],
  [
    `{"nodes": [{"id": "a", "type": "set", "sample": ${"[".repeat(70)}${"]".repeat(70)}}], "links": []}`,
    "64 levels",
  ],
])("refuses %j", (text, reason) => {
  expect(() => readPipelineFile(text)).toThrow(reason);
  expect(() => readPipelineFile(text)).not.toThrow("hidden");
});
