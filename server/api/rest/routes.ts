import { createApiKey, listApiKeys, revokeApiKey } from "@/server/cabinets/api-keys";
import { route, type Route } from "./route";

/** The first route that matches is taken, so a fixed segment goes before an `:id` in the same place. */
export const routes: Route[] = [
  route("GET", "/api-keys", listApiKeys),
  route("POST", "/api-keys", createApiKey),
  route("DELETE", "/api-keys/:id", revokeApiKey),
];
