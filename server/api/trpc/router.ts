import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import { router } from "./procedures";
import { agentRouters } from "./subjects/agents";
import { cabinetRouters } from "./subjects/cabinets";
import { knowledgeRouters } from "./subjects/knowledge";
import { pipelineRouters } from "./subjects/pipelines";
import { portalRouters } from "./subjects/portals";
import { proposalRouters } from "./subjects/proposals";
import { runRouters } from "./subjects/runs";
import { secretRouters } from "./subjects/secrets";

export const appRouter = router({
  ...cabinetRouters,
  ...pipelineRouters,
  ...runRouters,
  ...portalRouters,
  ...agentRouters,
  ...knowledgeRouters,
  ...secretRouters,
  ...proposalRouters,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
