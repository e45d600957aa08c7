import type { MemberRole } from "@/server/access/actor";

const roles: { value: MemberRole; label: string; description: string }[] = [
  { value: "viewer", label: "Viewer", description: "Reads pipelines and runs." },
  { value: "builder", label: "Builder", description: "Also edits, publishes and runs pipelines." },
  {
    value: "admin",
    label: "Admin",
    description: "Also manages members, API keys, the plan and support access.",
  },
  { value: "owner", label: "Owner", description: "Also exports or deletes the cabinet, and makes owners." },
];

export function rolesOfferedBy(role: MemberRole) {
  return roles.filter(({ value }) => value !== "owner" || role === "owner");
}

export function roleLabel(role: MemberRole): string {
  return roles.find(({ value }) => value === role)?.label ?? role;
}
