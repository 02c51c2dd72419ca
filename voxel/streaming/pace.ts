import { refuse } from "../maths/checks.ts";
import { clamp } from "../maths/numbers.ts";
import type { StreamerOptions } from "./options.ts";
import { isPressing } from "./plan.ts";

/** Until the ground is first covered, there is no picture whose frames are worth keeping short. */
const OPENING = { updateMs: 32, liveWorkers: 5 };
/** Enough to follow a viewer, with short frames, little memory in workers, and a core left for drawing. */
const STEADY = { updateMs: 1.25, liveWorkers: clamp(navigator.hardwareConcurrency - 1, 1, 4) };
/** For sharpening the draft, after a jump, or under a viewer who outruns them. More workers gain little. */
const HURRIED = { updateMs: 4, liveWorkers: 5 };
/** It hurries once so many changes are pending and the soonest is that urgent, and until only so many are pending. */
const FAR_BEHIND = 30, URGENT = 0.35, CAUGHT_UP = 10;
/** A thread that takes this long between updates is busy with other loading, such as building shaders. */
const STALLED_MS = 50;

/** How hard live updates work. What the options leave open follows how far behind the rings are. */
export class Pace {
  readonly #updateMs: number | undefined;
  readonly #liveWorkers: number | undefined;
  #usual = OPENING;
  #hasCaughtUp = false;
  #gapMs = 0;

  constructor({ updateMs, liveWorkers }: Pick<StreamerOptions, "updateMs" | "liveWorkers">) {
    this.#updateMs = updateMs;
    this.#liveWorkers = liveWorkers;
    if (!(this.updateMs >= 0)) refuse("stream", "updateMs", updateMs, "0 or more");
    if (!(this.liveWorkers >= 1)) refuse("stream", "liveWorkers", liveWorkers, "1 or more");
  }

  get updateMs(): number {
    return this.#updateMs ?? (this.isStalled ? OPENING : this.#usual).updateMs;
  }

  /** Whether the world is first loading, and updates come too seldom to keep the workers busy a few tiles at a time. */
  get isStalled(): boolean {
    return !this.#hasCaughtUp && this.#gapMs >= STALLED_MS;
  }

  get liveWorkers(): number {
    return this.#liveWorkers ?? this.#usual.liveWorkers;
  }

  /** Takes note of the time since the last update ended. */
  resume(gapMs: number): void {
    this.#gapMs = gapMs;
  }

  /** Takes note of how many changes are pending, and of the priority of the soonest. */
  follow(pending: number, soonest: number): void {
    if (this.#usual === OPENING && isPressing(soonest)) return;
    if (pending >= FAR_BEHIND && soonest < URGENT) this.#usual = HURRIED;
    else if (pending <= CAUGHT_UP || this.#usual === OPENING) this.#usual = STEADY;
    this.#hasCaughtUp ||= pending === 0;
  }
}
