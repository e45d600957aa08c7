import { z } from "zod";
import { defineUseCase } from "@/server/access/use-case";
import { contracts } from "@/server/contracts";
import type { NodeContract, ReceiverContract } from "@/server/graph/contract";

export const listNodeTypes = defineUseCase({
  summary: "The contracts of this edition: node types in `items`, and receivers in `receivers`.",
  needs: "read",
  support: true,
  input: z.object({}),
  output: z.object({
    items: z.array(z.custom<NodeContract>()),
    receivers: z.array(z.custom<ReceiverContract>()),
  }),
  async run() {
    const { nodes, receivers } = contracts();
    return { items: nodes, receivers };
  },
});
