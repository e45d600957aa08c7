import { Anchor, Code } from "@mantine/core";
import { ApiReference } from "@/components/api-reference/api-reference";
import { Page } from "@/components/ui/page";
import { currentActor } from "@/server/accounts/current";
import { describeApi, REST_PREFIX } from "@/server/api/rest/openapi";
import { referenceOf } from "@/server/api/rest/reference";
import { routes } from "@/server/api/rest/routes";

export const metadata = { title: "API reference" };

export default async function ApiReferencePage() {
  await currentActor();
  const description = (
    <>
      Send a key as <Code>Authorization: Bearer KEY</Code>. A list gives <Code>items</Code>, and{" "}
      <Code>next</Code> to pass as <Code>cursor</Code>. A refusal gives an <Code>error</Code> with its cause
      and its fix. To generate a client, use{" "}
      <Anchor href={`${REST_PREFIX}/openapi.json`} size="sm">
        openapi.json
      </Anchor>
      .
    </>
  );
  return (
    <Page title="API reference" description={description} width={880}>
      <ApiReference calls={referenceOf(describeApi(routes))} />
    </Page>
  );
}
