import type { Metadata } from "next";
import { Inbox } from "@/components/inbox/inbox";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { listApprovals } from "@/server/approvals/list";

export const metadata: Metadata = { title: "Inbox" };

export default async function InboxPage() {
  const first = await orNotFound(listApprovals(await currentActor(), {}));
  return <Inbox first={first} />;
}
