import { connectRoute } from "@/server/portals/connect-route";
import { deliverAgain } from "@/server/portals/deliver-again";
import { getAccess } from "@/server/portals/get-access";
import { getMap } from "@/server/portals/get-map";
import { listMessages } from "@/server/portals/list-messages";
import { listMirrors } from "@/server/portals/list-mirrors";
import { removeRoute } from "@/server/portals/remove-route";
import { setAccess } from "@/server/portals/set-access";
import { route, type Route } from "../route";

export const portalRoutes: Route[] = [
  route("GET", "/mirrors", listMirrors),
  route("GET", "/mirrors/:id/messages", listMessages),
  route("POST", "/messages/:id/deliver", deliverAgain),
  route("GET", "/routes", getMap),
  route("POST", "/routes", connectRoute),
  route("DELETE", "/routes/:id", removeRoute),
  route("GET", "/pipelines/:id/access", getAccess),
  route("PUT", "/pipelines/:id/access", setAccess),
];
