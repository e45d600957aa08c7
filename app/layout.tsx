import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/jetbrains-mono/index.css";
// In a layer, Mantine's rules give way to ours whatever order the bundles load in.
import "@mantine/core/styles.layer.css";
import "@mantine/notifications/styles.layer.css";
import "@/components/theme/theme.css";
import { ColorSchemeScript, mantineHtmlProps } from "@mantine/core";
import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { ThemeProvider } from "@/components/theme/theme-provider";

/** Every page depends on the session or on settings, and neither is known at build time. */
export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Portico", template: "%s · Portico" },
  description: "Draw pipelines of AI agents, branches and HTTP calls. What publishes, runs.",
};

export default async function RootLayout({ children }: { children: ReactNode }) {
  const nonce = (await headers()).get("portico-nonce") ?? undefined;
  return (
    <html lang="en" {...mantineHtmlProps}>
      <head>
        {/* A browser hides a nonce from the page, which React would take for a mismatch. */}
        <ColorSchemeScript defaultColorScheme="auto" nonce={nonce} suppressHydrationWarning />
      </head>
      <body>
        <ThemeProvider>{children}</ThemeProvider>
      </body>
    </html>
  );
}
