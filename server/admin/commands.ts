import type { Command } from "./define";

export const commands: Record<string, Command> = {};
