import type { Metadata } from "next";
import { ModelList } from "@/components/agents/model-list";
import { currentActor } from "@/server/accounts/current";
import { listModels } from "@/server/agents/models/list";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage() {
  return <ModelList firstPage={await listModels(await currentActor(), {})} />;
}
