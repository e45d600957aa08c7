import { Stack } from "@mantine/core";
import { McpSetup } from "@/components/api-reference/mcp-setup";
import { Snippet } from "@/components/api-reference/snippet";
import { ApiKeysTable } from "@/components/cabinets/api-keys-table";
import { NewApiKeyButton } from "@/components/cabinets/new-api-key-button";
import { LinkButton } from "@/components/ui/link-button";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { listApiKeys } from "@/server/cabinets/api-keys/list";
import { settings } from "@/server/foundations/settings";

export const metadata = { title: "API keys" };

export default async function ApiKeysPage() {
  const keys = await orNotFound(listApiKeys(await currentActor(), { limit: 500 }));
  const { url } = settings();
  const reference = (
    <LinkButton href="/settings/api-reference" variant="default">
      API reference
    </LinkButton>
  );
  return (
    <Page
      title="API keys"
      description="A key acts for the member who made it, and can never do more than they can."
      width={880}
      actions={<NewApiKeyButton origin={url} />}
    >
      <Stack>
        <ApiKeysTable keys={keys.items} />
        <Section
          title="Connect an AI client"
          description="Over MCP, it reads pipelines and runs, simulates, and proposes changes for a person to accept. Give it a key of scope Propose."
        >
          <McpSetup origin={url} />
        </Section>
        <Section
          title="Call the API"
          description="Whatever the screens do in this cabinet, a script can too."
          action={reference}
        >
          <Snippet
            label="the curl line"
            text={`curl ${url}/api/v1/pipelines \\\n  -H "Authorization: Bearer $PORTICO_API_KEY"`}
          />
        </Section>
      </Stack>
    </Page>
  );
}
