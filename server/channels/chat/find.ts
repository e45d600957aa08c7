import { and, eq } from "drizzle-orm";
import { db } from "@/db/client";
import { endpoints } from "@/db/schema/pipelines";
import { DEFAULT_CHAT_TITLE } from "@/server/receivers/chat";

export interface PublicChat {
  pipeline: string;
  receiver: string;
  title: string;
  greeting: string;
}

/** The published chat receiver whose URL has this token. */
export async function findChat(token: string): Promise<PublicChat | undefined> {
  if (!/^[\w-]+$/.test(token)) return undefined;
  const [row] = await db()
    .select()
    .from(endpoints)
    .where(and(eq(endpoints.token, token), eq(endpoints.kind, "chat")));
  if (!row) return undefined;
  return {
    pipeline: row.pipelineId,
    receiver: row.receiverId,
    title: String(row.config?.title || DEFAULT_CHAT_TITLE),
    greeting: String(row.config?.greeting ?? ""),
  };
}
