import { Alert, Anchor, Stack, Text } from "@mantine/core";
import { IconShieldX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/components/api/trpc";
import { Prose } from "@/components/ui/prose";
import { Time } from "@/components/ui/time";

const MOST_SHOWN = 3;

/** A wrong signing secret or too strict a shape would otherwise look like a sender that never calls. */
export function Refusals({ pipeline, isLive }: { pipeline: string | undefined; isLive: boolean }) {
  const { data } = useQuery(
    useTRPC().runs.refusals.queryOptions({ pipeline }, { refetchInterval: isLive && 5000 }),
  );
  if (!data?.items.length) return null;

  return (
    <Alert
      color="yellow"
      p="sm"
      role="note"
      icon={<IconShieldX size={18} />}
      title="A call was refused, and started no run"
    >
      <Stack gap={4}>
        {data.items.slice(0, MOST_SHOWN).map(({ pipeline: { id, name }, receiver, at, status, message }) => (
          <Text key={`${id}/${receiver}`} size="sm" style={{ overflowWrap: "anywhere" }}>
            <Anchor component={Link} href={`/pipelines/${id}`} prefetch={false} underline="always" inherit>
              {name}
            </Anchor>{" "}
            answered {status} <Time value={at} />. <Prose text={message} />
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}
