import { Paper, Stack } from "@mantine/core";
import Link from "next/link";
import type { ReactNode } from "react";
import { ApiProvider } from "@/components/api/api-provider";
import classes from "@/components/theme/backdrop.module.css";
import { Logo } from "@/components/ui/logo";

export default function EntranceLayout({ children }: { children: ReactNode }) {
  return (
    <Stack
      component="main"
      className={classes.backdrop}
      mih="100dvh"
      align="center"
      px="md"
      py="12dvh"
      gap="xl"
    >
      <Link href="/" style={{ textDecoration: "none" }}>
        <Logo />
      </Link>
      <Paper withBorder shadow="sm" radius="xl" p={32} w="100%" maw={408}>
        <ApiProvider>
          <Stack gap="lg">{children}</Stack>
        </ApiProvider>
      </Paper>
    </Stack>
  );
}
