/** The shares of a preset's resolution to choose from. They are few, because each change drops the frame history. */
const SHARES = [1, 0.85, 0.7, 0.58, 0.48, 0.4, 0.33];
/** A verdict needs this long a run of frames, and at least this many. */
const RUN_MS = 600, RUN_FRAMES = 4;
/** Multiples of the budget: slower than the first is too slow, and quicker than the second is on time. */
const LATE = 1.2, ON_TIME = 1.06;
/** How long frames must be on time before a step up is tried. It doubles each time that one has to be taken back. */
const FIRST_PATIENCE_MS = 1500, LAST_PATIENCE_MS = 60_000;
/** Lowering the resolution all the way has been of no use unless frames take less than this share of what they did. */
const USEFUL = 0.9;

/**
 * Chooses a resolution from the times between frames. A display hides how much time is to spare, so it finds that out
 * by trying a step up now and then.
 */
export class ResolutionGovernor {
  readonly #wantedMs: number;
  #budgetMs: number;
  #step = 0;
  #run: number[] = [];
  #onTimeMs = 0;
  #patienceMs = FIRST_PATIENCE_MS;
  #trying = false;
  /** Where the present descent began. */
  #descent: { step: number; frameMs: number } | undefined;

  /** Aims at so many frames a second. */
  constructor(frameRate: number) {
    this.#budgetMs = this.#wantedMs = 1000 / frameRate;
  }

  /** The share of the resolution to draw at. */
  get share(): number {
    return SHARES[this.#step]!;
  }

  /** Takes the time since the frame before. */
  record(frameMs: number): void {
    this.#run.push(frameMs);
    const runMs = sum(this.#run);
    if (runMs < RUN_MS || this.#run.length < RUN_FRAMES) return;
    // The slowest are left out: a shader that compiles or a tab that was hidden says nothing about pixels.
    const usual = this.#run.sort((a, b) => a - b).slice(0, Math.floor(0.8 * this.#run.length));
    const usualMs = sum(usual) / usual.length;
    this.#run = [];
    if (usualMs > LATE * this.#budgetMs) return this.#lower(usualMs);
    this.#budgetMs = Math.max(this.#wantedMs, Math.min(this.#budgetMs, usualMs));
    this.#descent = undefined;
    if (this.#trying) this.#patienceMs = FIRST_PATIENCE_MS;
    this.#onTimeMs = usualMs < ON_TIME * this.#budgetMs ? this.#onTimeMs + runMs : 0;
    this.#trying = this.#step > 0 && this.#onTimeMs >= this.#patienceMs;
    if (this.#trying) [this.#step, this.#onTimeMs] = [this.#step - 1, 0];
  }

  #lower(frameMs: number): void {
    const last = SHARES.length - 1, descent = this.#descent ??= { step: this.#step, frameMs };
    if (this.#trying) this.#patienceMs = Math.min(2 * this.#patienceMs, LAST_PATIENCE_MS);
    this.#trying = false;
    this.#onTimeMs = 0;
    if (this.#step < last) {
      const needed = this.share * Math.sqrt(this.#budgetMs / frameMs);
      this.#step = Math.max(this.#step + 1, SHARES.findLastIndex((share) => share >= needed));
    } else if (descent.step < last && Math.abs(frameMs / descent.frameMs - 1) < 1 - USEFUL) {
      // Something else sets the pace, such as a display at 30 Hz, so the picture need not suffer.
      [this.#step, this.#budgetMs, this.#descent] = [descent.step, frameMs, undefined];
    }
  }
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
