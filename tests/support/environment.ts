export type Environment = Record<string, string>;

const settingName = /^(PORT$|PORTICO_|DATABASE_URL$|INNGEST_|STRIPE_|AUTH_|SMTP_|npm_lifecycle_event$)/;

/** Blanks the developer's own settings, so that no test reaches their database or their services. */
export function testEnvironment(overrides: Environment): Environment {
  const inherited = Object.keys(process.env).filter((name) => settingName.test(name));
  // A test with no stand-in for a channel calls its own Portico, never the real service.
  const noChannel = `http://127.0.0.1:${overrides.PORT}/no-channel`;
  return {
    ...Object.fromEntries(inherited.map((name) => [name, ""])),
    PORTICO_LOG_LEVEL: process.env.PORTICO_LOG_LEVEL || "error",
    PORTICO_ALLOW_HOSTS: "127.0.0.1",
    PORTICO_RUNS_PER_SECOND: "0",
    ...(overrides.PORT && { PORTICO_TELEGRAM_URL: noChannel, PORTICO_MESSENGER_URL: noChannel }),
    ...overrides,
  };
}
