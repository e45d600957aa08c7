"use client";

import { Tabs, Text } from "@mantine/core";
import { Snippet } from "./snippet";

function setupsFor(url: string, key: string) {
  const headers = { Authorization: `Bearer ${key}` };
  const file = (content: object) => JSON.stringify(content, null, 2);
  return [
    {
      client: "Claude Code",
      hint: "Run this in a terminal.",
      text: `claude mcp add --transport http portico ${url} \\\n  --header "Authorization: ${headers.Authorization}"`,
    },
    {
      client: "Cursor",
      hint: "Put this in ~/.cursor/mcp.json.",
      text: file({ mcpServers: { portico: { url, headers } } }),
    },
    {
      client: "VS Code",
      hint: "Put this in the file that the command “MCP: Open User Configuration” opens.",
      text: file({ servers: { portico: { type: "http", url, headers } } }),
    },
    {
      client: "Other",
      hint: "Any client that speaks Streamable HTTP and can send a header.",
      text: `URL     ${url}\nHeader  Authorization: ${headers.Authorization}`,
    },
  ];
}

/** What to paste into an MCP client. A key is known only in the moment that it is made. */
export function McpSetup({ origin, apiKey = "YOUR_KEY" }: { origin: string; apiKey?: string }) {
  const setups = setupsFor(`${origin}/api/mcp`, apiKey);
  return (
    // A value becomes part of an id, which can't have a name's spaces.
    <Tabs defaultValue="0" keepMounted={false}>
      <Tabs.List aria-label="MCP client">
        {setups.map(({ client }, index) => (
          <Tabs.Tab key={client} value={String(index)}>
            {client}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {setups.map(({ client, hint, text }, index) => (
        <Tabs.Panel key={client} value={String(index)}>
          <Text size="xs" c="dimmed" my="xs">
            {hint}
          </Text>
          <Snippet label={`the lines for ${client}`} text={text} />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
