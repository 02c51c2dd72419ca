import { PATTERN_PERIOD } from "@coppice/shaders/internal";
import {
  add,
  type Box,
  compose,
  inverse,
  lerp,
  NEUTRAL,
  NO_ROTATION,
  type Quat,
  rotate,
  scale,
  subtract,
  type Vec3,
  type Volume,
} from "@coppice/voxel";
import { grown } from "@coppice/voxel/internal";
import type { ChunkGrid, SceneMirror } from "./scene_mirror.ts";

/** Where a volume lay in an earlier frame. */
export interface Placement {
  /** As {@linkcode Volume.position}. */
  readonly position: Vec3;
  /** As {@linkcode Volume.rotation}. */
  readonly rotation: Quat;
}

/** Some fields of WGSL's `Volume`. */
export interface StandingFields extends Readonly<Record<string, unknown>> {
  /** Not one of them: the world's metres round the volume. */
  readonly around: Box;
}

/** At any frequency, patterns repeat after this many metres. */
const PATTERN_WRAP = PATTERN_PERIOD * NEUTRAL;
/** And sheets of leaves, whose tiles are at most two metres, after this many. */
const LEAF_WRAP = 2 * NEUTRAL;
/** A coarse crown has fewer brick boundaries, but as many clumps to enter: by this power, it is about as dense. */
const SHEETS_BY_CELL = 0.3;

/** Splits a point into whole numbers and fractions, which together keep more digits than an `f32` has. */
function split(point: Vec3): { whole: Vec3; fraction: Vec3 } {
  const whole: Vec3 = [Math.floor(point[0]), Math.floor(point[1]), Math.floor(point[2])];
  return { whole, fraction: subtract(point, whole) };
}

/** The columns of a rotation's matrix, each padded to four numbers as WGSL stores them. */
function columns(rotation: Quat): number[] {
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  // deno-fmt-ignore
  return [
    1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
    2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
    2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0,
  ];
}

/** The world's metres round a box of a volume's cells. */
export function worldBox(volume: Volume, { min, max }: Box): Box {
  const centre = volume.toWorld(lerp(min, max, 0.5)), sides = subtract(max, min), turn = columns(volume.rotation);
  const half: [number, number, number] = [0, 0, 0];
  for (let side = 0; side < 3; side++) {
    for (let axis = 0; axis < 3; axis++) {
      half[axis]! += Math.abs(turn[4 * side + axis]!) * sides[side]! * volume.cellSize / 2;
    }
  }
  return { min: subtract(centre, half), max: add(centre, half) };
}

/** The fields of WGSL's `Volume` that stay as the camera moves. */
export function standingFields(volume: Volume, grid: ChunkGrid): StandingFields {
  return {
    // A cell to spare on every side covers the rounding of an `f32`.
    around: worldBox(volume, grown(grid.bounds, 1)),
    toLocal: columns(inverse(volume.rotation)),
    toPrevious: columns(NO_ROTATION),
    cellSize: volume.cellSize,
    cellsPerMetre: 1 / volume.cellSize,
    cellVoxels: volume.cellVoxels,
    leafSheets: volume.cellVoxels ** SHEETS_BY_CELL,
    upright: Number(isUpright(volume)),
    grid: grid.address,
    gridSize: grid.size,
    corner: grid.corner,
    low: subtract(grid.bounds.min, grid.corner),
    high: subtract(grid.bounds.max, add(grid.corner, [1, 1, 1])),
  };
}

/** The fields that are measured from a camera at `eye`. */
export function cameraFields(volume: Volume, around: Box, mirror: SceneMirror, eye: Vec3): object {
  const { corner } = mirror.grid!, eyeCells = volume.toCells(eye), eyeMetres = scale(eyeCells, volume.cellSize);
  const { whole: cameraCell, fraction: cameraFraction } = split(subtract(eyeCells, corner));
  const { whole: patternWhole, fraction: patternFraction } = split(eyeMetres);
  const lowMetres = subtract(around.min, eye), highMetres = subtract(around.max, eye);
  const hole = mirror.holeAround(eyeCells), holeSize = isUpright(volume) ? volume.cellSize : 0;
  const west = (hole[0] + 1 - eyeCells[0]) * holeSize, north = (hole[1] + 1 - eyeCells[2]) * holeSize;
  const east = (hole[2] - 1 - eyeCells[0]) * holeSize, south = (hole[3] - 1 - eyeCells[2]) * holeSize;
  let nearestMetres = Math.min(-west, -north, east, south);
  for (let axis = 0; axis < 3; axis++) nearestMetres = Math.max(nearestMetres, lowMetres[axis]!, -highMetres[axis]!);
  return {
    cameraCell,
    cameraFraction,
    patternWhole: patternWhole.map((metres) => metres % PATTERN_WRAP),
    patternFraction,
    leafCamera: eyeMetres.map((metres) => metres - Math.round(metres / LEAF_WRAP) * LEAF_WRAP),
    hole: [hole[0] - corner[0], hole[1] - corner[2], hole[2] - corner[0], hole[3] - corner[2]],
    holeMetres: [west, north, east, south],
    lowMetres,
    highMetres,
    nearestMetres,
  };
}

/** The field that says where a volume that has moved lay before. */
export function motionFields(volume: Volume, before: Placement, eye: Vec3): object {
  const eyeBefore = add(before.position, rotate(scale(volume.toCells(eye), volume.cellSize), before.rotation));
  return { toPrevious: columns(compose(before.rotation, inverse(volume.rotation))).concat(subtract(eyeBefore, eye)) };
}

function isUpright({ rotation }: Volume): boolean {
  return Math.abs(rotation[3]) === 1;
}
