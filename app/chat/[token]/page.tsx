import type { Metadata, Viewport } from "next";
import { notFound } from "next/navigation";
import { cache } from "react";
import { PublicChat } from "@/components/chat/public-chat";
import { findChat } from "@/server/channels/chat/find";

interface Props {
  params: Promise<{ token: string }>;
  searchParams: Promise<{ bubble?: string }>;
}

/** A phone's keyboard shrinks the page, so the field stays in view. */
export const viewport: Viewport = { interactiveWidget: "resizes-content" };

const loadChat = cache(async (token: string) => (await findChat(token)) ?? notFound());

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { title, greeting } = await loadChat((await params).token);
  return { title: { absolute: title }, description: greeting, robots: "noindex", referrer: "no-referrer" };
}

export default async function ChatPage({ params, searchParams }: Props) {
  const { token } = await params;
  const { title, greeting } = await loadChat(token);
  return (
    <PublicChat token={token} title={title} greeting={greeting} inBubble={"bubble" in (await searchParams)} />
  );
}
