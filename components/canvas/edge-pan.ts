import type { Point } from "./model";
import type { Scene } from "./scene";
import { edgePull, pannedBy, toWindow } from "./viewport";

/** After a stall, the view must not leap. */
const LONGEST_FRAME_MS = 50;

/** Pans for as long as the pointer is held at the window's edge, calling `onPan` each time. Gives the way to stop. */
export function panAtEdge(scene: Scene, pointer: () => Point, onPan: () => void): () => void {
  let last = performance.now();
  let frame = requestAnimationFrame(draw);
  function draw() {
    if (!scene.container.isConnected) return;
    const now = performance.now();
    const elapsed = Math.min(LONGEST_FRAME_MS, now - last);
    last = now;
    const { view } = scene.store.getState();
    const { x, y } = edgePull(view, toWindow(view, scene.spotAtClient(pointer()).point));
    if (x !== 0 || y !== 0) {
      scene.look(() => pannedBy(view, x * elapsed, y * elapsed));
      onPan();
    }
    frame = requestAnimationFrame(draw);
  }
  return () => cancelAnimationFrame(frame);
}
