import pg from "pg";
import type { TestProject } from "vitest/node";
import { openCluster } from "@/db/cluster/open";
import { migrateDatabase } from "@/db/migrate";
import { tempFolder } from "./temp-folder";

declare module "vitest" {
  interface ProvidedContext {
    socketFolder: string;
  }
}

/** One cluster for a whole run. Its template is migrated, so a new database is ready as soon as it is copied. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const folder = tempFolder();
  const cluster = await openCluster(folder.path, "server");
  async function teardown(): Promise<void> {
    await cluster.close();
    folder.remove();
  }

  const template = new pg.Client({ ...cluster.config, database: "template1" });
  await template.connect();
  try {
    await migrateDatabase(template).finally(() => template.end());
  } catch (error) {
    await teardown();
    throw error;
  }
  project.provide("socketFolder", cluster.config.host);
  return teardown;
}
