// Copies of what is to be saved. They are taken during the call, so that nothing done after it can reach the file.
import { AIR, type VoxelPalette } from "../materials/palette.ts";
import { sameContents } from "../maths/numbers.ts";
import type { VoxelScene } from "../scene/scene.ts";
import { BRICK_MASK_WORDS } from "../storage/change.ts";
import { type BlockCoord, listPackedBlocks, packBlocks } from "../storage/packed_blocks.ts";
import type { VoxelWorld } from "../storage/world.ts";
import type { Moment, Update } from "./commit.ts";
import type { SavedBlock } from "./contents.ts";
import type { SavedGenerator } from "./generator.ts";
import type { SavedEdit } from "./saved_world.ts";

/** Blocks by their places. */
export type Blocks = Map<string, SavedBlock | BlockCoord>;

const keyOf = ({ x, y, z }: BlockCoord) => `${x},${y},${z}`;

/** All of a world but its blocks, as it is now. */
export function momentOf({ voxelSize, bounds }: VoxelWorld, palette: VoxelPalette, generator?: SavedGenerator): Moment {
  return { facts: { voxelSize, bounds, generator }, palette, materials: [...palette.materials] };
}

/** Some blocks of a scene, as they are now. */
function partOfScene({ world, palette }: VoxelScene, places: readonly BlockCoord[]): Update {
  const copy = (at: BlockCoord) =>
    world.blockId(at.x, at.y, at.z) === AIR ? at : { ...at, packed: packBlocks(world, [at]) };
  return { ...momentOf(world, palette), blocks: places.map(copy) };
}

/** A scene as it is now. */
export function wholeScene(scene: VoxelScene): Update {
  for (const edit of scene.unfinished) edit.finish();
  const places: BlockCoord[] = [];
  scene.world.forEachBlock(scene.world.bounds, (x, y, z) => places.push({ x, y, z }));
  return partOfScene(scene, places);
}

/** Follows a scene from one save to the next. */
export class SceneWatch {
  /** Whether no save of the scene has yet succeeded, so that the blocks owed are all that it has. */
  whole: boolean;
  /** Ends it. */
  readonly stop: () => void;
  readonly #scene: VoxelScene;
  readonly #silentWrites: number;
  /** The blocks that have changed since the last snapshot; `undefined` stands for all. */
  #changed: Map<string, BlockCoord> | undefined;
  readonly #owed: Blocks = new Map();

  constructor(scene: VoxelScene, state: "saved" | "unsaved") {
    this.whole = state === "unsaved";
    this.#scene = scene;
    this.#silentWrites = scene.silentWrites;
    this.#changed = this.whole ? undefined : new Map();
    // First, because another listener may save.
    this.stop = scene.onChangeFirst(({ blocks }) => {
      for (const { x, y, z } of blocks) this.#changed?.set(keyOf({ x, y, z }), { x, y, z });
    });
  }

  /** Whether it has heard of every write to this scene. */
  follows(scene: VoxelScene | undefined): boolean {
    return scene === this.#scene && scene.silentWrites === this.#silentWrites;
  }

  /** What has changed since the last snapshot. */
  snapshot(): Update {
    for (const edit of this.#scene.unfinished) edit.finish();
    const update = this.#changed ? partOfScene(this.#scene, [...this.#changed.values()]) : wholeScene(this.#scene);
    this.#changed = new Map();
    return update;
  }

  /** Adds a snapshot's blocks to those of earlier saves that failed, and returns them all. */
  owe(blocks: Update["blocks"]): Update["blocks"] {
    for (const block of blocks) this.#owed.set(keyOf(block), block);
    return [...this.#owed.values()];
  }

  /** Notes that the blocks owed have been saved. */
  settle(): void {
    this.#owed.clear();
    this.whole = false;
  }
}

/** Checks and copies the edits of a streamed world. */
export function copyEdits(edits: Iterable<SavedEdit>): Blocks {
  const copies: Blocks = new Map();
  for (const { x, y, z, bricks, packed } of edits) {
    const held = listPackedBlocks(packed).map(keyOf), key = keyOf({ x, y, z });
    if (held.length !== 1 || held[0] !== key || bricks.length !== BRICK_MASK_WORDS) {
      throw new RangeError(`Cannot save the edit at block (${key}): it needs that block alone, and a mask of 16 words`);
    }
    copies.set(key, { x, y, z, bricks: bricks.slice(), packed: packed.slice() });
  }
  return copies;
}

/**
 * What must be written to turn the edits that a file holds into others. Until that is acknowledged the file may hold
 * either state of those blocks, so `saved` is left with only their places.
 */
export function changedEdits(saved: Blocks, edits: Blocks): Update["blocks"] {
  const changed: (SavedBlock | BlockCoord)[] = [];
  for (const [key, { x, y, z }] of saved) if (!edits.has(key)) changed.push({ x, y, z });
  for (const [key, edit] of edits) if (!isSameEdit(saved.get(key), edit)) changed.push(edit);
  for (const { x, y, z } of changed) saved.set(keyOf({ x, y, z }), { x, y, z });
  return changed;
}

function isSameEdit(a: Partial<SavedBlock> = {}, b: Partial<SavedBlock>): boolean {
  return sameWords(a.bricks, b.bricks) && sameWords(a.packed, b.packed);
}

function sameWords(a: Uint32Array | undefined, b: Uint32Array | undefined): boolean {
  return a !== undefined && b !== undefined && sameContents(a, b);
}
