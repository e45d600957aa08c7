import type { PipelineDocument, PipelineNode } from "@/server/graph/document";
import { MODEL, objectWith, reportFailure, type Template } from "./template";

const port = "prices";

const GUIDE = `# Our teas
Sencha is a grassy green tea from Japan. Brew it for one minute at 75 °C.
Assam is a strong black tea that takes milk well. Brew it for four minutes in boiling water.
Rooibos is sweet, and has no caffeine. Brew it for five minutes or longer.

# Delivery
We send orders on working days. They arrive within three days.

# Refunds
We refund a damaged or wrong order within 14 days of its delivery. We need the order's number.
`;

const priceList: PipelineDocument = {
  nodes: [
    { id: "start", type: "start", config: { receivers: [{ id: "door", kind: "portal", config: { port } }] } },
    {
      id: "list",
      type: "set",
      label: "Today's prices",
      config: { values: [{ key: "exchange.prices", value: { sencha: 8.5, assam: 6, rooibos: 5.2 } }] },
    },
    {
      id: "find",
      type: "set",
      label: "Find the teas",
      config: {
        values: [
          {
            key: "exchange.lines",
            value:
              "{{ exchange.prices.map(tea, lower(input.text).contains(tea), tea + ': €' + fixed(default(exchange.prices[tea], 0), 2) + ' for 100 g') }}",
          },
        ],
      },
    },
    {
      id: "reply",
      type: "portal",
      label: "Reply with the prices",
      config: {
        port,
        action: "reply",
        text: "{{ isEmpty(exchange.lines) ? 'Name one of: ' + join(keys(exchange.prices), ', ') : join(exchange.lines, '; ') }}",
      },
    },
  ],
  links: [
    { from: "start", to: "list" },
    { from: "list", to: "find" },
    { from: "find", to: "reply" },
  ],
};

function say(id: string, label: string, text: string): PipelineNode {
  return { id, type: "channel", label, config: { text } };
}

export const shopBot: Template = {
  id: "shop-bot",
  name: "Telegram shop bot",
  summary: "Answers from your documents, gets prices through a portal, and leaves refunds to a person.",
  supply: ["a Telegram bot token"],
  sample: { text: "How much is the sencha?" },
  helper: { name: "Price list", document: priceList },
  roles: [
    {
      id: "seller",
      name: "Tea seller",
      text: "You work in a tea shop. You are warm, brief and honest, and you write plain text in the customer's language.",
    },
  ],
  missions: [
    {
      id: "serve",
      name: "Serve the customer",
      text: [
        "Search the shop guide for facts, and ask the price list for prices. Never make up either.",
        "You can't grant a refund. Ask for the order's number and the reason. Once you have both, put them in `refund`, and say in `reply` that a colleague will decide.",
        "Leave `refund` empty in every other answer, also when you have already passed that refund on.",
      ].join("\n\n"),
    },
  ],
  knowledge: [{ id: "guide", name: "Shop guide", files: [{ name: "example-guide.md", text: GUIDE }] }],
  document: {
    nodes: [
      { id: "start", type: "start", config: { receivers: [{ id: "bot", kind: "telegram", config: {} }] } },
      {
        id: "agent",
        type: "agent",
        label: "Seller",
        config: {
          role: "seller",
          mission: "serve",
          model: MODEL,
          tools: [
            { kind: "knowledge", name: "search_guide", knowledge: "guide" },
            {
              kind: "portal",
              name: "ask_prices",
              description: "Gives today's prices of the teas that you name, in English.",
              port,
              wait_seconds: 20,
            },
          ],
          shape: objectWith({ reply: { type: "string" }, refund: { type: "string" } }),
          output: "exchange.answer",
        },
      },
      say("reply", "Reply", "{{ exchange.answer.reply }}"),
      { id: "refund", type: "filter", label: "A refund?", config: { when: "exchange.answer.refund != ''" } },
      {
        id: "ask",
        type: "approval",
        label: "Ask the team",
        config: {
          question:
            "{{ input.sender_name }} asks for a refund: {{ exchange.answer.refund }}\n\nMake the refund, then approve. The customer is sent your comment.",
        },
      },
      say("granted", "Confirm the refund", "Your refund is on its way. {{ exchange.approval.comment }}"),
      say("declined", "Decline", "Sorry, we can't refund this order. {{ exchange.approval.comment }}"),
      say("apologise", "Apologise", "Sorry, I can't answer just now. Please try again in a few minutes."),
      reportFailure,
    ],
    links: [
      { from: "start", to: "agent" },
      { from: "agent", to: "reply" },
      { from: "agent", to: "refund" },
      { from: "agent", output: "error", to: "apologise" },
      { from: "apologise", to: "report" },
      { from: "refund", to: "ask" },
      { from: "ask", output: "approved", to: "granted" },
      { from: "ask", output: "rejected", to: "declined" },
    ],
  },
};
