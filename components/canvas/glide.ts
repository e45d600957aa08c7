const DURATION_MS = 180;

/** Calls `step` on each frame with a share that eases from 0 to 1. Gives the way to stop it where it is. */
export function glide(step: (share: number) => void): () => void {
  const began = performance.now();
  let frame = 0;
  function draw() {
    const elapsed = Math.min(1, (performance.now() - began) / DURATION_MS);
    step(1 - (1 - elapsed) ** 3);
    if (elapsed < 1) frame = requestAnimationFrame(draw);
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) step(1);
  else draw();
  return () => cancelAnimationFrame(frame);
}

export function between(from: number, to: number, share: number): number {
  return from * (1 - share) + to * share;
}
