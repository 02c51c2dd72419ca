import { AIR, type Box, MaterialFlag, Random, type Vec3 } from "@coppice/voxel";
import { Tile } from "@coppice/voxel/streaming";
import assert from "node:assert/strict";
import { sweepScraps } from "./scraps.ts";

const ROCK = 1, WATER = 2, SEA = 6, TOP = 20, REACH = 24, flags = Uint8Array.of(0, 0, MaterialFlag.water);
const openAt = (y: number) => y < SEA ? WATER : AIR;

function eachCell({ min, max }: Box, visit: (cell: Vec3) => void): void {
  for (let z = min[2]; z < max[2]; z++) {
    for (let x = min[0]; x < max[0]; x++) for (let y = min[1]; y < max[1]; y++) visit([x, y, z]);
  }
}

/** The cells that are joined to one, through faces and upright edges. */
function pieceOf(start: Vec3, rock: ReadonlySet<string>): Vec3[] {
  const piece = new Map([[String(start), start]]);
  for (const [x, y, z] of piece.values()) {
    eachCell({ min: [x - 1, y - 1, z - 1], max: [x + 2, y + 2, z + 2] }, (cell) => {
      const touches = cell[1] === y || (cell[0] === x && cell[2] === z);
      if (touches && rock.has(String(cell))) piece.set(String(cell), cell);
    });
  }
  return [...piece.values()];
}

Deno.test("every tile loses the same small pieces that float, and keeps all else", () => {
  const found = { swept: 0, standing: 0, large: 0 };
  for (let seed = 0; seed < 6; seed++) {
    const random = new Random(seed), cells: Vec3[] = [];
    for (let i = 0; i < 70; i++) {
      const min: Vec3 = [random.integer(-REACH, REACH), random.integer(1, TOP - 6), random.integer(-REACH, REACH)];
      const max = min.map((low, axis) =>
        low + random.integer(1, i % 8 === axis && axis !== 1 ? 44 : 5)
      ) as unknown as Vec3;
      eachCell({ min, max }, (cell) => cells.push(cell));
    }
    const rock = new Set(cells.map(String)), kept = new Map<string, boolean>();
    for (const cell of cells) {
      if (kept.has(String(cell))) continue;
      const piece = pieceOf(cell, rock);
      const span = (axis: number) =>
        Math.max(...piece.map((at) => at[axis]!)) - Math.min(...piece.map((at) => at[axis]!));
      const runs = piece.filter(([x, y, z]) => !rock.has(String([x, y - 1, z]))).length;
      const kind = piece.some(([, y]) => y === 1)
        ? "standing"
        : runs > 100 || Math.max(span(0), span(2)) >= 32
        ? "large"
        : "swept";
      found[kind]++;
      for (const at of piece) kept.set(String(at), kind !== "swept");
    }
    const lay = ({ box, writer: { world } }: Tile) => {
      eachCell({ min: box.min, max: [box.max[0], SEA, box.max[2]] }, (at) => world.set(...at, at[1] ? WATER : ROCK));
      for (const at of cells) if (world.contains(...at)) world.set(...at, ROCK);
    };
    const box: Box = { min: [-16 - seed, 0, -19], max: [16, TOP, 13 + seed] };
    const tile = new Tile({ box, cellVoxels: 1, voxelSize: 1, flags });
    lay(tile);
    sweepScraps(tile, lay);
    eachCell(box, (at) => {
      const expected = at[1] === 0 || kept.get(String(at)) ? ROCK : openAt(at[1]);
      if (tile.writer.world.get(...at) !== expected) assert.fail(`seed ${seed}, at ${at}`);
    });
  }
  assert.ok(Math.min(...Object.values(found)) > 4, JSON.stringify(found));
});
