import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint();

async function refuses(filePath: string, code: string): Promise<boolean> {
  const [result] = await eslint.lintText(code, { filePath });
  return result?.messages.some(({ ruleId }) => ruleId === "portico/import-directions") ?? false;
}

test.each([
  ["server/graph/x.ts", 'import { a } from "@/server/nodes/registry";'],
  ["server/graph/x.ts", 'import { a } from "@/db/client";'],
  ["server/nodes/x.ts", 'import { a } from "../runtime/accept";'],
  ["server/runtime/x.ts", 'await import("@/server/pipelines/publish");'],
  ["server/pipelines/x.ts", 'export { a } from "@/server/api/rest/handle";'],
  ["server/runs/x.ts", 'import { a } from "@/server/embedded/engine";'],
  ["server/foundations/x.ts", 'import { a } from "../cabinets/load";'],
  ["server/api/x.ts", 'import { a } from "@/components/ui/page";'],
  ["server/api/x.ts", 'import { a } from "@/tests/support/remote";'],
  ["components/x.tsx", 'import { a } from "@/server/foundations/settings";'],
])("%s may not say %s", async (file, code) => {
  expect(await refuses(file, code)).toBe(true);
});

test.each([
  ["app/page.tsx", 'import { a } from "@/server/pipelines/list";'],
  ["server/pipelines/x.ts", 'import { a } from "@/server/runtime/accept";'],
  ["server/runtime/x.ts", 'import { a } from "@/db/client";'],
  ["components/x.tsx", 'import { a } from "@/server/graph/tree";'],
  ["components/x.tsx", 'import type { A } from "@/server/api/trpc/router";'],
])("%s may say %s", async (file, code) => {
  expect(await refuses(file, code)).toBe(false);
});
