import type { Metadata } from "next";
import { RoutesPage } from "@/components/routes/routes-page";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { getMap } from "@/server/portals/get-map";

export const metadata: Metadata = { title: "Routes" };

export default async function Routes(props: { searchParams: Promise<{ mirror?: string }> }) {
  const map = await orNotFound(getMap(await currentActor(), {}));
  return <RoutesPage loaded={map} firstSelected={(await props.searchParams).mirror} />;
}
