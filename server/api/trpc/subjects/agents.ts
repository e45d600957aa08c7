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
import { mutation, query } from "../procedures";

export const agentRouters = {
  models: {
    list: query(listModels),
    get: query(getModel),
    create: mutation(createModel),
    update: mutation(updateModel),
    remove: mutation(removeModel),
    test: mutation(testModel),
    offered: mutation(listOfferedModels),
  },
  roles: {
    list: query(listRoles),
    create: mutation(createRole),
    update: mutation(updateRole),
    remove: mutation(removeRole),
  },
  missions: {
    list: query(listMissions),
    create: mutation(createMission),
    update: mutation(updateMission),
    remove: mutation(removeMission),
  },
};
