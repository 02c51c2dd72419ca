/** The shortest time of several rounds, and what the last one returned. */
export function bestOf<Result>(rounds: number, work: (round: number) => Result): { ms: number; result: Result } {
  let ms = Infinity, result: Result | undefined;
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    result = work(round);
    ms = Math.min(ms, performance.now() - start);
  }
  return { ms, result: result! };
}
