import { createModel } from "@/server/agents/models/create";
import { getModel } from "@/server/agents/models/get";
import { listModels } from "@/server/agents/models/list";
import { listOfferedModels } from "@/server/agents/models/list-offered";
import { removeModel } from "@/server/agents/models/remove";
import { testModel } from "@/server/agents/models/test";
import { updateModel } from "@/server/agents/models/update";
import { createMission, createRole } from "@/server/agents/prompts/create";
import { listMissions, listRoles } from "@/server/agents/prompts/list";
import { removeMission, removeRole } from "@/server/agents/prompts/remove";
import { updateMission, updateRole } from "@/server/agents/prompts/update";
import { route, type Route } from "../route";

export const agentRoutes: Route[] = [
  route("GET", "/models", listModels),
  route("POST", "/models", createModel),
  route("POST", "/models/test", testModel),
  route("POST", "/models/offered", listOfferedModels),
  route("GET", "/models/:id", getModel),
  route("PATCH", "/models/:id", updateModel),
  route("DELETE", "/models/:id", removeModel),
  route("GET", "/roles", listRoles),
  route("POST", "/roles", createRole),
  route("PATCH", "/roles/:id", updateRole),
  route("DELETE", "/roles/:id", removeRole),
  route("GET", "/pipelines/:pipeline/missions", listMissions),
  route("POST", "/pipelines/:pipeline/missions", createMission),
  route("PATCH", "/missions/:id", updateMission),
  route("DELETE", "/missions/:id", removeMission),
];
