import { z } from "zod";
import { createCabinetWithOwner } from "@/server/accounts/operator/create-cabinet";
import { setPassword } from "@/server/accounts/operator/set-password";
import { grantStaff, revokeStaff } from "@/server/accounts/operator/set-staff";
import { setPlan } from "@/server/billing/set-plan";
import { backUp } from "./backup";
import { type Command, defineCommand } from "./define";
import { restore } from "./restore";
import { rotateKey } from "./rotate-key";

const text = z.string("give a value");
const plan = z.enum(["free", "pro"], "use free or pro");
const folder = text.min(1, "name a folder").describe("FOLDER");

export const commands: Record<string, Command> = {
  "create-cabinet": defineCommand({
    summary: "Makes a user and a cabinet, and prints the cabinet's id and an API key.",
    options: z.object({ email: text, password: text, plan: plan.default("free").describe("free|pro") }),
    async run(options) {
      const { cabinet, apiKey } = await createCabinetWithOwner(options);
      return { cabinet, apiKey };
    },
  }),
  "set-plan": defineCommand({
    summary: "Sets a cabinet's plan without Stripe.",
    options: z.object({ cabinet: text.describe("ID"), plan: plan.describe("free|pro") }),
    async run(options) {
      await setPlan(options);
      return options;
    },
  }),
  "grant-staff": defineCommand({
    summary: "Makes a user support staff.",
    options: z.object({ email: text }),
    async run({ email }) {
      await grantStaff({ email });
      return { email, staff: true };
    },
  }),
  "revoke-staff": defineCommand({
    summary: "Takes a user off support staff.",
    options: z.object({ email: text }),
    async run({ email }) {
      await revokeStaff({ email });
      return { email, staff: false };
    },
  }),
  "reset-password": defineCommand({
    summary: "Gives a user a new password, and signs them out everywhere.",
    options: z.object({ email: text, password: text }),
    async run(options) {
      await setPassword(options);
      return { email: options.email };
    },
  }),
  backup: defineCommand({
    summary: "Writes the database and its key into a new folder. The server may be running.",
    options: z.object({ to: folder }),
    bare: true,
    run: ({ to }, database) => backUp(database, to),
  }),
  restore: defineCommand({
    summary: "Fills an empty data folder or database from a backup.",
    options: z.object({ from: folder }),
    bare: true,
    run: ({ from }, database) => restore(database, from),
  }),
  "rotate-key": defineCommand({
    summary: "Seals every secret again under a new key, and signs everyone out. Stop the server first.",
    options: z.object({}),
    run: rotateKey,
  }),
};
