import { SimpleGrid, Stack, Text, Title } from "@mantine/core";
import {
  IconChecks,
  IconDoorEnter,
  IconEyeOff,
  IconGitCompare,
  IconShieldCheck,
  IconSparkles,
} from "@tabler/icons-react";

const promises = [
  {
    icon: IconChecks,
    title: "What publishes, runs",
    text: "Portico knows which keys reach each node. A misspelt key or an unconnected route is pointed out as you draw, not found by a customer.",
  },
  {
    icon: IconShieldCheck,
    title: "What it accepted, it finishes",
    text: "A run is saved before it is acknowledged. After a crash it goes on from its last step, and a redelivered event starts no second run.",
  },
  {
    icon: IconEyeOff,
    title: "A secret never comes out",
    text: "Secrets are write-only, encrypted and bound to where they are sent. No page, export, trace or API answer shows one.",
  },
  {
    icon: IconSparkles,
    title: "Agents, on your own models",
    text: "Give an agent a role, a mission, knowledge and tools. Each model call and tool call is a step that you can inspect.",
  },
  {
    icon: IconGitCompare,
    title: "Change it without guessing",
    text: "Compare versions on the canvas, replay any run in simulation, and see how recent runs would differ before you publish.",
  },
  {
    icon: IconDoorEnter,
    title: "Canvases that call each other",
    text: "A portal lets a chat bot ask a price calculator, or keeps a prompt on a closed canvas that others can only ask.",
    pro: true,
  },
];

export function Promises({ withPro }: { withPro: boolean }) {
  const shown = promises.filter(({ pro }) => withPro || !pro);
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} spacing={44} verticalSpacing={44}>
      {shown.map(({ icon: Icon, title, text }) => (
        <Stack key={title} gap={6}>
          <Icon size={22} stroke={1.7} color="var(--portico-accent)" aria-hidden />
          <Title order={2} mt={4}>
            {title}
          </Title>
          <Text c="dimmed">{text}</Text>
        </Stack>
      ))}
    </SimpleGrid>
  );
}
