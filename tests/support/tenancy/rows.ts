import pg from "pg";
import { expect } from "vitest";

export interface Thing {
  table: string;
  id: string;
}

const THINGS_OF_A_KIND = 6;

/** Watches every row that belongs to some cabinets, whichever tables there are, and can put them all back. */
export class CabinetRows {
  private tables: { name: string; owner: string; columns: string[] }[] = [];
  private readonly client: pg.Client;

  constructor(databaseUrl: string) {
    this.client = new pg.Client(databaseUrl);
  }

  async open(): Promise<void> {
    await this.client.connect();
    const { rows } = await this.client.query(`
      select table_name as name, array_agg(column_name::text) as columns,
        case table_name when 'cabinets' then 'id' else 'cabinet_id' end as owner
      from information_schema.columns where table_schema = 'public' and is_generated = 'NEVER'
      group by table_name having table_name = 'cabinets' or bool_or(column_name = 'cabinet_id')`);
    // A routine changes these at times of its own, and no call writes them without changing `runs`.
    this.tables = rows.filter(({ name }) => !["run_counts", "uncounted_runs"].includes(name));
  }

  /** Closes or opens every canvas, and gives all but the owner this role. */
  async setAccess(cabinetId: string, closed: boolean, role: string): Promise<void> {
    await this.client.query(
      `with canvases as (update pipelines set closed = $2 where cabinet_id = $1)
       update members set role = $3 where cabinet_id = $1 and role <> 'owner'`,
      [cabinetId, closed, role],
    );
  }

  close(): Promise<void> {
    return this.client.end();
  }

  /** In the same order for two cabinets that were furnished alike. */
  async things(cabinetId: string): Promise<Thing[]> {
    const things: Thing[] = [];
    for (const { name, owner, columns } of this.tables) {
      const column = name === "members" ? "user_id" : "id";
      if (!columns.includes(column) || name === "audit_entries") continue;
      const order = columns.includes("created_at") ? "created_at, 1" : "1";
      const { rows } = await this.client.query(
        `select ${column}::text as id from "${name}" where ${owner} = $1 order by ${order} limit ${THINGS_OF_A_KIND}`,
        [cabinetId],
      );
      things.push(...rows.map(({ id }) => ({ table: name, id })));
    }
    return things;
  }

  async remember(cabinetIds: string[]): Promise<void> {
    const ids = cabinetIds.map((id) => pg.escapeLiteral(id)).join(", ");
    const copies = this.tables.map(
      ({ name, owner }) =>
        `create temporary table "kept_${name}" as select * from "${name}" where ${owner} in (${ids})`,
    );
    await this.client.query(copies.join(";"));
  }

  /** The tables in which a cabinet's rows aren't as they were remembered. */
  async changed(cabinetId: string): Promise<string[]> {
    const digest = (table: string, owner: string) =>
      `(select array_agg(content order by content) from
         (select (to_jsonb(t) - 'last_used_at')::text as content from "${table}" t where ${owner} = $1) c)`;
    const checks = this.tables.map(
      ({ name, owner }) =>
        `select '${name}' as name where ${digest(name, owner)} is distinct from ${digest(`kept_${name}`, owner)}`,
    );
    const { rows } = await this.client.query({
      name: "changed",
      text: checks.join(" union all "),
      values: [cabinetId],
    });
    return rows.map(({ name }) => name);
  }

  async restore(): Promise<void> {
    const busy = () => this.client.query("select from runs where status in ('queued', 'running')");
    await expect.poll(async () => (await busy()).rowCount).toBe(0);

    const steps = this.tables.map(({ name, owner, columns }) => {
      const list = columns.map((column) => `"${column}"`).join(", ");
      return `delete from "${name}" where ${owner} in (select id from kept_cabinets);
        insert into "${name}" (${list}) overriding system value select ${list} from "kept_${name}"`;
    });
    // As a replica it checks no foreign keys, so the order of the tables doesn't matter.
    await this.client.query(
      `begin; set local session_replication_role = replica; ${steps.join(";")}; commit`,
    );
  }
}
