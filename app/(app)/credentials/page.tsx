import type { Metadata } from "next";
import { CredentialList } from "@/components/credentials/credential-list";
import { currentActor } from "@/server/accounts/current";
import { listCredentials } from "@/server/secrets/list-credentials";

export const metadata: Metadata = { title: "Credentials" };

export default async function CredentialsPage() {
  return <CredentialList firstPage={await listCredentials(await currentActor(), {})} />;
}
