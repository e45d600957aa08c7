import { SupportAccess } from "@/components/support/support-access";
import { Page } from "@/components/ui/page";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { getSupportAccess } from "@/server/support/get";

export const metadata = { title: "Support access" };

export default async function SupportAccessPage() {
  const access = await orNotFound(getSupportAccess(await currentActor(), {}));
  return (
    <Page
      title="Support access"
      description="Support staff see nothing in this cabinet until you let them. The audit log shows each of their looks."
      width={880}
    >
      <SupportAccess {...access} />
    </Page>
  );
}
