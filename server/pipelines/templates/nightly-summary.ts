import { postToSlack } from "./slack";
import type { Template } from "./template";

export const nightlySummary: Template = {
  id: "nightly-summary",
  name: "Nightly sales summary",
  summary: "Each night, pages through the day's orders in your API, and posts their total in Slack.",
  supply: ["your API's address", "a Slack webhook URL"],
  sample: { scheduled: "2030-02-01T02:00:00.000Z" },
  document: {
    nodes: [
      {
        id: "start",
        type: "start",
        config: { receivers: [{ id: "nightly", kind: "schedule", config: { cron: "0 2 * * *" } }] },
      },
      {
        id: "day",
        type: "set",
        label: "Yesterday",
        config: {
          values: [
            {
              key: "exchange.day",
              value: "{{ formatDate(addTime(input.scheduled, -1, 'days'), 'YYYY-MM-DD') }}",
            },
          ],
        },
      },
      {
        id: "pages",
        type: "repeat",
        label: "Page by page",
        config: {
          state: "exchange.page",
          initial: 1,
          advance: "exchange.page + 1",
          until: "isEmpty(exchange.response.body.orders)",
          collect: "exchange.response.body.orders",
          output: "exchange.pages",
        },
      },
      {
        id: "fetch",
        type: "webhook_action",
        label: "Get a page",
        config: {
          method: "GET",
          url: "https://<your-shop>/orders?day={{ exchange.day }}&page={{ exchange.page }}",
          output: "exchange.response",
        },
        // A simulation takes this for every page, so only an empty one lets it end.
        sample: { status: 200, headers: {}, body: { orders: [] } },
      },
      {
        id: "total",
        type: "set",
        label: "Add them up",
        config: {
          values: [
            { key: "exchange.count", value: "{{ size(flatten(exchange.pages)) }}" },
            { key: "exchange.total", value: "{{ sum(flatten(exchange.pages).map(order, order.total)) }}" },
          ],
        },
      },
      postToSlack(
        "post",
        "Post the summary",
        "Orders on {{ exchange.day }}: {{ exchange.count }}, worth {{ fixed(exchange.total, 2) }} in all.",
      ),
    ],
    links: [
      { from: "start", to: "day" },
      { from: "day", to: "pages" },
      { from: "pages", output: "body", to: "fetch" },
      { from: "pages", output: "done", to: "total" },
      { from: "total", to: "post" },
    ],
  },
};
