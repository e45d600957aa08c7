import type pg from "pg";
import { draw } from "@/tests/support/documents";
import { callHook, type Json } from "@/tests/support/rest";
import type { Stage } from "../scenario";
import type { Interfaces, Probe } from "./probes";

/** Fills an empty cabinet to this size, and gives what to ask of it. */
export type Furnish = (
  size: number,
  stage: Stage & { database: pg.Client; via: Interfaces },
) => Promise<(Probe | Probe[])[]>;

const PAGE = 50;
export const isFullPage = ({ items }: Json) => items.length === PAGE;
export const answering = (body: string) => draw("answer", "respond", { body });

export async function runAt(url: string, body: unknown): Promise<string> {
  return (await callHook(url, body)).headers.get("portico-run") ?? "";
}
