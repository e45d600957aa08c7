import { field } from "@/server/graph/field";
import { httpCallFields } from "../../http-call/fields";

const { auth, credential, header_name, token, username, password } = httpCallFields;

/** Where a tool's server is. These fields are an HTTP call's, so its secrets are bound to the origin too. */
export const urlField = field.template({
  label: "URL",
  help: "In an HTTP call's path, {name} stands for the parameter of that name.",
  placement: "url",
  parameters: "parameters",
  required: true,
  placeholder: "https://api.example.com/…",
});

export const authFields = {
  auth: field.choice({
    label: auth.label,
    choices: auth.choices,
    labels: auth.labels,
    default: auth.default,
  }),
  credential,
  header_name,
  token,
  username,
  password,
  headers: field.template({ label: "Headers", placement: "headers", advanced: true }),
};
