import { randomBytes } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { settings } from "@/server/foundations/settings";

/** `next` is there from the start of a rotation until its new key has taken the old one's place. */
export function keyFiles(): { current: string; next: string } {
  const { dataDir } = settings();
  return { current: join(dataDir, "key"), next: join(dataDir, "key.next") };
}

export function generateKey(): string {
  return randomBytes(32).toString("hex");
}

export function readKeyFile(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

/** The file appears whole and on disk. One that is there already stays, so of two processes, one wins. */
export function createKeyFile(file: string, key: string): void {
  const unfinished = `${file}.${process.pid}`;
  writeFileSync(unfinished, `${key}\n`, { mode: 0o600, flush: true });
  try {
    linkSync(unfinished, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(unfinished);
  }
  const folder = openSync(dirname(file), "r");
  fsyncSync(folder);
  closeSync(folder);
}
