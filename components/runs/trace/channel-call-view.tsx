import { isObject } from "@/server/expressions/value";
import type { StepCall } from "@/server/graph/trace/step";
import type { CallView } from "./call-views";
import { Labelled } from "./labelled";

const titles: Record<string, string> = {
  caller: "To the run's caller",
  test: "To the tester",
  chat: "To the chat",
  telegram: "To Telegram",
  messenger: "To Messenger",
};

function messageOf({ request = null }: StepCall) {
  return isObject(request) ? request : {};
}

export const channelCallView: CallView = {
  titleOf: (call) => titles[String(messageOf(call).to)],
  Body: ({ call }) => (
    <Labelled label={call.source ? "Would have sent" : "Message"} value={messageOf(call).text} />
  ),
};
