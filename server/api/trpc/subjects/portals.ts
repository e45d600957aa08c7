import { connectRoute } from "@/server/portals/connect-route";
import { deliverAgain } from "@/server/portals/deliver-again";
import { getAccess } from "@/server/portals/get-access";
import { getMap } from "@/server/portals/get-map";
import { listMessages } from "@/server/portals/list-messages";
import { listMirrors } from "@/server/portals/list-mirrors";
import { removeRoute } from "@/server/portals/remove-route";
import { setAccess } from "@/server/portals/set-access";
import { mutation, query } from "../procedures";

export const portalRouters = {
  portals: {
    map: query(getMap),
    mirrors: query(listMirrors),
    connect: mutation(connectRoute),
    disconnect: mutation(removeRoute),
    messages: query(listMessages),
    deliverAgain: mutation(deliverAgain),
    access: query(getAccess),
    setAccess: mutation(setAccess),
  },
};
