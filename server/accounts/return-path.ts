const HOME = "/pipelines";

/** Where to go after signing in. Only a path on this site is taken: browsers read `//` and `/\` as another host. */
export function returnPath(asked: unknown): string {
  const isLocal = typeof asked === "string" && /^\/(?!\/)[\w\-/?=&%]*$/.test(asked);
  return isLocal ? asked : HOME;
}
