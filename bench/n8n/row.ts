import type { Row } from "../scenario";

export function beside(name: string, ours: number, theirs: number): Row {
  return { name, figures: { Portico: ours, n8n: theirs, ratio: ours / theirs } };
}
