import { providerAction } from "@/app/(entrance)/actions";
import { AccountSettings } from "@/components/accounts/account-settings";
import { describeSignInFault } from "@/components/accounts/sign-in-faults";
import { Page } from "@/components/ui/page";
import { currentPerson } from "@/server/accounts/current";
import { getProfile } from "@/server/accounts/get-profile";

export const metadata = { title: "Account" };

export default async function AccountPage({ searchParams }: { searchParams: Promise<{ error?: string }> }) {
  const profile = await getProfile(await currentPerson(), {});
  const fault = describeSignInFault((await searchParams).error);
  return (
    <Page title="Account" description="This is you in every cabinet." width={880}>
      <AccountSettings profile={profile} connect={providerAction} fault={fault} />
    </Page>
  );
}
