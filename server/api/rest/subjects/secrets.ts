import { createCredential } from "@/server/secrets/create-credential";
import { getCredential } from "@/server/secrets/get-credential";
import { listCredentials } from "@/server/secrets/list-credentials";
import { removeCredential } from "@/server/secrets/remove-credential";
import { updateCredential } from "@/server/secrets/update-credential";
import { route, type Route } from "../route";

export const secretRoutes: Route[] = [
  route("GET", "/credentials", listCredentials),
  route("POST", "/credentials", createCredential),
  route("GET", "/credentials/:id", getCredential),
  route("PATCH", "/credentials/:id", updateCredential),
  route("DELETE", "/credentials/:id", removeCredential),
];
