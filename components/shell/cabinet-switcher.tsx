"use client";

import { Avatar, Badge, Group, Menu, Text, UnstyledButton } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconCheck, IconPlus, IconUsers } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/components/api/trpc";
import type { Outputs } from "@/server/api/trpc/router";
import { useCabinet } from "./cabinet-context";

export function CabinetSwitcher({ cabinets }: { cabinets: Outputs["cabinets"]["list"] }) {
  const { cabinet, support } = useCabinet();
  const trpc = useTRPC();
  const open = useMutation(
    trpc.cabinets.open.mutationOptions({ onSuccess: () => location.assign("/pipelines") }),
  );

  // Another tab may have switched. The tab in use decides which cabinet the next page opens in.
  const reclaim = useMutation(trpc.cabinets.open.mutationOptions({ meta: { silent: true } }));
  useWindowEvent("focus", () => open.isIdle && reclaim.mutate({ cabinet: cabinet.id }));

  return (
    <Menu position="right-end" width={280}>
      <Menu.Target>
        <UnstyledButton aria-label={`Cabinet: ${cabinet.name}`} title={cabinet.name} mt={8} bdrs="md">
          <CabinetAvatar name={cabinet.name} size={30} />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Group justify="space-between" wrap="nowrap" px="sm" py={8}>
          <Text size="sm" fw={600} truncate>
            {cabinet.name}
          </Text>
          <Badge flex="none">{cabinet.plan.title}</Badge>
        </Group>
        {!support && (
          <Menu.Item component={Link} href="/settings/members" leftSection={<IconUsers size={16} />}>
            Members
          </Menu.Item>
        )}
        <Menu.Divider />
        <Menu.Label>Your cabinets</Menu.Label>
        {cabinets.map(({ id, name }) => (
          <Menu.Item
            key={id}
            leftSection={<CabinetAvatar name={name} size={20} />}
            rightSection={id === cabinet.id && <IconCheck size={15} aria-label="Open now" />}
            onClick={() => id !== cabinet.id && open.mutate({ cabinet: id })}
          >
            {name}
          </Menu.Item>
        ))}
        <Menu.Item component={Link} href="/cabinets/new" leftSection={<IconPlus size={16} />}>
          New cabinet
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

function CabinetAvatar({ name, size }: { name: string; size: number }) {
  return (
    <Avatar variant="light" color="iris" radius={size / 4} size={size} aria-hidden>
      <Text fz={size * 0.47} fw={600}>
        {[...name][0]?.toUpperCase()}
      </Text>
    </Avatar>
  );
}
