export type Environment = Record<string, string>;

const settingName = /^(PORT$|PORTICO_|DATABASE_URL$|INNGEST_|STRIPE_|AUTH_|SMTP_|npm_lifecycle_event$)/;

/** Blanks the developer's own settings, so that no test reaches their database or their services. */
export function testEnvironment(overrides: Environment): Environment {
  const inherited = Object.keys(process.env).filter((name) => settingName.test(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, ""])),
    PORTICO_LOG_LEVEL: process.env.PORTICO_LOG_LEVEL || "error",
    PORTICO_ALLOW_HOSTS: "127.0.0.1",
    PORTICO_RUNS_PER_SECOND: "0",
    ...overrides,
  };
}
