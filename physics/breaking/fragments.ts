// What holds things up, as a graph. A node is a solid block, or the voxels of one brick that are joined face to face.
import { BLOCK_BRICKS, BLOCK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, type Chunk, type VoxelScene } from "@coppice/voxel";
import { cubeAt, grown, indexIn16, indexIn8, isUniform, scaled } from "@coppice/voxel/internal";
import { BrickList, FULL_START } from "../brick_list.ts";
import { type Kinds, kindsOf, maskAt, maskOf } from "../kinds.ts";
import { countOf, EACH_ROW, EMPTY, FULL, type Mask, MASK_WORDS, newMask, SCRATCH, without } from "../masks.ts";
import type { Sight } from "./pace.ts";

/** A node of the graph: its index in the graph's lists. They hold numbers, for the reason that a `BrickList` does. */
export type Fragment = number;

/** Fragments that hold each other, and that nothing else holds. */
export interface Group {
  readonly graph: Fragments;
  readonly fragments: Fragment[];
  voxels: number;
}

/** A block that the search has come to. */
export interface Block {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly chunk: Chunk | undefined;
  /** Its place in the chunk. Its entry there is looked up afresh, as compacting a world between frames moves it. */
  readonly index: number;
  /** The id that fills it, if one does. */
  readonly id: number | undefined;
  /** For each brick, its first fragment and the one after its last. A uniform block has only one pair. */
  readonly runs: Int32Array;
  readonly neighbours: (Block | undefined)[];
  leafy?: boolean;
  /** For the search. */
  anchored?: boolean;
}

/** Down comes last, so that a search with a stack tries it first. */
export const SIDES = [[0, 1, 0], [1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1], [0, -1, 0]] as const;
const UNREAD = -1;
const FIRST_COLUMN = EACH_ROW, LAST_COLUMN = EACH_ROW << 7;

/** A twig has fewer voxels than this in a brick, which is a radius of about two and a half. */
const TWIG_VOXELS = 160;

/** The graph of a scene as it is now, worked out only where it is asked about. */
export class Fragments {
  /** The voxels of each fragment, and its place in world brick coordinates. That of a solid block is its lowest brick. */
  readonly bricks: BrickList = new BrickList();
  /** How many voxels each has. */
  readonly voxels: number[] = [];
  /** For the search: the number of the limb that each is part of, or -1. */
  readonly limb: number[] = [];
  /** For the search: whether each has been given to a group. */
  readonly taken: boolean[] = [];
  /** For the search: whether each is certain to fall. */
  readonly loose: boolean[] = [];
  readonly #blockOf: Block[] = [];
  readonly #scene: VoxelScene;
  readonly #kinds: Kinds;
  readonly #blocks = new Map<string, Block>();
  readonly #see: Sight;

  constructor(scene: VoxelScene, see: Sight) {
    this.#see = see;
    this.#scene = scene;
    this.#kinds = kindsOf(scene.palette);
  }

  block(x: number, y: number, z: number): Block {
    const key = `${x},${y},${z}`;
    let block = this.#blocks.get(key);
    if (!block) {
      this.#see(grown(scaled(cubeAt([x, y, z], 1), BLOCK_VOXELS), 1));
      const chunk = this.#scene.world.chunk(x >> 4, y >> 4, z >> 4), index = indexIn16(x, y, z);
      const entry = chunk?.entryOfBlock(index) ?? AIR, id = isUniform(entry) ? entry : undefined;
      const runs = new Int32Array(2 * (isUniform(entry) ? 1 : BRICKS_PER_BLOCK)).fill(UNREAD);
      this.#blocks.set(key, block = { x, y, z, chunk, index, id, runs, neighbours: SIDES.map(() => undefined) });
    }
    return block;
  }

  blockOf(fragment: Fragment): Block {
    return this.#blockOf[fragment]!;
  }

  /** Bricks along a fragment's edge: 1, or 8 for a solid block. */
  span(fragment: Fragment): number {
    return this.voxels[fragment]! > VOXELS_PER_BRICK ? BLOCK_BRICKS : 1;
  }

  /** Whether a fragment is no thicker than a twig. */
  isThin(fragment: Fragment): boolean {
    return this.voxels[fragment]! < TWIG_VOXELS;
  }

  /** The fragments in the brick at these world brick coordinates, which is in `block` or just beyond that side of it. */
  at(block: Block, side: number, x: number, y: number, z: number): Fragment[] {
    const holder = this.#holder(block, side, x, y, z), run = this.#runOf(holder, x, y, z), found: Fragment[] = [];
    for (let fragment = holder.runs[run]!; fragment < holder.runs[run + 1]!; fragment++) found.push(fragment);
    return found;
  }

  /** Appends those that a fragment is joined to, perhaps more than once, to `out`. */
  neighbours(fragment: Fragment, out: Fragment[]): Fragment[] {
    const { bricks } = this, x = bricks.x(fragment), y = bricks.y(fragment), z = bricks.z(fragment);
    const span = this.span(fragment), start = bricks.start(fragment), block = this.blockOf(fragment);
    for (let side = 0; side < SIDES.length; side++) {
      if (!joins(bricks.words, start, FULL_START, side)) continue;
      const step = SIDES[side]!, dx = step[0], dy = step[1], dz = step[2];
      const x0 = x + (dx > 0 ? span : dx), y0 = y + (dy > 0 ? span : dy), z0 = z + (dz > 0 ? span : dz);
      const holder = this.#holder(block, side, x0, y0, z0), { runs } = holder;
      for (let i = 0; i < (holder.id === undefined ? span * span : 1); i++) {
        const u = i & 7, v = i >> 3;
        const run = this.#runOf(holder, dx ? x0 : x0 + u, dy ? y0 : y0 + (dx ? u : v), dz ? z0 : z0 + v);
        for (let other = runs[run]!; other < runs[run + 1]!; other++) {
          if (joins(bricks.words, start, bricks.start(other), side)) out.push(other);
        }
      }
    }
    return out;
  }

