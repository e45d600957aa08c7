import type { Metadata } from "next";
import { RoleList } from "@/components/agents/role-list";
import { currentActor } from "@/server/accounts/current";
import { listRoles } from "@/server/agents/prompts/list";

export const metadata: Metadata = { title: "Roles" };

export default async function RolesPage() {
  return <RoleList firstPage={await listRoles(await currentActor(), {})} />;
}
