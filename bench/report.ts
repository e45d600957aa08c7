import type { Row } from "./scenario";

const format = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function table(rows: Row[], columns: string[]): string {
  const lines = [
    ["", ...columns],
    ...rows.map(({ name, figures }) => [
      name,
      ...Object.values(figures).map((figure) => format.format(figure)),
    ]),
  ];
  const widthOf = (column: number) => Math.max(...lines.map((cells) => cells[column]?.length ?? 0));
  const align = (cell: string, column: number) =>
    column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column));
  return lines.map((cells) => cells.map(align).join("   ")).join("\n");
}

/** One table for each set of figures. */
export function report(rows: Row[]): string {
  const keyOf = (row: Row) => Object.keys(row.figures).join("\n");
  return [...new Set(rows.map(keyOf))]
    .map((key) =>
      table(
        rows.filter((row) => keyOf(row) === key),
        key.split("\n"),
      ),
    )
    .join("\n\n");
}
