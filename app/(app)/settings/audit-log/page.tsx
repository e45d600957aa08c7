import { AuditLog } from "@/components/cabinets/audit-log";
import { Page } from "@/components/ui/page";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { listAuditFilters } from "@/server/cabinets/audit-log/list-filters";

export const metadata = { title: "Audit log" };

export default async function AuditLogPage() {
  const options = await orNotFound(listAuditFilters(await currentActor(), {}));
  return (
    <Page title="Audit log" description="Who changed what, and everything that support staff looked at.">
      <AuditLog options={options} />
    </Page>
  );
}
