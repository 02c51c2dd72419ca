import { PATTERN_PERIOD, worldTypes } from "@coppice/shaders/internal";
import { type Box, boxIntersection, NEUTRAL, type Quat, subtract, type Vec3, type Volume } from "@coppice/voxel";
import { makeShaderDataDefinitions } from "webgpu-utils";
import type { WordBuffer } from "../gpu/word_buffer.ts";
import { filledBox } from "./filled_box.ts";
import type { ChunkGrid, SceneMirror } from "./scene_mirror.ts";

const STRUCT = makeShaderDataDefinitions(worldTypes).structs.Volume!;
const wordOf = (field: string): number => STRUCT.fields[field]!.offset / 4;
// deno-fmt-ignore
const TO_LOCAL = wordOf("toLocal"), TO_PREVIOUS = wordOf("toPrevious"), CAMERA_CELL = wordOf("cameraCell"),
  CAMERA_FRACTION = wordOf("cameraFraction"), PATTERN_WHOLE = wordOf("patternWhole"),
  PATTERN_FRACTION = wordOf("patternFraction"), LEAF_CAMERA = wordOf("leafCamera"), CELL_SIZE = wordOf("cellSize"),
  CELLS_PER_METRE = wordOf("cellsPerMetre"), CELL_VOXELS = wordOf("cellVoxels"), LEAF_SHEETS = wordOf("leafSheets"),
  GRID = wordOf("grid"), GRID_SIZE = wordOf("gridSize"), CORNER = wordOf("corner"),
  LOW = wordOf("low"), HIGH = wordOf("high"), HOLE = wordOf("hole"), HOLE_METRES = wordOf("holeMetres"),
  LOW_METRES = wordOf("lowMetres"), HIGH_METRES = wordOf("highMetres"), NEAREST_METRES = wordOf("nearestMetres");

/** The words of WGSL's `Volume`. */
export const VOLUME_WORDS: number = STRUCT.size / 4;

/** At any frequency, patterns repeat after this many metres. */
const PATTERN_WRAP = PATTERN_PERIOD * NEUTRAL;
/** And sheets of leaves, whose tiles are at most two metres, after this many. */
const LEAF_WRAP = 2 * NEUTRAL;
/** A coarse crown has fewer brick boundaries, but as many clumps to enter: by this power, it is about as dense. */
const SHEETS_BY_CELL = 0.3;

/** A grid's bounds are whole blocks. Those of a volume no wider than this many cells are worth narrowing. */
const WIDEST_NARROWED = 512;

/** A pose is twelve numbers: where the volume's x, y and z axes point in the world, and from here on its position. */
const POSITION = 9, POSE_NUMBERS = 12;
const scratch = new Float64Array(POSE_NUMBERS);

/** A plain array lies beside its owner in memory, and a typed one a cache miss away. */
function numbers(count: number): number[] {
  return new Array<number>(count).fill(NaN);
}

function poseOf(position: Vec3, rotation: Quat): Float64Array {
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3], m = scratch;
  m[0] = 1 - 2 * (y * y + z * z), m[1] = 2 * (x * y + z * w), m[2] = 2 * (x * z - y * w);
  m[3] = 2 * (x * y - z * w), m[4] = 1 - 2 * (x * x + z * z), m[5] = 2 * (y * z + x * w);
  m[6] = 2 * (x * z + y * w), m[7] = 2 * (y * z - x * w), m[8] = 1 - 2 * (x * x + y * y);
  m[9] = position[0], m[10] = position[1], m[11] = position[2];
  return m;
}

/**
 * Follows one volume, and writes WGSL's `Volume` for it. Thousands are written in each frame in which the camera moves,
 * so this counts through arrays, and makes no garbage.
 */
