import { GeneralSettings } from "@/components/cabinets/general-settings";
import { Page } from "@/components/ui/page";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { getUsage } from "@/server/cabinets/get-usage";

export const metadata = { title: "Settings" };

export default async function GeneralPage() {
  const usage = await orNotFound(getUsage(await currentActor(), {}));
  return (
    <Page title="General" width={880}>
      <GeneralSettings usage={usage} />
    </Page>
  );
}
