"use client";

import { Button, Checkbox, Select, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/components/api/trpc";
import { useRefresh } from "@/components/api/use-refresh";
import { useCabinet } from "@/components/shell/cabinet-context";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Outputs } from "@/server/api/trpc/router";
import { describeGrant } from "./describe-grant";

const durations = [
  { value: "60", label: "1 hour" },
  { value: "1440", label: "1 day" },
  { value: "4320", label: "3 days" },
  { value: "10080", label: "7 days" },
];

export function SupportAccess({ grant, requests }: Outputs["supportAccess"]["get"]) {
  const trpc = useTRPC();
  const refresh = useRefresh();
  const revoke = useMutation(
    trpc.supportAccess.revoke.mutationOptions(refresh("Support has no access now.")),
  );
  const decline = useMutation(
    trpc.supportAccess.decline.mutationOptions(refresh("The request is declined.")),
  );
  return (
    <Stack>
      {requests.length > 0 && (
        <Section
          title="Support asks for access"
          description="Grant it below, or decline."
          action={
            <Button variant="default" loading={decline.isPending} onClick={() => decline.mutate()}>
              Decline
            </Button>
          }
        >
          <Stack gap="sm">
            {requests.map(({ email, reason, createdAt }) => (
              <Stack key={email} gap={2} p="sm" bdrs="md" bg="var(--portico-accent-soft)">
                <Text size="xs" c="dimmed">
                  {email}, <Time value={createdAt} />
                </Text>
                <Text size="sm">{reason}</Text>
              </Stack>
            ))}
          </Stack>
        </Section>
      )}
      {grant && (
        <Section
          title="Support has access now"
          description={
            <>
              {grant.grantedBy} granted it, and it ends <Time value={grant.expiresAt} />.{" "}
              {describeGrant(grant)}.
            </>
          }
          action={
            <Button color="red" variant="light" loading={revoke.isPending} onClick={() => revoke.mutate()}>
              End access now
            </Button>
          }
        />
      )}
      <GrantForm replaces={grant !== null} />
    </Stack>
  );
}

function GrantForm({ replaces }: { replaces: boolean }) {
  const { cabinet } = useCabinet();
  const refresh = useRefresh();
  const grant = useMutation(useTRPC().supportAccess.grant.mutationOptions(refresh("Access is granted.")));
  const [minutes, setMinutes] = useState("1440");
  const [realReplays, setRealReplays] = useState(false);
  const [closedCanvases, setClosedCanvases] = useState(false);
  return (
    <Section
      title={replaces ? "Replace the grant" : "Grant access"}
      description="Staff can then read pipelines and runs, with their payloads, and replay runs in simulation. They can't edit, and never see a secret."
    >
      <Stack align="flex-start">
        <Select
          label="For"
          w={160}
          data={durations}
          allowDeselect={false}
          value={minutes}
          onChange={(value) => value && setMinutes(value)}
        />
        <Checkbox
          label="Allow real replays"
          description="A real replay makes its HTTP calls and sends its messages again."
          checked={realReplays}
          onChange={(event) => setRealReplays(event.currentTarget.checked)}
        />
        {cabinet.plan.name !== "open" && (
          <Checkbox
            label="Include closed canvases"
            description="Their traces show their prompts."
            checked={closedCanvases}
            onChange={(event) => setClosedCanvases(event.currentTarget.checked)}
          />
        )}
        <Button
          loading={grant.isPending}
          onClick={() => grant.mutate({ minutes: Number(minutes), realReplays, closedCanvases })}
        >
          Grant access
        </Button>
      </Stack>
    </Section>
  );
}
