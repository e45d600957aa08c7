import { z } from "zod";

export const botStateSchema = z.object({
  status: z.enum(["connecting", "webhook", "polling", "paused", "failed"]),
  username: z.string().optional(),
  /** Why it failed, or why it is polled though Portico has an HTTPS address. */
  detail: z.string().optional(),
});

export type BotState = z.infer<typeof botStateSchema>;