  /** Those that a fragment is joined to in the brick over its lowest corner. */
  above(fragment: Fragment): Fragment[] {
    const { bricks } = this, start = bricks.start(fragment), y = bricks.y(fragment) + this.span(fragment);
    if (!joins(bricks.words, start, FULL_START, 0)) return [];
    return this.at(this.blockOf(fragment), 0, bricks.x(fragment), y, bricks.z(fragment))
      .filter((other) => joins(bricks.words, start, bricks.start(other), 0));
  }

  /** Whether a fragment's brick holds any bark. */
  hasBark(fragment: Fragment): boolean {
    const { x, y, z } = this.bricks.at(fragment);
    return maskAt(this.#scene.world, x, y, z, this.#kinds.bark, SCRATCH) !== EMPTY;
  }

  /** Whether a block holds any foliage. */
  isLeafy(block: Block): boolean {
    if (block.leafy !== undefined) return block.leafy;
    const { chunk, index } = block, entry = chunk!.entryOfBlock(index);
    for (let i = 0; block.leafy === undefined && i < BRICKS_PER_BLOCK; i++) {
      const brick = chunk!.entryOfBrick(entry, i);
      if (brick !== AIR && maskOf(chunk!, brick, this.#kinds.foliage, SCRATCH) !== EMPTY) block.leafy = true;
    }
    return block.leafy ??= false;
  }

  /** The block of a brick that is in `block`, or just beyond that side of it. */
  #holder(block: Block, side: number, x: number, y: number, z: number): Block {
    if (x >> 3 === block.x && y >> 3 === block.y && z >> 3 === block.z) return block;
    return block.neighbours[side] ??= this.block(x >> 3, y >> 3, z >> 3);
  }

  /** Where a brick's run is in its block's `runs`, once its fragments have been made. */
  #runOf(block: Block, x: number, y: number, z: number): number {
    const { runs, id } = block, run = id === undefined ? 2 * indexIn8(x, y, z) : 0;
    if (runs[run] !== UNREAD) return run;
    runs[run] = this.bricks.length;
    if (id === undefined) this.#split(block, x, y, z);
    else if (this.#kinds.bearing[id]) this.#add(block, x & ~7, y & ~7, z & ~7, FULL);
    runs[run + 1] = this.bricks.length;
    return run;
  }

  #split(block: Block, x: number, y: number, z: number): void {
    const chunk = block.chunk!, entry = chunk.entryOfBrick(chunk.entryOfBlock(block.index), indexIn8(x, y, z));
    for (let rest = maskOf(chunk, entry, this.#kinds.bearing, SCRATCH); rest !== EMPTY;) {
      const part = firstPart(rest);
      this.#add(block, x, y, z, part);
      rest = without(rest, part);
    }
  }

  #add(block: Block, x: number, y: number, z: number, mask: Mask): void {
    this.bricks.add(x, y, z, mask);
    this.voxels.push(block.id === undefined ? countOf(mask) : BRICKS_PER_BLOCK * VOXELS_PER_BRICK);
    this.#blockOf.push(block);
    this.limb.push(-1);
    this.taken.push(false);
    this.loose.push(false);
  }
}

/** Whether a voxel of the mask that starts at `a` shares a face with one of that at `b`, the next brick on that side. */
function joins(words: Int32Array, a: number, b: number, side: number): boolean {
  if (a === FULL_START && b === FULL_START) return true;
  const step = SIDES[side]!, forward = step[0] + step[1] + step[2] > 0, low = forward ? a : b, high = forward ? b : a;
  let shared = 0;
  if (step[2] !== 0) shared = words[low + 14]! & words[high]! | words[low + 15]! & words[high + 1]!;
  else if (step[1] !== 0) {
    for (let i = 0; i < MASK_WORDS; i += 2) shared |= words[low + i + 1]! >>> 24 & words[high + i]!;
  } else for (let i = 0; i < MASK_WORDS; i++) shared |= words[low + i]! >>> 7 & words[high + i]! & FIRST_COLUMN;
  return shared !== 0;
}

/** The voxels of a mask that are joined to its first. It is the mask itself if they all are. */
function firstPart(mask: Mask): Mask {
  if (mask === FULL) return mask;
  let first = 0;
  while (mask[first] === 0) first++;
  const flood = newMask();
  flood[first] = mask[first]! & -mask[first]!;
  for (let changed = true, forward = true; changed; forward = !forward) {
    let missing = 0;
    changed = false;
    for (let n = 0; n < MASK_WORDS; n++) {
      const i = forward ? n : MASK_WORDS - 1 - n, allowed = mask[i]!;
      if (flood[i] === allowed) continue;
      const layers = (i >= 2 ? flood[i - 2]! : 0) | (i < MASK_WORDS - 2 ? flood[i + 2]! : 0);
      let word = (flood[i]! | layers | (i & 1 ? flood[i - 1]! >>> 24 : flood[i + 1]! << 24)) & allowed;
      for (let before = 0; word !== before;) {
        before = word;
        word |= (word << 1 & ~FIRST_COLUMN | word >>> 1 & ~LAST_COLUMN | word << 8 | word >>> 8) & allowed;
      }
      changed ||= word !== flood[i];
      flood[i] = word;
      missing |= word ^ allowed;
    }
    if (missing === 0) return mask;
  }
  return flood;
}
