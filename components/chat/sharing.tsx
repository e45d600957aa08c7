import { Anchor, SegmentedControl, Stack } from "@mantine/core";
import { useState } from "react";
import { Hint } from "@/components/inspector/field-frame";
import { Copyable } from "@/components/inspector/fields/copyable";
import { curlExample } from "@/components/inspector/fields/curl-example";

function waysToShare(url: string) {
  const [base, token] = url.split("/hooks/");
  const page = `${base}/chat/${token}`;
  return {
    Link: { name: "link", text: page, help: "A page of its own." },
    Bubble: {
      name: "script",
      text: `<script src="${base}/chat/embed.js" data-chat="${token}" async></script>`,
      help: "Paste it into your site, and a chat bubble appears in the corner.",
    },
    Frame: {
      name: "iframe",
      text: `<iframe src="${page}" title="Chat" width="400" height="600" style="border:0"></iframe>`,
      help: "Paste it where the chat should stand in your page.",
    },
    JSON: {
      name: "curl example",
      text: curlExample(url, { text: "Hello" }),
      help: "The reply has the answers, and a conversation to send with the next message.",
    },
  };
}

type Way = keyof ReturnType<typeof waysToShare>;

/** The ways to put a chat in front of visitors. `url` is its receiver's. */
export function ChatSharing({ url, isLive }: { url: string; isLive?: boolean }) {
  const [way, setWay] = useState<Way>("Link");
  const ways = waysToShare(url);
  const { name, text, help } = ways[way];
  return (
    <Stack gap={6}>
      <SegmentedControl<Way>
        aria-label="Share the chat as"
        size="xs"
        fullWidth
        value={way}
        onChange={setWay}
        data={["Link", "Bubble", "Frame", "JSON"]}
      />
      <Copyable name={name} text={text} />
      <Hint>
        {help} {!isLive && "It works once the pipeline is published. "}
        <Anchor href={ways.Link.text} target="_blank" inherit>
          Open the chat
        </Anchor>
      </Hint>
    </Stack>
  );
}