export class VolumeRecord {
  /** What it follows. */
  readonly volume: Volume;
  /** The volume's cells on the GPU. */
  readonly mirror: SceneMirror;
  /** Its mirror's grid, when it last looked, unless there is nothing to draw. */
  grid: ChunkGrid | undefined;
  /** Whether its axes are the world's. */
  upright = false;
  /** Whether the fields that do not depend on the camera have to be written again. */
  stale = true;
  readonly #cellSize: number;
  readonly #pose = numbers(POSE_NUMBERS);
  /** The position and the rotation that it was worked out from. */
  readonly #given: number[];
  #finite = true;
  /** Its pose a frame ago, if `#moving`. */
  readonly #before = numbers(POSE_NUMBERS);
  #moving = false;
  /** The cells that may hold something. */
  #cells: Box | undefined;
  /** The low and the high corner of a box round those, in the world's metres. */
  readonly #around = numbers(6);

  /** Starts where the volume now is. */
  constructor(volume: Volume, mirror: SceneMirror) {
    this.volume = volume;
    this.mirror = mirror;
    this.#cellSize = volume.cellSize;
    this.#given = [...volume.position, ...volume.rotation];
    this.#place();
  }

  /** Takes the volume's pose and its mirror's grid, once in each frame. */
  follow(): void {
    const { position, rotation } = this.volume, given = this.#given;
    const moving = position[0] !== given[0] || position[1] !== given[1] || position[2] !== given[2] ||
      rotation[0] !== given[3] || rotation[1] !== given[4] || rotation[2] !== given[5] || rotation[3] !== given[6];
    if (moving) this.#place();
    // A volume that is nowhere would spoil the box of every node above it.
    const grid = this.#finite ? this.mirror.grid : undefined;
    if (grid !== this.grid) {
      const filled = grid && Math.max(...subtract(grid.bounds.max, grid.bounds.min)) <= WIDEST_NARROWED &&
        filledBox(this.volume.scene.world);
      this.#cells = filled && boxIntersection(filled, grid!.bounds) || grid?.bounds;
    }
    this.stale ||= moving || this.#moving || grid !== this.grid;
    this.#moving = moving;
    this.grid = grid;
  }

