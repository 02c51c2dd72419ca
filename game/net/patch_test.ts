import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Random } from "@coppice/voxel";
import { indexIn8, placeIn8 } from "@coppice/voxel/internal";
import { decodePatch, encodePatch } from "./patch.ts";

const patchOf = (bricks: Map<number, Uint16Array>) =>
  encodePatch(new Set(bricks.keys()), (brick, cells) => cells.set(bricks.get(brick)!), false);

Deno.test("a patch gives back every edited brick, and names the types in them", async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.constantFrom(2, 5, 300, 2 ** 16), (seed, values) => {
      const random = new Random(seed), pick = () => Math.floor(random.next() * values), bricks = new Map();
      for (let brick = 0, share = random.next() ** 2 / 20; brick < 512; brick++) {
        if (random.next() > share && brick !== 511) continue;
        const change = Math.max(random.between(-0.5, 1), 0) ** 4;
        let cell = pick();
        bricks.set(brick, new Uint16Array(512).map(() => random.next() < change ? cell = pick() : cell));
      }
      const patch = patchOf(bricks), edited = [...bricks].filter(([, cells]) => cells.some(Boolean));
      assert.deepEqual(
        patch ? decodePatch([0, 0, 0], patch.bytes, []).map(({ origin, cells }) => [origin, cells]) : [],
        edited.map(([brick, cells]) => [placeIn8(brick).map((place) => 8 * place), cells]),
      );
      const ids = edited.flatMap(([, cells]) => [...cells]).filter((cell) => cell > 1).map((cell) => cell - 1);
      assert.deepEqual(new Set(patch?.ids), new Set(ids));
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a rough patch fills each cube of four that was edited throughout with the voxel at its middle", () => {
  const random = new Random(1), bricks = new Map<number, Uint16Array>();
  for (let i = 0; i < 40; i++) {
    bricks.set(random.integer(0, 511), new Uint16Array(512).map(() => random.next() < 0.01 ? 0 : random.integer(1, 3)));
  }
  const cubeOf = (cell: number) => placeIn8(cell).map((place) => place & 4) as [number, number, number];
  const expected = [...bricks].sort(([a], [b]) => a - b).map(([brick, cells]) => {
    const spoilt = new Set([...cells.keys()].filter((i) => cells[i] === 0).map((i) => indexIn8(...cubeOf(i))));
    const rough = cells.map((_, i) => {
      const corner = indexIn8(...cubeOf(i));
      return spoilt.has(corner) ? 0 : cells[corner + indexIn8(2, 2, 2)]!;
    });
    return [placeIn8(brick).map((place) => 8 * place), rough];
  });
  const { bytes } = encodePatch(new Set(bricks.keys()), (brick, cells) => cells.set(bricks.get(brick)!), true)!;
  assert.deepEqual(decodePatch([0, 0, 0], bytes, []).map(({ origin, cells }) => [origin, cells]), expected);
});

Deno.test("a round hole of 17,000 voxels takes under 500 bytes", () => {
  const brickAt = (brick: number) =>
    new Uint16Array(512).map((_, i) =>
      Number(Math.hypot(...placeIn8(i).map((place, axis) => place + 8 * placeIn8(brick)[axis]! - 29.3)) < 16)
    );
  const { length } = patchOf(new Map(Array.from({ length: 512 }, (_, brick) => [brick, brickAt(brick)])))!.bytes;
  assert.ok(length < 500, `${length} bytes`);
});
