import assert from "node:assert/strict";
import { outAt, Ropes } from "./ropes.ts";

const CELL = 1 / 32, FALL = { top: 10, bottom: 0, width: 2, depth: 0.3, speed: 1.3 };

/** How wide a fall is at an altitude, and how far out its foremost water is at each place across it that has any. */
function frontAt(ropes: Ropes, altitude: number): { width: number; outs: number[] } {
  const fronts = Array.from({ length: 4 / CELL }, (_, i) => {
    let front = NaN;
    for (let out = -0.5; out < 5; out += CELL) {
      ropes.visit(i * CELL - 2, out, CELL, (y) => y === Math.floor(altitude / CELL) && (front = out));
    }
    return front;
  });
  const cells = fronts.findLastIndex(Number.isFinite) + 1 - fronts.findIndex(Number.isFinite);
  return { width: cells * CELL, outs: fronts.filter(Number.isFinite) };
}

Deno.test("a fall leaves its lip as one sheet, and widens into ropes that hang in front of each other", () => {
  for (const seed of [1, 2, 3]) {
    const ropes = new Ropes(FALL, seed), lip = frontAt(ropes, 9.95), foot = frontAt(ropes, 1);
    assert.ok(
      Math.abs(lip.width - FALL.width) < 0.3 && lip.outs.length * CELL === lip.width && Math.max(...lip.outs) < 0.3,
    );
    assert.ok(
      foot.width > 1.25 * lip.width && Math.max(...foot.outs) - Math.min(...foot.outs) > 0.5,
      JSON.stringify(foot),
    );
    assert.ok(
      Math.max(...foot.outs) < 2 * outAt(10, FALL.speed),
      "it stays within the reach that tiles look for it in",
    );
  }
});
