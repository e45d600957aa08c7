import type { ReactNode } from "react";
import { ApiProvider } from "@/components/api/api-provider";
import { CabinetProvider } from "@/components/shell/cabinet-context";
import { Shell } from "@/components/shell/shell";
import { levels, roleAllows } from "@/server/access/actor";
import { currentActor, currentPerson } from "@/server/accounts/current";
import { getCabinet } from "@/server/cabinets/get";
import { listCabinets } from "@/server/cabinets/memberships";
import { signOutAction } from "../(entrance)/actions";

export default async function AppLayout({ children }: { children: ReactNode }) {
  const person = await currentPerson();
  const actor = await currentActor();
  const [cabinet, cabinets] = await Promise.all([getCabinet(actor, {}), listCabinets(person, {})]);
  const view = {
    cabinet,
    person: { id: person.id, name: person.name, email: person.email, staff: person.staff },
    levels: levels.filter((level) => roleAllows(actor.role, level)),
  };
  return (
    <CabinetProvider view={view}>
      <ApiProvider key={cabinet.id} cabinetId={cabinet.id}>
        <Shell cabinets={cabinets} signOut={signOutAction}>
          {children}
        </Shell>
      </ApiProvider>
    </CabinetProvider>
  );
}
