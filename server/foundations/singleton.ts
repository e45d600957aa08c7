/** One instance for the process. Next bundles its own copy of each module, so a module's variable isn't one. */
export function singleton<T>(name: string, create: () => T): T {
  // The global object has no type for the symbols that are added to it.
  const instances = globalThis as unknown as Record<symbol, T | undefined>;
  return (instances[Symbol.for(`portico.${name}`)] ??= create());
}
