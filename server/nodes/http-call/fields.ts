import type { ConfigOf } from "@/server/graph/config";
import { field } from "@/server/graph/field";

export const httpCallFields = {
  destination: field.choice({
    label: "Send to",
    choices: ["url", "secret_url"],
    labels: { url: "A URL", secret_url: "A saved secret URL" },
    default: "url",
  }),
  url: field.template({
    label: "URL",
    placement: "url",
    required: true,
    placeholder: "https://api.example.com/orders/{{ input.body.id }}",
    when: { field: "destination", is: ["url"] },
  }),
  secret_url: field.reference({
    label: "Secret URL",
    help: "A credential that holds a whole URL, such as a Slack incoming webhook.",
    to: "credential",
    required: true,
    when: { field: "destination", is: ["secret_url"] },
  }),
  method: field.choice({
    label: "Method",
    choices: ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"],
    default: "POST",
  }),
  body: field.template({
    label: "Body",
    placement: "value",
    when: { field: "method", is: ["POST", "PUT", "PATCH", "DELETE"] },
  }),
  body_format: field.choice({
    label: "Send the body as",
    help: "Automatic follows a Content-Type header. With none, text goes as text, and the rest as JSON.",
    choices: ["auto", "json", "form", "text"],
    labels: { auto: "Automatic", json: "JSON", form: "Form", text: "Text" },
    default: "auto",
    when: { field: "method", is: ["POST", "PUT", "PATCH", "DELETE"] },
    advanced: true,
  }),
  headers: field.template({ label: "Headers", placement: "headers" }),
  auth: field.choice({
    label: "Authentication",
    choices: ["none", "bearer", "basic", "header"],
    labels: {
      none: "None, or a saved credential",
      bearer: "Bearer token",
      basic: "Username and password",
      header: "Token in a header",
    },
    default: "none",
    when: { field: "destination", is: ["url"] },
  }),
  credential: field.reference({
    label: "Saved credential",
    help: "It is sent only to the origin that it was saved for.",
    to: "credential",
    boundTo: "url",
    when: { field: "auth", is: ["none"] },
  }),
  header_name: field.text({
    label: "Header name",
    format: "header",
    required: true,
    placeholder: "X-API-Key",
    when: { field: "auth", is: ["header"] },
  }),
  token: field.secret({
    label: "Token",
    required: true,
    boundTo: "url",
    when: { field: "auth", is: ["bearer", "header"] },
  }),
  username: field.text({ label: "Username", required: true, when: { field: "auth", is: ["basic"] } }),
  password: field.secret({
    label: "Password",
    required: true,
    boundTo: "url",
    when: { field: "auth", is: ["basic"] },
  }),
  output: field.key({ label: "Save the response as", placeholder: "exchange.response" }),
};

type Config = ConfigOf<typeof httpCallFields>;

/** What makes a call, for this node and for an agent's tools. */
export type HttpCallConfig = Partial<Omit<Config, "method">> &
  Pick<Config, "token" | "password"> & { method: string };
