import { Group, Text } from "@mantine/core";

/** An archway, with a message passing through it. */
export function LogoMark({ size = 28 }: { size?: number }) {
  return <img src="/icon.svg" alt="" width={size} height={size} style={{ display: "block" }} />;
}

export function Logo() {
  return (
    <Group gap={9} wrap="nowrap">
      <LogoMark size={26} />
      <Text component="span" fw={650} fz={17} lts="-0.02em" c="var(--portico-text)">
        Portico
      </Text>
    </Group>
  );
}
