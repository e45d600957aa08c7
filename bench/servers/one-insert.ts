// The yardstick: the least that a server can do to store a request before it answers.
import pg from "pg";
import { serveJson } from "./serve-json";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 16 });
await pool.query("create table if not exists bench_requests (id bigserial primary key, body text not null)");

serveJson(async (body) => {
  const { n, kind } = JSON.parse(body);
  await pool.query({ name: "insert", text: "insert into bench_requests (body) values ($1)", values: [body] });
  return { route: kind, n };
});
