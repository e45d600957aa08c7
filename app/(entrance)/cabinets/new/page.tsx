import { Anchor, Text } from "@mantine/core";
import { EntranceHeading } from "@/components/accounts/entrance-heading";
import { NewCabinetForm } from "@/components/cabinets/new-cabinet-form";
import { currentPerson } from "@/server/accounts/current";
import { listCabinets } from "@/server/cabinets/list";
import { signOutAction } from "../../actions";

export const metadata = { title: "New cabinet" };

export default async function NewCabinetPage() {
  const hasOthers = (await listCabinets(await currentPerson(), {})).length > 0;
  return (
    <>
      <EntranceHeading title="New cabinet">
        {!hasOthers && "You aren't in any cabinet now. Make one, or open an invitation. "}A cabinet has its
        own pipelines, members and plan.
      </EntranceHeading>
      <NewCabinetForm />
      <Text component="form" action={signOutAction} ta="center">
        {hasOthers ? (
          <Anchor href="/pipelines" size="sm">
            Go back
          </Anchor>
        ) : (
          <Anchor component="button" type="submit" size="sm">
            Sign out
          </Anchor>
        )}
      </Text>
    </>
  );
}
