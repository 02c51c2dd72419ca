// Reads the voxels of one kind, such as all that is collidable, out of a world as masks.
import { BLOCK_BRICKS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import {
  AIR,
  BARK_NAMES,
  type Box,
  boxIntersection,
  brickWidth,
  type Chunk,
  coarseBox,
  MaterialFlag,
  MAX_BRICK_WORDS,
  scale,
  type Vec3,
  type VoxelPalette,
  type VoxelScene,
  type VoxelWorld,
} from "@coppice/voxel";
import { cubeAt, indexIn16, indexIn8, isUniform } from "@coppice/voxel/internal";
import { countOf, EMPTY, FULL, type Mask, MASK_WORDS, newMask, SCRATCH, settled } from "./masks.ts";
import { finish, type Work } from "./work.ts";

/** For each voxel id, 1 if it is of some kind and 0 if not. */
export type Kind = Uint8Array;

/** The widest brick whose palette has few enough places for a bit each in one word. */
const SHORT_PALETTE_WIDTH = 2;
const packed = new Int32Array(MAX_BRICK_WORDS);
const voxels = new Uint16Array(VOXELS_PER_BRICK);

/** The kinds of voxel that physics tells apart. */
export interface Kinds {
  /** What stops characters and bodies. */
  readonly collidable: Kind;
  /** What holds things up: all but air, water and foliage. */
  readonly bearing: Kind;
  /** Leaves, which are walked through. */
  readonly foliage: Kind;
  /** What has a bark pattern on any face, which marks it as part of a tree. */
  readonly bark: Kind;
  /** What bodies float in. */
  readonly water: Kind;
  /** Anything but air. */
  readonly filled: Kind;
}

const kindsByFlags = new WeakMap<Uint8Array, Kinds>();

/** The kinds of a palette's ids as they are now. */
export function kindsOf(palette: VoxelPalette): Kinds {
  const flags = palette.flags(), { collidable, foliage, water } = MaterialFlag;
  let kinds = kindsByFlags.get(flags);
  if (!kinds) {
    const kind = (test: (bits: number, id: number) => boolean): Kind =>
      flags.map((bits, id) => Number(id !== 0 && test(bits, id)));
    kinds = {
      collidable: kind((bits) => (bits & (collidable | foliage | water)) === collidable),
      bearing: kind((bits) => (bits & (foliage | water)) === 0),
      foliage: kind((bits) => (bits & foliage) !== 0),
      bark: kind((_, id) => palette.get(id).faces.some(({ pattern }) => BARK_NAMES.has(pattern))),
      water: kind((bits) => (bits & water) !== 0),
      filled: kind(() => true),
    };
    kindsByFlags.set(flags, kinds);
  }
  return kinds;
}

/** Whether a point, in metres, lies in a collidable voxel. */
export function isSolidAt({ world, palette }: VoxelScene, metres: Vec3): boolean {
  return kindsOf(palette).collidable[world.get(...scale(metres, 1 / world.voxelSize))] === 1;
}

/** The voxels of a kind in the brick at these world brick coordinates. */
export function maskAt(world: VoxelWorld, x: number, y: number, z: number, kind: Kind, scratch?: Mask): Mask {
  const chunk = world.chunk(x >> 7, y >> 7, z >> 7);
  if (!chunk) return EMPTY;
  const block = chunk.entryOfBlock(indexIn16(x >> 3, y >> 3, z >> 3));
  return maskOf(chunk, chunk.entryOfBrick(block, indexIn8(x, y, z)), kind, scratch);
}

/**
 * The voxels of a kind in one of a chunk's bricks. Most bricks are decided by their palettes, with no unpacking. A mask
 * that is not kept can be made in `scratch`.
 */
export function maskOf(chunk: Chunk, entry: number, kind: Kind, scratch?: Mask): Mask {
  if (isUniform(entry)) return kind[entry] ? FULL : EMPTY;
  const width = brickWidth(entry);
  if (width > SHORT_PALETTE_WIDTH) {
    chunk.expandBrick(entry, voxels);
    const mask = newMask();
    for (let i = 0; i < VOXELS_PER_BRICK; i++) mask[i >> 5]! |= kind[voxels[i]!]! << i;
    return settled(mask);
  }
  const first = chunk.packPalette(entry, packed, 0);
  let places = 0;
  for (let i = 0; i < first; i++) places |= (kind[packed[i]! & 0xffff]! | kind[packed[i]! >>> 16]! << 1) << 2 * i;
  if (places === 0) return EMPTY;
  if (places === (1 << 2 * first) - 1) return FULL;
  chunk.packBrick(entry, packed, 0);
  const mask = scratch ?? newMask();
  for (let i = 0; i < MASK_WORDS; i++) {
    const at = first + (i << width);
    if (width === 0) mask[i] = places === 1 ? ~packed[at]! : packed[at]!;
    else if (width === 1) mask[i] = pickPairs(packed[at]!, places) | pickPairs(packed[at + 1]!, places) << 16;
    else mask[i] = pickNibbles(at, places);
  }
  return settled(mask);
}

/** For each of a word's sixteen 2-bit indices, that bit of `places`. */
function pickPairs(word: number, places: number): number {
  const low = word, high = word >> 1;
  let bits = (-(places & 1) & ~high & ~low | -(places >> 1 & 1) & ~high & low | -(places >> 2 & 1) & high & ~low |
    -(places >> 3) & high & low) & 0x55555555;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0xffff;
}

/** For each 4-bit index in the four packed words from `at`, that bit of `places`. */
function pickNibbles(at: number, places: number): number {
  let bits = 0;
  for (let row = 0; row < 4; row++) {
    for (let x = 0, word = packed[at + row]!; x < 8; x++, word >>= 4) {
      bits |= (places >> (word & 15) & 1) << x + 8 * row;
    }
  }
  return bits;
}

/** Is shown a brick, by its world brick coordinates. */
type BrickVisitor = (x: number, y: number, z: number, chunk: Chunk, entry: number) => void;

/** Visits each brick that may hold voxels of a kind and overlaps a box of voxels. */
export function forEachBrick(world: VoxelWorld, box: Box, kind: Kind, visit: BrickVisitor): void {
  finish(eachBrick(world, box, kind, visit));
}

/** Whether the bricks that overlap a box of voxels hold any of a kind. */
export function holdsAny(world: VoxelWorld, box: Box, kind: Kind): boolean {
  let found = false;
  forEachBrick(world, box, kind, (_x, _y, _z, chunk, entry) => found ||= maskOf(chunk, entry, kind, SCRATCH) !== EMPTY);
  return found;
}

/** How many of a scene's voxels are not air. */
export function voxelsIn({ world, palette }: VoxelScene): number {
  const { filled } = kindsOf(palette);
  let count = 0;
  forEachBrick(world, world.bounds, filled, (_x, _y, _z, chunk, entry) => {
    count += countOf(maskOf(chunk, entry, filled, SCRATCH));
  });
  return count;
}

/** As {@linkcode forEachBrick}, with pauses. The box must not change meanwhile. */
export function* eachBrick(world: VoxelWorld, box: Box, kind: Kind, visit: BrickVisitor): Work {
  const bricks = coarseBox(box, BRICK_VOXELS), blocks: { x: number; y: number; z: number; chunk: Chunk }[] = [];
  world.forEachBlock(
    box,
    (x, y, z, chunk, entry) => (!isUniform(entry) || kind[entry]) && blocks.push({ x, y, z, chunk }),
  );
  for (const { x, y, z, chunk } of blocks) {
    const { min, max } = boxIntersection(bricks, cubeAt([x << 3, y << 3, z << 3], BLOCK_BRICKS))!;
    for (let layer = min[2]; layer < max[2]; layer++) {
      visitLayer(chunk, chunk.entryOfBlock(indexIn16(x, y, z)), { min, max }, layer | 0, kind, visit);
      yield;
    }
  }
}

function visitLayer(chunk: Chunk, block: number, { min, max }: Box, z: number, kind: Kind, visit: BrickVisitor): void {
  for (let y = min[1] | 0; y < max[1]; y++) {
    for (let x = min[0] | 0; x < max[0]; x++) {
      const entry = chunk.entryOfBrick(block, indexIn8(x, y, z));
      if (entry !== AIR && (!isUniform(entry) || kind[entry])) visit(x, y, z, chunk, entry);
    }
  }
}
