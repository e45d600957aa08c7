import { boolean, pgTable, text } from "drizzle-orm/pg-core";
import { time } from "../columns";
import { cabinetId } from "./cabinets";

/** A cabinet's Stripe customer, and its subscription as Stripe last described it. */
export const billingAccounts = pgTable("billing_accounts", {
  cabinetId: cabinetId().primaryKey(),
  customerId: text().notNull().unique(),
  paid: boolean().notNull().default(false),
  status: text(),
  renewsAt: time(),
  endsAt: time(),
});
