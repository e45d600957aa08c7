import { Badge, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/api/trpc";
import { formatCount } from "@/server/graph/amounts";
import { useSession } from "../session";

/** How the draft differs from the live version, in a line. */
export function ChangeSummary() {
  const { id, version } = useSession().pipeline;
  const { data: diff } = useQuery(
    useTRPC().versions.diff.queryOptions({ id, version: version ?? 0 }, { enabled: version !== null }),
  );
  if (version === null) {
    return <Text size="sm">This is its first version. Once it is published, its receivers start runs.</Text>;
  }

  const relinked = diff
    ? diff.links.added.length + diff.links.removed.length + diff.links.reordered.length
    : 0;
  const counts = [
    { count: diff?.nodes.added.length ?? 0, noun: "node", verb: "added", color: "green" },
    { count: diff?.nodes.changed.length ?? 0, noun: "node", verb: "changed", color: "yellow" },
    { count: diff?.nodes.removed.length ?? 0, noun: "node", verb: "removed", color: "red" },
    { count: relinked, noun: "link", verb: "changed", color: "gray" },
  ].filter(({ count }) => count);
  return (
    <div>
      <Group gap={6} mih={22}>
        <Text size="sm">Since version {version}:</Text>
        {diff && counts.length === 0 && <Text size="sm">no node or link has changed.</Text>}
        {counts.map(({ count, noun, verb, color }) => (
          <Badge key={color} color={color}>
            {formatCount(count, noun)} {verb}
          </Badge>
        ))}
      </Group>
      <Text size="xs" c="dimmed" mt={4}>
        New runs will use the new version. Those in flight finish on theirs.
      </Text>
    </div>
  );
}
