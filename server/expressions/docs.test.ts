import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileExpression } from "./compile";
import { FUNCTION_DOCS } from "./functions";
import { parseJson } from "./json";
import { compileTemplate } from "./template";
import type { Placement } from "./types";
import type { ValueObject } from "./value";

const page = readFileSync(new URL("../../docs/expressions.md", import.meta.url), "utf8");
const input = parseJson(/```json\n([^`]*)```/.exec(page)![1]!) as ValueObject;
const scope = { input, exchange: {}, now: Date.parse("2030-01-31T09:30:00Z") };

/** The rows of the tables whose heading ends with these columns. */
function rowsUnder(columns: string): string[][] {
  const rows = page.split("\n\n").flatMap((block) => {
    const [heading, , ...body] = block.split("\n").map(cellsOf);
    return heading?.join().endsWith(columns) ? body : [];
  });
  if (rows.length === 0) throw new Error(`No table has the columns ${columns}.`);
  return rows;
}

function cellsOf(line: string): string[] {
  const cells = line.split("|").slice(1, -1);
  return cells.map((cell) => cell.trim().replace(/^`([^`]*)`$/, "$1"));
}

test.each(rowsUnder("example,result").map((row) => row.slice(-2)))("%s gives %s", (source, result) => {
  expect(compileExpression(source!)(scope)).toEqual(parseJson(result!));
});

test.each(rowsUnder("example,error").map((row) => row.slice(-2)))("%s fails with %s", (source, code) => {
  expect(() => compileExpression(source!)(scope)).toThrow(expect.objectContaining({ code }));
});

test.each(rowsUnder("field,template,result"))("as %s, %s gives %s", (placement, template, result) => {
  expect(compileTemplate(parseJson(template!), placement as Placement)(scope)).toEqual(parseJson(result!));
});

test("the page lists each function as completion shows it", () => {
  expect(rowsUnder("gives,example,result").map((row) => row.slice(0, 3))).toEqual(
    FUNCTION_DOCS.map(({ signature, summary, example }) => [signature, summary, example]),
  );
});
