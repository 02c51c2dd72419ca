import assert from "node:assert/strict";
import { outAt, Ropes } from "./ropes.ts";

const CELL = 1 / 32, FALL = { top: 10, bottom: 0, width: 2, depth: 0.3, speed: 1.3 };

/** For each place across a fall, how far out its foremost water is at an altitude. */
function frontAt(ropes: Ropes, altitude: number): number[] {
  return Array.from({ length: 4 / CELL }, (_, i) => {
    let front = NaN;
    for (let out = -0.5; out < 5; out += CELL) {
      ropes.visit(i * CELL - 2, out, CELL, (y) => y === Math.floor(altitude / CELL) && (front = out));
    }
    return front;
  }).filter((front) => !Number.isNaN(front));
}

Deno.test("a fall leaves its lip as one sheet, and widens into ropes that hang in front of each other", () => {
  for (const seed of [1, 2, 3]) {
    const ropes = new Ropes(FALL, seed), lip = frontAt(ropes, 9.95), foot = frontAt(ropes, 1);
    assert.ok(Math.abs(lip.length * CELL - FALL.width) < 0.3 && Math.max(...lip) < 0.3);
    assert.ok(foot.length > 1.25 * lip.length && Math.max(...foot) - Math.min(...foot) > 1);
    assert.ok(Math.max(...foot) < 2 * outAt(10, FALL.speed), "it stays within the reach that tiles look for it in");
  }
});
