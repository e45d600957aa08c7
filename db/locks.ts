/** The first key of Portico's installation-wide advisory locks: "PORT" in ASCII. */
const SPACE = 0x504f5254;

/** Arguments for PostgreSQL's advisory lock functions. */
export const locks = {
  migration: [SPACE, 1],
  /** Held by the one server of a private cluster. */
  server: [SPACE, 2],
  /** Shared by every process that uses a private cluster. */
  use: [SPACE, 3],
};
