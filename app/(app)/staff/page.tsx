import { StaffConsole } from "@/components/support/staff-console";
import { Page } from "@/components/ui/page";
import { currentPerson, orNotFound } from "@/server/accounts/current";
import { listSupportCabinets } from "@/server/support/staff/list-cabinets";

export const metadata = { title: "Staff console" };

export default async function StaffPage() {
  const cabinets = await orNotFound(listSupportCabinets(await currentPerson(), {}));
  return (
    <Page
      title="Staff console"
      description="Find out why a customer's run failed, once they let you in."
      width={880}
    >
      <StaffConsole initial={cabinets} />
    </Page>
  );
}
