import { redirect } from "next/navigation";
import { signedInPerson } from "@/server/accounts/current";

export default async function FrontPage() {
  redirect((await signedInPerson()) ? "/pipelines" : "/sign-up");
}
