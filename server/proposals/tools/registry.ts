import { compareTool, getProposalTool, proposeTool, simulateTool, validateTool } from "./changes";
import { readContracts } from "./contracts";
import type { Tool } from "./define";
import { getPipelineTool, listPipelinesTool } from "./pipelines";
import { getRunTool, listRunsTool } from "./runs";

/** None of them changes a draft, publishes, or reaches the outside. */
export const tools: Tool[] = [
  readContracts,
  listPipelinesTool,
  getPipelineTool,
  listRunsTool,
  getRunTool,
  validateTool,
  simulateTool,
  compareTool,
  proposeTool,
  getProposalTool,
];
