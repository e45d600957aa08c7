/** Holds whatever awaits `released`, until the test calls `release`. */
export function latch(): { released: Promise<void>; release(): void } {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { released, release };
}
