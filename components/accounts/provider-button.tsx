import { Button } from "@mantine/core";
import { IconBrandGithub, IconBrandGoogle } from "@tabler/icons-react";
import type { ReactNode } from "react";

interface ProviderButtonProps {
  provider: string;
  action(form: FormData): Promise<void>;
  next?: string;
  children: ReactNode;
}

export function ProviderButton({ provider, action, next = "", children }: ProviderButtonProps) {
  const Icon = provider === "github" ? IconBrandGithub : IconBrandGoogle;
  return (
    <form action={action}>
      <input type="hidden" name="provider" value={provider} />
      <input type="hidden" name="next" value={next} />
      <Button type="submit" variant="default" fullWidth leftSection={<Icon size={16} />}>
        {children}
      </Button>
    </form>
  );
}
