import type { ReactNode } from "react";
import { ApiProvider } from "@/components/api/api-provider";
import { Banner } from "@/components/shell/banner";
import { CabinetProvider } from "@/components/shell/cabinet-context";
import { Shell } from "@/components/shell/shell";
import { levels, roleAllows } from "@/server/access/actor";
import { currentActor, currentPerson } from "@/server/accounts/current";
import { trialIsEnding } from "@/server/billing/plans";
import { getCabinet } from "@/server/cabinets/get";
import { listCabinets } from "@/server/cabinets/list";
import { mailIsSetUp } from "@/server/mail/send";
import { getSupportAccess } from "@/server/support/get";
import { signOutAction } from "../(entrance)/actions";

export default async function AppLayout({ children }: { children: ReactNode }) {
  const person = await currentPerson();
  const actor = await currentActor();
  const [cabinet, cabinets] = await Promise.all([getCabinet(actor, {}), listCabinets(person, {})]);
  const view = {
    cabinet,
    person: { id: person.id, name: person.name, email: person.email, staff: person.staff },
    levels: levels.filter((level) => roleAllows(actor.role, level)),
    support: actor.support && { ...actor.support, expiresAt: actor.support.expiresAt.toISOString() },
  };
  const access = roleAllows(actor.role, "administer") ? await getSupportAccess(actor, {}) : undefined;
  const banner = (
    <Banner
      emailUnconfirmed={mailIsSetUp() && !person.emailVerified}
      trialIsEnding={trialIsEnding(cabinet.trialEndsAt)}
      supportAsks={Boolean(access?.requests.length)}
    />
  );
  return (
    <CabinetProvider view={view}>
      <ApiProvider key={cabinet.id} cabinetId={cabinet.id}>
        <Shell cabinets={cabinets} signOut={signOutAction} banner={banner}>
          {children}
        </Shell>
      </ApiProvider>
    </CabinetProvider>
  );
}
