import { readdirSync } from "node:fs";
import { join } from "node:path";
import { rootFolder } from "@/server/root";

/** The addresses of the files in app/ that have this name, such as `/runs/[id]` for "page.tsx". */
export function appPaths(file: string): string[] {
  const files = readdirSync(join(rootFolder, "app"), { recursive: true, encoding: "utf8" }).map(
    (path) => `/${path}`,
  );
  return files
    .filter((path) => path.endsWith(`/${file}`))
    .map((path) => path.replaceAll(/\/\([^)]+\)|\/[^/]+$/g, "") || "/");
}
