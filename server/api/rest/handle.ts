import { unescape } from "node:querystring";
import { actorOfBearer } from "@/server/access/bearer";
import { isDownload } from "@/server/access/download";
import { Refusal } from "@/server/foundations/refusal";
import { withBody } from "../body";
import { downloadResponse } from "../download";
import { errorResponse, jsonResponse } from "../failure";
import { inputOf } from "./input";
import { describeApi, REST_PREFIX } from "./openapi";
import { matchPath } from "./route";
import { routes } from "./routes";

export const handleRest = withBody(async (request, body) => {
  const path = new URL(request.url).pathname.slice(REST_PREFIX.length).replace(/\/$/, "");
  try {
    if (path === "/openapi.json") return jsonResponse(describeApi(routes));

    const actor = await actorOfBearer(request.headers);
    const { route, fields } = findRoute(request.method, path);
    const output = await route.useCase(actor, await inputOf(request.url, body, route, fields));
    return isDownload(output) ? downloadResponse(output) : jsonResponse(output);
  } catch (error) {
    return errorResponse(error, `${request.method} ${REST_PREFIX}${path}`);
  }
});

function findRoute(method: string, path: string) {
  const segments = path
    .split("/")
    .slice(1)
    .map((segment) => unescape(segment));
  const matches = routes.flatMap((route) => {
    const fields = matchPath(route.path, segments);
    return fields ? [{ route, fields }] : [];
  });
  if (matches.length === 0) {
    throw new Refusal("not_found", `There is no such call. ${REST_PREFIX}/openapi.json lists them all.`);
  }

  const match = matches.find(({ route }) => route.method === method);
  if (!match) {
    const allowed = matches.map(({ route }) => route.method).join(" or ");
    throw new Refusal("not_allowed", `This address doesn't take ${method}. Use ${allowed}.`);
  }
  return match;
}
