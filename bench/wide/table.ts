import { knowledgeFiles, nodes, pipelines, proposals, versions } from "./building";
import type { Furnish } from "./furnish";
import { auditEntries, sharedThings } from "./managing";
import { approvals, chatMessages, payloads, steps } from "./running";

/** What is counted, its usual number, and how to fill a cabinet with it. */
export const table: [unit: string, usual: number, furnish: Furnish][] = [
  ["pipelines", 100, pipelines],
  ["versions", 50, versions],
  ["nodes", 200, nodes],
  ["proposals", 10, proposals],
  ["knowledge files", 50, knowledgeFiles],
  ["KB of payload", 300, payloads],
  ["steps", 1000, steps],
  ["audit entries", 1000, auditEntries],
  ["credentials, models, roles and keys", 50, sharedThings],
  ["approvals", 1000, approvals],
  ["chat messages", 100, chatMessages],
];
