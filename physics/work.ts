// Long work is written as generators, which yield wherever they may be paused. So the same code runs all at once, or a
// slice in each frame, and must give the same result. A scratch mask is never kept across a yield.

/** Is yielded by work that cannot go on in this frame. */
export const WAIT = Symbol("wait");

/** Work that pauses about every tenth of a millisecond. */
export type Work<Result = void> = Generator<typeof WAIT | void, Result, void>;

/** An array, or anything else that gives its items a few at a time. */
interface List<Item> {
  readonly length: number;
  slice(from: number, to: number): Item[];
}

const STEPS_BETWEEN_PAUSES = 32, BATCH = 128;
let steps = 0;

/** Does all that is left of some work. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Counts a small step of a loop, and says whether it is time to yield. */
export function isPauseDue(): boolean {
  return (steps = (steps + 1) % STEPS_BETWEEN_PAUSES) === 0;
}

/** Visits a list, which may grow meanwhile, a batch at a time. */
export function* inBatches<Item>(items: List<Item>, visit: (batch: Item[]) => void, size: number = BATCH): Work {
  for (let done = 0; done < items.length;) {
    const batch = items.slice(done, done + size);
    done += batch.length;
    visit(batch);
    yield;
  }
}

/** Visits each item of a list, which may grow meanwhile. */
export function each<Item>(items: List<Item>, visit: (item: Item) => void): Work {
  return inBatches(items, (batch) => batch.forEach(visit));
}

/** The items of a list that pass a test. */
export function* those<Item>(items: readonly Item[], test: (item: Item) => boolean): Work<Item[]> {
  const passed: Item[] = [];
  yield* each(items, (item) => test(item) && passed.push(item));
  return passed;
}
