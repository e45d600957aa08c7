"use client";

import { Paper, Table, VisuallyHidden } from "@mantine/core";
import type { ReactNode } from "react";

interface TableCardProps {
  label: string;
  /** A column named "Actions" gets its heading for screen readers only. */
  columns: string[];
  children: ReactNode;
}

/** A bordered table. Its children are its rows. */
export function TableCard({ label, columns, children }: TableCardProps) {
  return (
    <Paper withBorder radius="lg" style={{ overflowX: "auto" }}>
      <Table aria-label={label}>
        <Table.Thead bg="var(--portico-canvas)">
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column} py={8} pos="relative">
                {column === "Actions" ? <VisuallyHidden>{column}</VisuallyHidden> : column}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </Paper>
  );
}
