import { Versions } from "@/components/versions/versions";
import { contracts } from "@/server/contracts";

export default async function VersionsPage(props: { params: Promise<{ id: string }> }) {
  const { id } = await props.params;
  return <Versions pipelineId={id} contracts={contracts()} />;
}
