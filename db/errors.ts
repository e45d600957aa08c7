import type pg from "pg";

/** PostgreSQL's own error, which Drizzle wraps in one that quotes the query's values. */
export function databaseError(error: unknown): pg.DatabaseError | undefined {
  if (!(error instanceof Error)) return undefined;
  // Each bundle may have its own copy of the class, so the fields tell.
  if ("severity" in error && "code" in error) return error as pg.DatabaseError;
  return databaseError(error.cause);
}

export function isDeadlock(error: unknown): boolean {
  return databaseError(error)?.code === "40P01";
}

// The classes for a lost connection, a rollback, exhausted resources and a shutdown; and a read-only standby.
const passingCodes = /^(08|40|53|57)|^25006$/;
const lostConnection = /connection terminated|connection error|timeout exceeded when trying to connect/i;

/** The database is away or busy, and the same statement can succeed later. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const refused = databaseError(error);
  // FATAL ends or refuses the session, whatever the statement was.
  if (refused) return refused.severity === "FATAL" || passingCodes.test(refused.code ?? "");
  if (error instanceof AggregateError) return error.errors.some(isOutage);
  if (error.cause) return isOutage(error.cause);
  return "syscall" in error ? isSocketError(error) : lostConnection.test(error.message);
}

/** A file that can't be opened or a program that can't be started is a fault, which has to reach the log. */
function isSocketError({ syscall }: Error & { syscall: unknown }): boolean {
  return /^(connect|getaddrinfo|read|write|shutdown)$/.test(String(syscall));
}

/** The messages of a failed query quote its values, so only its SQL and PostgreSQL's code are kept. */
export function loggable(error: unknown) {
  if (!(error instanceof Error)) return { reason: typeof error };
  const stack = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).trim();
  const query = "query" in error ? error.query : undefined;
  const refused = databaseError(error);
  if (refused)
    return { reason: `PostgreSQL error ${refused.code}`, constraint: refused.constraint, query, stack };
  const cause = query && error.cause instanceof Error ? error.cause : error;
  return { reason: `${cause.name}: ${cause.message}`, query, stack };
}
