import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { z } from "zod";

export const passwordSchema = z
  .string()
  .min(8, "Use at least 8 characters.")
  .max(200, "Use at most 200 characters.");

/** scrypt's N. Each hash records its own, so this can be raised. */
const COST = 2 ** 15;

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, { cost, maxmem: 2048 * cost }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST, salt, key.toString("hex")].join(":");
}

/** With no hash it does the same work, so the time doesn't tell whether an account exists. */
export async function passwordMatches(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, cost = COST, salt = "", expected] = hash?.split(":") ?? [];
  const key = await derive(password, salt, Number(cost));
  return expected !== undefined && timingSafeEqual(key, Buffer.from(expected, "hex"));
}
