import type { Json } from "@/tests/support/rest";
import { pipelineOf } from "../scenarios/editor";
import { isFullPage, type Furnish } from "./furnish";
import { copyRows } from "./seed";

export const auditEntries: Furnish = async (size, { api, database, via }) => {
  const { id } = await api.post("/pipelines", { name: "Orders" });
  await copyRows(database, "audit_entries", ["subject_id", id], size, { subject_name: "'Orders ' || n" });
  return [
    via.page("list", "/settings/audit-log", "Audit log"),
    via.api("list", "GET /audit-log", "audit.list", {}, isFullPage),
    via.api(
      "search",
      "GET /audit-log",
      "audit.list",
      { search: `Orders ${size}` },
      ({ items }) => items.length === 1,
    ),
    via.api("filters", "GET /audit-log/filters", "audit.filters", {}, ({ actions }) =>
      actions.includes("pipeline.create"),
    ),
  ];
};

/** This many each of the things that a cabinet's pipelines share. */
export const sharedThings: Furnish = async (size, { api, via }) => {
  const origin = "https://api.example.com";
  for (let n = 1; n <= size; n++) {
    const [name, secret] = [`Orders ${n}`, `the-secret-of-${n}`];
    const model = { provider: "openai-compatible", baseUrl: origin, apiKey: secret, model: "small" };
    await api.post("/credentials", { name, kind: "bearer", origin, secret });
    await api.post("/models", { name, ...model });
    await api.post("/roles", { name, text: "You answer questions about orders. ".repeat(30) });
    await api.post("/api-keys", { name, scope: "read" });
  }
  const { id } = await api.publish(pipelineOf(20));
  const lists = [
    ["credentials", "/credentials", "credentials"],
    ["models", "/models", "models"],
    ["roles", "/roles", "roles"],
    ["api-keys", "/settings/api-keys", "apiKeys"],
  ] as const;
  return [
    ...lists.flatMap(([list, page, router]) => [
      via.page(list, page, `Orders ${size}`),
      via.api(list, `GET /${list}`, `${router}.list`, {}, isFullPage),
    ]),
    via.page("editor", `/pipelines/${id}`, "input.body.kind"),
    via.api("references", "GET /pipelines/:id/references", "pipelines.references", { id }, (found: Json) =>
      JSON.stringify(found).includes(`Orders ${size}`),
    ),
    via.page("general settings", "/settings", "General"),
    via.page("members", "/settings/members", "Owner"),
    via.page("plan", "/settings/billing", "PRO"),
    via.page("API reference", "/settings/api-reference", "/behaviour-diff"),
  ];
};