  /** Writes its record from word `at` on, as a camera at `eye` sees it. It must have a grid. */
  write(out: WordBuffer, at: number, eye: Vec3): void {
    if (this.stale) this.#writeStanding(out, at);
    this.stale = false;
    const { words, floats } = out, pose = this.#pose, { corner } = this.grid!;
    const x = eye[0] - pose[POSITION]!, y = eye[1] - pose[POSITION + 1]!, z = eye[2] - pose[POSITION + 2]!;
    for (let axis = 0; axis < 3; axis++) {
      const metres = scratch[axis] = pose[3 * axis]! * x + pose[3 * axis + 1]! * y + pose[3 * axis + 2]! * z;
      const cells = metres / this.#cellSize - corner[axis]!, whole = Math.floor(metres);
      // Whole numbers and fractions together keep more digits than an `f32` has.
      words[at + CAMERA_CELL + axis] = Math.floor(cells);
      floats[at + CAMERA_FRACTION + axis] = cells - Math.floor(cells);
      words[at + PATTERN_WHOLE + axis] = whole - Math.trunc(whole / PATTERN_WRAP) * PATTERN_WRAP;
      floats[at + PATTERN_FRACTION + axis] = metres - whole;
      floats[at + LEAF_CAMERA + axis] = metres - Math.floor(metres / LEAF_WRAP + 0.5) * LEAF_WRAP;
    }
    if (!this.#moving) return;
    const before = this.#before;
    for (let axis = 0; axis < 3; axis++) {
      const carried = before[axis]! * scratch[0]! + before[3 + axis]! * scratch[1]! + before[6 + axis]! * scratch[2]!;
      floats[at + TO_PREVIOUS + 12 + axis] = before[POSITION + axis]! + carried - eye[axis]!;
    }
  }

  /** After `write`: puts the low and the high corner of a box round it, measured from `eye`, at two places. */
  writeBox(out: Float32Array, low: number, high: number, eye: Vec3): void {
    for (let axis = 0; axis < 3; axis++) {
      out[low + axis] = this.#around[axis]! - eye[axis]!;
      out[high + axis] = this.#around[3 + axis]! - eye[axis]!;
    }
  }

  /** After `write`: adds the fields by which a ray rules out a volume of the land, which must be upright. */
  writeLimits({ words, floats }: WordBuffer, at: number, eye: Vec3): void {
    const eyeCells = this.volume.toCells(eye), hole = this.mirror.holeAround(eyeCells), { corner } = this.grid!;
    this.writeBox(floats, at + LOW_METRES, at + HIGH_METRES, eye);
    let nearest = Infinity;
    for (let side = 0; side < 4; side++) {
      const axis = side & 1 ? 2 : 0, outwards = side < 2 ? -1 : 1;
      const metres = (hole[side]! - outwards - eyeCells[axis]) * this.#cellSize;
      words[at + HOLE + side] = hole[side]! - corner[axis];
      floats[at + HOLE_METRES + side] = metres;
      nearest = Math.min(nearest, metres * outwards);
    }
    for (let axis = 0; axis < 3; axis++) {
      nearest = Math.max(nearest, floats[at + LOW_METRES + axis]!, -floats[at + HIGH_METRES + axis]!);
    }
    floats[at + NEAREST_METRES] = nearest;
  }

  #place(): void {
    const { position, rotation } = this.volume, pose = poseOf(position, rotation);
    let sum = 0;
    for (let i = 0; i < POSE_NUMBERS; i++) this.#before[i] = this.#pose[i]!, sum += this.#pose[i] = pose[i]!;
    for (let i = 0; i < 3; i++) this.#given[i] = position[i]!;
    for (let i = 0; i < 4; i++) this.#given[3 + i] = rotation[i]!;
    this.#finite = Number.isFinite(Math.fround(sum));
    this.upright = Math.abs(rotation[3]) === 1;
  }

  #writeStanding({ words, floats }: WordBuffer, at: number): void {
    const { address, size, corner } = this.grid!, { min, max } = this.#cells!, { cellVoxels } = this.volume;
    const pose = this.#pose, before = this.#moving ? this.#before : pose, cellSize = this.#cellSize;
    words.fill(0, at, at + VOLUME_WORDS);
    floats[at + CELL_SIZE] = cellSize;
    floats[at + CELLS_PER_METRE] = 1 / cellSize;
    floats[at + CELL_VOXELS] = cellVoxels;
    floats[at + LEAF_SHEETS] = cellVoxels ** SHEETS_BY_CELL;
    words[at + GRID] = address;
    for (let axis = 0; axis < 3; axis++) {
      words[at + GRID_SIZE + axis] = size[axis]!;
      words[at + CORNER + axis] = corner[axis]!;
      words[at + LOW + axis] = min[axis]! - corner[axis]!;
      words[at + HIGH + axis] = max[axis]! - corner[axis]! - 1;
      let centre = pose[POSITION + axis]!, half = 0;
      for (let side = 0; side < 3; side++) {
        const along = floats[at + TO_LOCAL + 4 * axis + side] = pose[3 * side + axis]!;
        const turned = before[side]! * pose[axis]! + before[3 + side]! * pose[3 + axis]! +
          before[6 + side]! * pose[6 + axis]!;
        floats[at + TO_PREVIOUS + 4 * axis + side] = this.#moving ? turned : Number(axis === side);
        centre += along * (min[side]! + max[side]!) / 2 * cellSize;
        // A cell to spare on every side covers the rounding of an `f32`.
        half += Math.abs(along) * ((max[side]! - min[side]!) / 2 + 1) * cellSize;
      }
      this.#around[axis] = centre - half;
      this.#around[3 + axis] = centre + half;
    }
  }
}
