"use client";

import { Anchor, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useEffect, type ReactNode } from "react";
import { refusalOf, useTRPC } from "@/components/api/trpc";
import { notifyDone } from "@/components/ui/notify";
import { Time } from "@/components/ui/time";
import { useCabinet } from "./cabinet-context";

interface BannerProps {
  emailUnconfirmed: boolean;
  supportAsks: boolean;
  trialIsEnding: boolean;
}

/** The one thing, if any, that the person should know on every page. */
export function Banner({ emailUnconfirmed, supportAsks, trialIsEnding }: BannerProps) {
  const { support, cabinet, can } = useCabinet();
  if (support) return <SupportBanner {...support} />;
  if (supportAsks) {
    return (
      <Bar color="iris" text="Support staff ask to look at this cabinet's runs.">
        <BarLink href="/settings/support">Review the request</BarLink>
      </Bar>
    );
  }
  if (trialIsEnding && cabinet.trialEndsAt && can("administer")) {
    const text = (
      <>
        The PRO trial ends <Time value={cabinet.trialEndsAt} />. Portals stop working then, but nothing is
        deleted.
      </>
    );
    return (
      <Bar color="iris" text={text}>
        <BarLink href="/settings/billing">See the plans</BarLink>
      </Bar>
    );
  }
  return emailUnconfirmed && <ConfirmEmailBanner />;
}

function SupportBanner({ realReplays, expiresAt }: { realReplays: boolean; expiresAt: string }) {
  const { cabinet } = useCabinet();
  // Once the grant expires or is revoked, the server refuses every call. This takes what was shown off the screen.
  const { error } = useQuery(useTRPC().cabinet.get.queryOptions(undefined, { refetchInterval: 3000 }));
  const hasEnded = refusalOf(error)?.code === "no_cabinet";
  useEffect(() => {
    if (hasEnded) location.assign("/staff");
  }, [hasEnded]);

  const text = (
    <>
      Support access to <b>{cabinet.name}</b> ends <Time value={expiresAt} />. Replays are{" "}
      {realReplays ? "real if you choose" : "simulated"}, and the customer sees each look.
    </>
  );
  return (
    <Bar color="yellow" text={text}>
      <BarLink href="/staff">Staff console</BarLink>
    </Bar>
  );
}

function ConfirmEmailBanner() {
  const { person } = useCabinet();
  const resend = useMutation(
    useTRPC().account.resendVerification.mutationOptions({
      onSuccess: () => notifyDone(`A new link is on its way to ${person.email}.`),
    }),
  );
  return (
    <Bar color="iris" text={`Confirm ${person.email} with the link that we sent there.`}>
      <Anchor
        component="button"
        size="sm"
        fw={600}
        c="inherit"
        underline="always"
        disabled={resend.isPending}
        onClick={() => resend.mutate()}
      >
        Send it again
      </Anchor>
    </Bar>
  );
}

function Bar({ color, text, children }: { color: string; text: ReactNode; children: ReactNode }) {
  return (
    <Group
      component="aside"
      aria-label="Notice"
      justify="center"
      gap="xs"
      px="md"
      py={6}
      bg={`color-mix(in srgb, var(--mantine-color-${color}-5) 18%, transparent)`}
    >
      <Text size="sm">{text}</Text>
      {children}
    </Group>
  );
}

function BarLink({ href, children }: { href: string; children: string }) {
  return (
    <Anchor component={Link} href={href} size="sm" fw={600} c="inherit" underline="always">
      {children}
    </Anchor>
  );
}
