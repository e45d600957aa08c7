import type { Route } from "./route";
import { agentRoutes } from "./subjects/agents";
import { cabinetRoutes } from "./subjects/cabinets";
import { knowledgeRoutes } from "./subjects/knowledge";
import { pipelineRoutes } from "./subjects/pipelines";
import { portalRoutes } from "./subjects/portals";
import { proposalRoutes } from "./subjects/proposals";
import { runRoutes } from "./subjects/runs";
import { secretRoutes } from "./subjects/secrets";

/** The first route that matches is taken, so a fixed segment goes before an `:id` in the same place. */
export const routes: Route[] = [
  ...cabinetRoutes,
  ...knowledgeRoutes,
  ...pipelineRoutes,
  ...runRoutes,
  ...portalRoutes,
  ...agentRoutes,
  ...secretRoutes,
  ...proposalRoutes,
];
