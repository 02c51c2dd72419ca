import type { Physics } from "@coppice/physics";

/** The milliseconds that the physics gets in each step of the server, and the most that it can come to owe. */
const SHARE_MS = 5, MOST_OWED_MS = 200;
/** The most seconds that are simulated at a time. It is a little over a usual step, so that those are not split. */
const SLICE_SECONDS = 1 / 50;

/** Steps a physics within a share of each step's time. Bodies that need more move in slow motion, and hold up nobody's edits. */
export class PacedPhysics {
  readonly #physics: Physics;
  #leftMs = 0;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  /** Moves on by as many of these seconds as its share allows. */
  step(seconds: number): void {
    this.#leftMs = Math.min(Math.max(this.#leftMs, -MOST_OWED_MS) + SHARE_MS, SHARE_MS);
    for (; seconds > 0 && this.#leftMs > 0; seconds -= SLICE_SECONDS) {
      const start = performance.now();
      // Cuts are made in the time for edits.
      this.#physics.step(Math.min(seconds, SLICE_SECONDS), { cutMs: 0 });
      this.#leftMs -= performance.now() - start;
    }
  }
}
