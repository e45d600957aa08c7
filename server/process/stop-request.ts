const PARENT_CHECK_MS = 200;

/** Resolves when the process is asked to stop. Ctrl-C under npm asks twice, so a repeat changes nothing. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());

    // An npm that is killed outright can pass nothing on, and would leave this process holding the port.
    if (process.env.npm_lifecycle_event === "start") {
      const npm = process.ppid;
      setInterval(() => process.ppid !== npm && resolve(), PARENT_CHECK_MS).unref();
    }
  });
}
