import { Container, Group, Stack, Text, Title } from "@mantine/core";
import backdrop from "@/components/theme/backdrop.module.css";
import { LinkButton } from "@/components/ui/link-button";
import { Logo } from "@/components/ui/logo";
import classes from "./front.module.css";
import { Sketch } from "./sketch";

export function Hero({ offer }: { offer: string }) {
  return (
    <header className={backdrop.backdrop} style={{ borderBottom: "1px solid var(--portico-border)" }}>
      <Container size={1080}>
        <Group justify="space-between" py="md">
          <Logo />
          <LinkButton href="/sign-in" variant="default">
            Sign in
          </LinkButton>
        </Group>
        <Stack align="center" ta="center" gap="lg" pt={64} pb={48}>
          <Title order={1} className={classes.headline}>
            Draw the pipeline. Trust it to finish.
          </Title>
          <Text size="xl" c="dimmed" maw={600}>
            Portico takes a customer&apos;s message or a webhook through AI agents, branches and HTTP calls,
            and answers.
          </Text>
          <LinkButton href="/sign-up" size="md" px={32}>
            Sign up
          </LinkButton>
          <Text size="sm" c="dimmed" mt={-8} mb="lg">
            {offer}
          </Text>
          <Sketch />
        </Stack>
      </Container>
    </header>
  );
}
