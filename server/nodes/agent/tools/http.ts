import type { Value } from "@/server/expressions/value";
import { field } from "@/server/graph/field";
import { authenticate } from "../../http-call/authenticate";
import { httpCallFields } from "../../http-call/fields";
import { buildRequest, showRequest } from "../../http-call/request";
import { readResponse } from "../../http-call/response";
import { defineTool, parametersField, parametersOf } from "./define";
import { placeArguments } from "./place-arguments";
import { authFields, urlField } from "./remote-fields";

export const http = defineTool({
  kind: "http",
  title: "HTTP call",
  summary: "Calls your API with parameters that the model fills in.",
  icon: "world",
  fields: {
    url: urlField,
    method: field.choice({
      label: "Method",
      choices: ["GET", "POST", "PUT", "PATCH", "DELETE"],
      default: "GET",
    }),
    parameters: parametersField,
    body: field.template({
      label: "Fixed body fields",
      help: "Sent with the parameters. The model can't change them.",
      placement: "value",
      when: httpCallFields.body.when,
      advanced: true,
    }),
    ...authFields,
  },
  offer: (config, { effect }) => [
    {
      name: config.name,
      description: config.description ?? config.name,
      parameters: parametersOf(config.parameters),
      call(input, name) {
        const call = { ...config, ...placeArguments(config, input) };
        return effect<Value>({
          name,
          request: showRequest(call),
          placeholder: { status: 200, body: {} },
          async perform(world) {
            const request = await authenticate(buildRequest(call, world.idempotencyKey), call, world);
            const { status, body } = readResponse(await world.request(request), request.url.host);
            return { status, body };
          },
        });
      },
    },
  ],
});
