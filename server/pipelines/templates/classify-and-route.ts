import { chatStart, MODEL, type Template } from "./template";

export const classifyAndRoute: Template = {
  id: "classify-and-route",
  name: "Classify and route",
  summary: "One agent sorts each chat message. Another answers the questions, and orders go to your own API.",
  supply: ["your API's address"],
  sample: { text: "Which bicycle suits a daily ride to work?" },
  roles: [
    {
      id: "assistant",
      name: "Shop assistant",
      text: "You work for a bicycle shop. You are friendly, brief and honest, and you write plain text in the customer's language.",
    },
  ],
  missions: [
    {
      id: "classify",
      name: "Sort the message",
      text: "Choose `order` if the customer wants to place, change or cancel an order. Choose `question` for anything else.",
    },
    {
      id: "answer",
      name: "Answer the question",
      text: "Answer in a few sentences. You don't know the shop's prices or stock, so never make them up.",
    },
  ],
  document: {
    nodes: [
      chatStart("Bicycle shop", "Hello! Ask us anything, or tell us what you'd like to order."),
      {
        id: "classify",
        type: "agent",
        label: "Classify",
        config: {
          role: "assistant",
          mission: "classify",
          model: MODEL,
          choices: ["question", "order"],
          output: "exchange.intent",
        },
      },
      {
        id: "route",
        type: "router",
        label: "By intent",
        config: {
          routes: [
            { name: "question", when: "exchange.intent == 'question'" },
            { name: "order", when: "exchange.intent == 'order'" },
          ],
        },
      },
      {
        id: "answer",
        type: "agent",
        label: "Answer",
        config: { role: "assistant", mission: "answer", model: MODEL, output: "exchange.answer" },
      },
      { id: "send", type: "channel", label: "Send the answer", config: { text: "{{ exchange.answer }}" } },
      {
        id: "order",
        type: "webhook_action",
        label: "Call your order API",
        config: {
          url: "https://<your-shop>/orders",
          body: { customer: "{{ input.sender }}", message: "{{ input.text }}" },
        },
      },
      {
        id: "confirm",
        type: "channel",
        label: "Confirm",
        config: { text: "Thank you! We have passed that on to our order desk." },
      },
      {
        id: "apologise",
        type: "channel",
        label: "Apologise",
        config: { text: "Sorry, our order desk can't be reached just now. Please try again later." },
      },
    ],
    links: [
      { from: "start", to: "classify" },
      { from: "classify", to: "route" },
      { from: "route", output: "question", to: "answer" },
      { from: "answer", to: "send" },
      { from: "route", output: "order", to: "order" },
      { from: "order", to: "confirm" },
      { from: "order", output: "error", to: "apologise" },
    ],
  },
};
