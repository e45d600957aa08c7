import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { postgresPrograms } from "@/db/cluster/programs";
import { rootFolder } from "@/server/root";
import type { TestCabinet } from "../../support/cabinet";
import type { Portico } from "../../support/portico";
import { call, type Json } from "../../support/rest";

/** Something that a user or an operator can read. */
export interface Sight {
  where: string;
  text: string;
}

/** Every address that a pattern stands for. A parameter takes each item of the REST list at the path before it. */
async function expand({ api }: TestCabinet, pattern: string): Promise<string[]> {
  let paths = [""];
  for (const segment of pattern.split("/").filter(Boolean)) {
    const parameter = /^[[{](\w+)[\]}]$/.exec(segment)?.[1];
    const longer = paths.map(async (path) => {
      if (!parameter) return [`${path}/${segment}`];
      const items: Json[] = (await api.request("GET", path)).body.items ?? [];
      return items.map((item) => `${path}/${item[parameter] ?? item.id}`);
    });
    paths = (await Promise.all(longer)).flat();
  }
  return paths;
}

/** Each GET that the API describes, for each thing that the cabinet has. */
export async function readApi(cabinet: TestCabinet): Promise<Sight[]> {
  const sights: Sight[] = [];
  const { paths } = await cabinet.api.get("/openapi.json");
  for (const pattern of Object.keys(paths).filter((path) => "get" in paths[path])) {
    for (const path of await expand(cabinet, pattern)) {
      sights.push({ where: `GET ${path}`, text: (await cabinet.api.request("GET", path)).text });
    }
  }
  return sights;
}

/** Each page behind the sign-in, as the server renders it. */
export async function readPages(portico: Portico, cabinet: TestCabinet, cookie: string): Promise<Sight[]> {
  const sights: Sight[] = [];
  const files = readdirSync(join(rootFolder, "app/(app)"), { recursive: true, encoding: "utf8" });
  for (const file of files.filter((name) => name.endsWith("page.tsx"))) {
    for (const path of await expand(cabinet, dirname(file))) {
      const page = await call("GET", portico.url + path, undefined, { cookie });
      expect(page.status, path).toBeLessThan(500);
      sights.push({ where: `page ${path}`, text: page.text });
    }
  }
  return sights;
}

export async function dumpDatabase(portico: Portico): Promise<Sight> {
  const { stdout } = await promisify(execFile)(join(postgresPrograms(), "pg_dump"), [portico.databaseUrl], {
    maxBuffer: 2 ** 28,
  });
  return { where: "pg_dump", text: stdout };
}
