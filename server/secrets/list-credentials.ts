import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import { db } from "@/db/client";
import { credentials } from "@/db/schema/secrets";
import { pageSchema, pagingFields, toPage } from "@/server/access/paging";
import { defineUseCase } from "@/server/access/use-case";
import { usedByField, withUsers } from "@/server/pipelines/usage";
import { credentialSchema, describeCredential } from "./credential";

export const listCredentials = defineUseCase({
  summary:
    "Lists the cabinet's credentials, without their secrets, and the published pipelines that use each.",
  needs: "read",
  input: z.object(pagingFields),
  output: pageSchema(credentialSchema.extend(usedByField)),
  async run(actor, { limit, cursor }) {
    const rows = await db()
      .select()
      .from(credentials)
      .where(and(eq(credentials.cabinetId, actor.cabinetId), cursor ? lt(credentials.id, cursor) : undefined))
      .orderBy(desc(credentials.id))
      .limit(limit + 1);
    const items = await withUsers(actor, "credential", rows.map(describeCredential));
    return toPage(items, limit, (item) => item.id);
  },
});
