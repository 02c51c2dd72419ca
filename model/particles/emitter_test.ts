import { length, rotationAbout, subtract } from "@coppice/voxel";
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Emitter, EMITTER_KINDS } from "./emitter.ts";

const PLUMES = EMITTER_KINDS.filter((kind) => kind !== "rain" && kind !== "snow");

function particlesOf(options, moment = {}) {
  const all = [];
  new Emitter(options).emit({ time: 0, ...moment }, (particle) => all.push(structuredClone(particle)));
  return all;
}

Deno.test("every kind is in full flow at time 0, and follows from its seed, its keys and the time alone", () => {
  for (const kind of EMITTER_KINDS) {
    const options = { kind, amount: PLUMES.includes(kind) ? 0.5 : 0.02 }, emitter = new Emitter(options);
    const at = (more = {}, time = 0) => particlesOf({ ...options, ...more }, { time, wind: [1, 0, 0] });
    const again = [];
    emitter.emit({ time: 99 }, () => {});
    emitter.emit({ time: 0, wind: [1, 0, 0] }, (particle) => again.push(structuredClone(particle)));
    assert.ok(again.length > 10, kind);
    assert.deepEqual(again, at());
    assert.notDeepEqual(at({}, 0.1), again);
    const changes = { seed: 1, size: 3, reach: 2.5, direction: [1, 1, 0], amount: 0.01, colour: "#123456", wind: 0 };
    for (const [key, value] of Object.entries(changes)) {
      assert.notDeepEqual(at({ [key]: value }), again, `${kind} ${key}`);
    }
  }
});

Deno.test("particles stay finite, and inside the sphere that culls them", async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true }), way = fc.tuple(...Array(3).fill(between(-9, 9)));
  const options = fc.record({
    kind: fc.constantFrom(...PLUMES),
    size: between(0.01, 3),
    reach: between(0.2, 20),
    direction: way.filter((each) => length(each) > 0.1),
    amount: fc.constant(0.05),
  });
  const property = fc.property(options, way, between(-1e6, 1e6), (options, wind, time) => {
    let centre, radius;
    const sees = (...sphere) => Boolean([centre, radius] = sphere);
    for (const { position, size, alpha, colour } of particlesOf(options, { wind, time, sees })) {
      assert.ok(length(subtract(position, centre)) + size / 2 <= radius && alpha >= 0 && Math.min(...colour) >= 0);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

Deno.test("a burst and its light last from its time to its end", () => {
  const options = { kind: "sparks", burst: 5, light: 2 } as const, emitter = new Emitter(options);
  const times = [4.9, 5.1, emitter.end];
  assert.deepEqual(times.map((time) => particlesOf(options, { time }).length), [0, 64, 0]);
  assert.deepEqual(times.map((time) => emitter.lamp({ time }) !== undefined), [false, true, false]);
});

Deno.test("a carried fire goes with its carrier, and still burns upwards", () => {
  const carrier = { position: [10, 0, 0], rotation: rotationAbout([0, 0, 1], 90), scale: 2 };
  const own = particlesOf({ kind: "fire" }), carried = particlesOf({ kind: "fire", position: [1, 0, 0] }, { carrier });
  carried.forEach(({ position }, i) => {
    const [x, y, z] = own[i].position;
    assert.ok(length(subtract(position, [10 + 2 * x, 2 + 2 * y, 2 * z])) < 1e-9);
  });
});

Deno.test("snow surrounds an eye anywhere, and does not move with it", () => {
  const seen = (x) => particlesOf({ kind: "snow", amount: 0.03 }, { eye: [x, 0, 0] }).map(({ position }) => position);
  const before = seen(9000), after = seen(9000.1);
  assert.ok(before.length > 100 && before.every(([x]) => Math.abs(x - 9000) < 25));
  const kept = after.filter((flake) => before.some((other) => length(subtract(flake, other)) < 1e-6));
  assert.ok(kept.length > 0.9 * after.length);
});

Deno.test("bad options are refused by name", () => {
  const bad = { kind: "lava", size: 0, reach: NaN, direction: [0, 0, 0], amount: 101, seed: 0.5, light: -1, wind: -1 };
  for (const [key, value] of Object.entries(bad)) {
    assert.throws(() => new Emitter({ kind: "fire", [key]: value }), new RegExp(`with ${key} `));
  }
  assert.throws(() => new Emitter({ kind: "rain", burst: 0 }), /with burst/);
  assert.throws(() => new Emitter({ kind: "leaves", size: 5000 }), /the limit is 131072/);
});

Deno.test("surf comes in waves, and a burst of it is seen whenever it is set off", () => {
  const seen = (options, time) =>
    particlesOf({ kind: "surf", ...options }, { time }).filter(({ alpha }) => alpha > 0).length;
  const times = Array.from({ length: 16 }, (_, i) => i / 4), counts = times.map((time) => seen({}, time));
  assert.ok(Math.max(...counts) > 150 && Math.min(...counts) < 25, `${counts}`);
  for (const burst of times) assert.ok(seen({ burst }, burst + 0.2) > 150);
});
