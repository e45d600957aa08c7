import { Anchor, Code, Stack } from "@mantine/core";
import { ApiKeysTable } from "@/components/cabinets/api-keys-table";
import { NewApiKeyButton } from "@/components/cabinets/new-api-key-button";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { currentActor, orNotFound } from "@/server/accounts/current";
import { listApiKeys } from "@/server/cabinets/api-keys";
import { settings } from "@/server/settings";

export const metadata = { title: "API keys" };

export default async function ApiKeysPage() {
  const keys = await orNotFound(listApiKeys(await currentActor(), { limit: 500 }));
  const reference = (
    <Anchor href="/api/v1/openapi.json" size="sm">
      OpenAPI description
    </Anchor>
  );
  return (
    <Page
      title="API keys"
      description="A key acts for the member who made it, and can never do more than they can."
      width={880}
      actions={<NewApiKeyButton />}
    >
      <Stack>
        <ApiKeysTable keys={keys.items} />
        <Section
          title="Call the API"
          description="Whatever the screens do in this cabinet, a script can too."
          action={reference}
        >
          <Code
            block
          >{`curl -H "Authorization: Bearer $PORTICO_API_KEY" ${settings().url}/api/v1/pipelines`}</Code>
        </Section>
      </Stack>
    </Page>
  );
}
