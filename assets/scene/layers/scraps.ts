// Rock that tapers to less than a cell crumbles, and a cave can cut the tip off a spur. This sweeps away what is then left
// in the air. A tile sees only part of a piece at its edge, so the ground round such a piece is generated again, alone.
import { BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import type { Box } from "@coppice/voxel";
import { lowestBit, MIXED } from "@coppice/voxel/internal";
import { Tile } from "@coppice/voxel/streaming";
import { COLUMNS, forEachSquare, isFirm, withMargin } from "./canvas.ts";

/** A scrap spans no more than so many cells from east to west or from north to south, and has no more than so many runs. */
const WIDEST_SCRAP = 32, MOST_RUNS = 100;
/** The margins that are tried in turn round a piece at a tile's edge. Most pieces are settled by the first. */
const MARGINS = [3, 10, WIDEST_SCRAP];

/** Firm cells of one column with none under them, from `low` up to but not including `high`. */
interface Run {
  readonly x: number;
  readonly z: number;
  readonly low: number;
  high: number;
  /** The next one down in its column, and the first of the runs that it has been found to be joined to. */
  readonly under: Run | undefined;
  piece: Run | undefined;
}

/** Takes the scraps out of a tile that `lay` has filled. It is called again for the ground round any at an edge. */
export function sweepScraps(tile: Tile, lay: (tile: Tile) => void): void {
  const { min, max } = tile.box;
  for (const seen of scrapsIn(tile)) {
    const { x, z, low } = seen[0]!;
    let piece: Run[] | undefined = seen, holder = tile;
    for (const margin of MARGINS) {
      if (!piece?.some((run) => isOnEdge(run, holder.box))) break;
      const box = withMargin({ min: [x, min[1], z], max: [x + 1, max[1], z + 1] }, margin);
      lay(holder = new Tile({ ...tile, box }));
      piece = scrapsIn(holder).find((runs) => runs.some((run) => run.x === x && run.z === z && run.low === low));
    }
    if (piece) clear(tile, piece, holder);
  }
}

function isOnEdge({ x, z }: Run, { min, max }: Box): boolean {
  return x === min[0] || z === min[2] || x === max[0] - 1 || z === max[2] - 1;
}

/** Fills a piece with the air or the water beside it in a tile that holds all of it. */
function clear({ writer: { world }, flags }: Tile, piece: readonly Run[], { writer: whole }: Tile): void {
  for (const { x, z, low, high } of piece) {
    for (let y = low; y < high && world.contains(x, y, z); y++) {
      let beside = x + 1;
      while (isFirm(flags, whole.world.get(beside, y, z))) beside++;
      world.set(x, y, z, whole.world.get(beside, y, z));
    }
  }
}

/** The small pieces that no chain of faces or upright edges joins to the ground within a tile. */
function scrapsIn(tile: Tile): Run[][] {
  const { min, max } = tile.box, across = max[0] - min[0], { grounds, runs, highest } = survey(tile), scraps = [];
  for (const first of runs) {
    if (first.piece) continue;
    first.piece = first;
    const piece = [first];
    let held = false, west = first.x, east = west, north = first.z, south = north;
    for (let i = 0; i < piece.length && !held; i++) {
      const { x, z, low, high } = piece[i]!;
      west = Math.min(west, x), east = Math.max(east, x), north = Math.min(north, z), south = Math.max(south, z);
      held = i >= MOST_RUNS || Math.max(east - west, south - north) >= WIDEST_SCRAP;
      for (let k = Math.max(z - 1, min[2]); k <= Math.min(z + 1, max[2] - 1); k++) {
        for (let j = Math.max(x - 1, min[0]); j <= Math.min(x + 1, max[0] - 1); j++) {
          const column = j - min[0] + across * (k - min[2]);
          held ||= grounds[column]! > low;
          for (let other = highest[column]; other && other.high > low; other = other.under) {
            if (other.low >= high || other.piece === first) continue;
            // Only a piece that is held is left before all of it has been found.
            if (other.piece) held = true;
            else other.piece = first, piece.push(other);
          }
        }
      }
    }
    if (!held) scraps.push(piece);
  }
  return scraps;
}

const cells = new Uint16Array(VOXELS_PER_BRICK);

/** For each of a tile's columns, the top of its lowest firm cells, which are the ground, and the highest run above those. */
function survey({ box, flags, writer: { world } }: Tile): {
  grounds: Float64Array;
  highest: (Run | undefined)[];
  runs: Run[];
} {
  const { min, max } = box, across = max[0] - min[0], count = across * (max[2] - min[2]), runs: Run[] = [];
  const grounds = new Float64Array(count).fill(-Infinity), highest = new Array<Run | undefined>(count);
  const add = (x: number, z: number, low: number, high: number) => {
    if (x < min[0] || z < min[2] || x >= max[0] || z >= max[2]) return;
    const column = x - min[0] + across * (z - min[2]), under = highest[column];
    if (grounds[column] === low || grounds[column] === -Infinity) grounds[column] = high;
    else if (under?.high === low) under.high = high;
    else runs.push(highest[column] = { x, z, low, high, under, piece: undefined });
  };
  const firm = flags.map((_, id) => Number(isFirm(flags, id))), filled = world.occupiedBounds();
  const bottom = filled?.min[1] ?? 0, top = filled?.max[1] ?? 0;
  forEachSquare(box, BRICK_VOXELS, (x, z) => {
    // Whole bricks of rock, from `solid` up, are added together.
    for (let y = bottom & ~7, solid = y; y < top + BRICK_VOXELS; y += BRICK_VOXELS) {
      const id = world.brickId(x >> 3, y >> 3, z >> 3, cells);
      if (id !== MIXED && firm[id]) continue;
      for (let i = 0; i < COLUMNS && solid < y; i++) add(x + (i & 7), z + (i >> 3), solid, y);
      solid = y + BRICK_VOXELS;
      for (let i = 0; i < COLUMNS && id === MIXED; i++) {
        let bits = 0;
        for (let up = 0, at = (i & 7) + 64 * (i >> 3); up < 8; up++, at += 8) bits |= firm[cells[at]!]! << up;
        // Adding its lowest bit to a row of bits carries to the first one past it.
        while (bits !== 0) {
          const past = bits + (bits & -bits);
          add(x + (i & 7), z + (i >> 3), y + lowestBit(bits), y + lowestBit(past));
          bits &= past;
        }
      }
    }
  });
  return { grounds, highest, runs };
}
