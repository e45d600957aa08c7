import { Divider, Stack } from "@mantine/core";
import { ProviderButton } from "@/components/accounts/provider-button";
import { configuredProviders } from "@/server/accounts/providers";
import { providerAction } from "./actions";

export function Providers({ next }: { next: string }) {
  const providers = configuredProviders();
  if (providers.length === 0) return null;
  return (
    <Stack gap="xs">
      {providers.map(({ id, title }) => (
        <ProviderButton key={id} provider={id} action={providerAction} next={next}>
          Continue with {title}
        </ProviderButton>
      ))}
      <Divider label="or" mt="xs" />
    </Stack>
  );
}
