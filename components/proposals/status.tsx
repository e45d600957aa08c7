import { Badge } from "@mantine/core";
import type { ProposalSummary } from "@/server/proposals/load";

const badges = {
  open: { label: "Open", color: undefined },
  outdated: { label: "Outdated", color: "yellow" },
  accepted: { label: "Accepted", color: "teal" },
  rejected: { label: "Rejected", color: "gray" },
};

export function ProposalStatus({ status }: Pick<ProposalSummary, "status">) {
  return (
    <Badge component="span" variant="light" color={badges[status].color} miw="max-content">
      {badges[status].label}
    </Badge>
  );
}
