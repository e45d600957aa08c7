import { chatStart, MODEL, objectWith, type Template } from "./template";

const HELP = `# Delivery
Orders placed before 2 pm leave the same day. Delivery takes two to four working days.
It costs 6 euros, and is free for orders over 80 euros.

# Returns
You can return an unused item within 30 days of delivery. Returns are free.
The refund reaches your card within a week of the parcel reaching us.

# Warranty
Frames have a warranty of five years, and other parts of two. It doesn't cover worn tyres, chains or brake pads.

# Opening hours
The shop and its workshop are open from Monday to Saturday, 9 am to 6 pm.
`;

/** Under a day, after which Messenger would refuse the answer. */
const HAND_OVER_SECONDS = 20 * 3600;

export const supportBot: Template = {
  id: "support-bot",
  name: "Support bot",
  summary: "Answers customers from your own documents. What it can't answer goes to the Inbox, for a person.",
  sample: { text: "How long do I have to return an item?" },
  roles: [
    {
      id: "support",
      name: "Support agent",
      text: "You work in customer support. You are friendly, brief and honest, and you write plain text in the customer's language.",
    },
  ],
  missions: [
    {
      id: "help",
      name: "Answer from the help pages",
      text: [
        "Search the help pages before you state a fact, and answer only from what you find.",
        "If they don't have the answer, or the customer asks for a person, set `needs_person`, and say in `reply` that a colleague will answer here.",
        "In `summary`, tell that colleague in a sentence what the customer needs. Otherwise leave it empty.",
      ].join("\n\n"),
    },
  ],
  knowledge: [{ id: "pages", name: "Help pages", files: [{ name: "example-help.md", text: HELP }] }],
  document: {
    nodes: [
      chatStart(
        "Support",
        "Hello! Ask me about delivery, returns or warranty. If I can't help, I'll find someone who can.",
      ),
      {
        id: "agent",
        type: "agent",
        label: "Find the answer",
        config: {
          role: "support",
          mission: "help",
          model: MODEL,
          tools: [{ kind: "knowledge", name: "search_help", knowledge: "pages" }],
          shape: objectWith({
            reply: { type: "string" },
            needs_person: { type: "boolean" },
            summary: { type: "string" },
          }),
          output: "exchange.answer",
        },
      },
      { id: "reply", type: "channel", label: "Reply", config: { text: "{{ exchange.answer.reply }}" } },
      {
        id: "stuck",
        type: "filter",
        label: "Needs a person?",
        config: { when: "exchange.answer.needs_person" },
      },
      {
        id: "ask",
        type: "approval",
        label: "Hand over",
        config: {
          question:
            "{{ exchange.answer.summary }}\n\nThe customer wrote: {{ input.text }}\n\nWrite your answer as the comment, and approve to send it.",
          timeout_seconds: HAND_OVER_SECONDS,
        },
      },
      {
        id: "relay",
        type: "channel",
        label: "Send their answer",
        config: {
          text: "{{ trim(exchange.approval.comment) == '' ? 'A colleague has taken care of it.' : exchange.approval.comment }}",
        },
      },
      {
        id: "decline",
        type: "channel",
        label: "Decline",
        config: { text: "Sorry, that isn't something we can help with." },
      },
      {
        id: "late",
        type: "channel",
        label: "Apologise",
        config: {
          text: "Sorry, nobody was able to answer in time. Please write again if you still need us.",
        },
      },
    ],
    links: [
      { from: "start", to: "agent" },
      { from: "agent", to: "reply" },
      { from: "reply", to: "stuck" },
      { from: "stuck", to: "ask" },
      { from: "ask", output: "approved", to: "relay" },
      { from: "ask", output: "rejected", to: "decline" },
      { from: "ask", output: "timeout", to: "late" },
    ],
  },
};
