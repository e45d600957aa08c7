import { Proposals } from "@/components/proposals/proposals";

export default function ProposalsPage() {
  return <Proposals />;
}
