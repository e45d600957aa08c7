import { createTheme, type CSSVariablesResolver, type MantineColorsTuple } from "@mantine/core";

// prettier-ignore
const colors: Record<string, MantineColorsTuple> = {
  iris: ["#f5f1ff", "#e9e1fe", "#d4c3fc", "#bca2f9", "#a583f5", "#8f66f0", "#7847e3", "#6838cc", "#572eac", "#46268a"],
  gray: ["#f9f9fa", "#f3f3f5", "#e9e9ec", "#e0e0e4", "#d0d0d6", "#94949e", "#6b6b76", "#4a4a54", "#2e2e36", "#1b1b21"],
  dark: ["#e9e9ed", "#c3c3cb", "#9b9ba6", "#74747f", "#35353d", "#2a2a31", "#202026", "#18181d", "#121216", "#0d0d10"],
};

const sans = '"Inter Variable", system-ui, sans-serif';
const popup = { defaultProps: { shadow: "md" } };

export const theme = createTheme({
  colors,
  primaryColor: "iris",
  primaryShade: 6,
  black: "#1b1b21",
  fontFamily: sans,
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSizes: { xs: "0.75rem", sm: "0.8125rem", md: "0.875rem", lg: "1rem", xl: "1.125rem" },
  headings: {
    fontFamily: sans,
    fontWeight: "600",
    sizes: {
      h1: { fontSize: "1.375rem", lineHeight: "1.3" },
      h2: { fontSize: "1rem", lineHeight: "1.4" },
      h3: { fontSize: "0.875rem", lineHeight: "1.4" },
      h4: { fontSize: "0.8125rem", lineHeight: "1.4" },
    },
  },
  radius: { xs: "3px", sm: "5px", md: "7px", lg: "10px", xl: "16px" },
  defaultRadius: "md",
  shadows: {
    xs: "0 1px 2px rgb(0 0 0 / 5%)",
    sm: "0 1px 3px rgb(0 0 0 / 6%), 0 2px 8px rgb(0 0 0 / 4%)",
    md: "0 2px 4px rgb(0 0 0 / 5%), 0 8px 24px rgb(0 0 0 / 10%)",
  },
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Badge: { defaultProps: { variant: "light", radius: "sm" } },
    Loader: { defaultProps: { role: "img", "aria-label": "Loading" } },
    // A menu may not have the focus placeholder as a child, and dimmed text is too faint on Mantine's highlight.
    Menu: {
      defaultProps: { ...popup.defaultProps, withInitialFocusPlaceholder: false },
      styles: { dropdown: { "--menu-item-hover": "var(--portico-hover)" } },
    },
    Popover: popup,
    Combobox: popup,
    Modal: {
      defaultProps: {
        radius: "lg",
        padding: "lg",
        yOffset: "8dvh",
        overlayProps: { backgroundOpacity: 0.45 },
        closeButtonProps: { "aria-label": "Close" },
      },
    },
    Table: { defaultProps: { verticalSpacing: 10, horizontalSpacing: "md" } },
    Tooltip: {
      defaultProps: { openDelay: 250, fz: "xs", events: { hover: true, focus: true, touch: false } },
    },
  },
});

/** In the dark, Mantine's light variants are deep solid colours. A thin tint is calmer, and suits any surface. */
function darkTints(name: string) {
  const tint = (percent: number) =>
    `color-mix(in srgb, var(--mantine-color-${name}-5) ${percent}%, transparent)`;
  return [
    [`--mantine-color-${name}-light`, tint(16)],
    [`--mantine-color-${name}-light-hover`, tint(24)],
    [`--mantine-color-${name}-light-color`, `var(--mantine-color-${name}-3)`],
  ];
}

/** How much darker each colour's text has to be than Mantine's, for a contrast of 4.5 on that colour's tint. */
const darkening = { yellow: 35, orange: 22, green: 20, teal: 12, red: 12, blue: 12 };

const textOnTints = Object.entries(darkening).map(([name, percent]) => [
  `--mantine-color-${name}-light-color`,
  `color-mix(in srgb, var(--mantine-color-${name}-9), black ${percent}%)`,
]);

/** Mantine's own surfaces, borders and quiet text follow the tokens in theme.css. */
export const resolveVariables: CSSVariablesResolver = (resolved) => {
  const shared = {
    "--mantine-color-body": "var(--portico-surface)",
    "--mantine-color-text": "var(--portico-text)",
    "--mantine-color-dimmed": "var(--portico-muted)",
    "--mantine-color-placeholder": "var(--portico-muted)",
    "--mantine-color-default-border": "var(--portico-border-strong)",
  };
  return {
    variables: {},
    light: {
      ...shared,
      ...Object.fromEntries(textOnTints),
      "--mantine-color-error": "var(--mantine-color-red-9)",
    },
    dark: {
      ...shared,
      "--mantine-color-error": "var(--mantine-color-red-4)",
      ...Object.fromEntries(Object.keys(resolved.colors).flatMap(darkTints)),
    },
  };
};
