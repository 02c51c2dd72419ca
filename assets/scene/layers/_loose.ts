import { VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, type Box, type Vec3, type VoxelScene } from "@coppice/voxel";
import { MIXED } from "@coppice/voxel/internal";
import { isFirm } from "./canvas.ts";

/** Cells of one column, from `low` up to but not including `high`, and the run that they are known to be joined to. */
interface Run {
  readonly x: number;
  readonly z: number;
  readonly low: number;
  high: number;
  parent?: Run;
}

function rootOf(run: Run): Run {
  while (run.parent) run = run.parent = run.parent.parent ?? run.parent;
  return run;
}

/** The firm pieces in a box of whole bricks that no chain of faces or upright edges joins to its bottom or its sides. */
export function loosePieces({ world, palette }: VoxelScene, { min, max }: Box): { at: Vec3; voxels: number }[] {
  const flags = palette.flags(), cells = new Uint16Array(VOXELS_PER_BRICK), across = max[0] - min[0];
  const columns = Array.from({ length: across * (max[2] - min[2]) }, (): Run[] => []);
  const add = (x: number, z: number, low: number, high: number) => {
    const column = columns[x - min[0] + across * (z - min[2])]!, last = column.at(-1);
    if (last?.high === low) last.high = high;
    else column.push({ x, z, low, high });
  };
  for (let z = min[2]; z < max[2]; z += 8) {
    for (let x = min[0]; x < max[0]; x += 8) {
      for (let y = min[1]; y < max[1]; y += 8) {
        const id = world.brickId(x >> 3, y >> 3, z >> 3, cells), step = id === MIXED ? 1 : 8;
        for (let i = 0; i < 64 && id !== AIR; i++) {
          for (let up = 0; up < 8; up += step) {
            const own = id === MIXED ? cells[(i & 7) + 8 * up + 64 * (i >> 3)]! : id;
            if (isFirm(flags, own)) add(x + (i & 7), z + (i >> 3), y + up, y + up + step);
          }
        }
      }
    }
  }
  const land: Run = { x: 0, z: 0, low: 0, high: 0 };
  const join = (a: Run, b: Run) => {
    const [first, second] = [rootOf(a), rootOf(b)];
    if (first !== second) first === land ? second.parent = land : first.parent = second;
  };
  columns.forEach((column, i) => {
    for (const run of column) {
      const { x, z, low, high } = run;
      if (low === min[1] || x === min[0] || z === min[2] || x === max[0] - 1 || z === max[2] - 1) join(run, land);
      for (const back of [1, across - 1, across, across + 1]) {
        for (const other of columns[i - back] ?? []) if (other.low < high && low < other.high) join(run, other);
      }
    }
  });
  const pieces = Map.groupBy(columns.flat().filter((run) => rootOf(run) !== land), rootOf);
  return Array.from(pieces, ([{ x, low, z }, runs]) => ({
    at: [x, low, z],
    voxels: runs.reduce((sum, run) => sum + run.high - run.low, 0),
  }));
}
