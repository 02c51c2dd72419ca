import { ReliefLayout, reliefTypes } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import { add, length, scale, subtract, type Vec3, type VoxelScene } from "@coppice/voxel";
import { perAxis, sameNumbers } from "@coppice/voxel/internal";
import {
  blockMayHaveFaces,
  createCluster,
  meshCluster,
  quadBox,
  QuadList,
  readBlockCluster,
  staleBlocks,
} from "@coppice/voxel/mesher";
import { makeShaderDataDefinitions } from "webgpu-utils";
import type { ReliefLooks } from "./relief_looks.ts";

const QUAD = makeShaderDataDefinitions(reliefTypes).structs.Quad!;
const wordOf = (field: string): number => QUAD.fields[field]!.offset / 4;
const CORNER = wordOf("corner"), WIDTH = wordOf("width"), HEIGHT = wordOf("height");
const FACE = wordOf("face"), LOOK = wordOf("look");

/** The words of WGSL's `Quad`. */
export const QUAD_WORDS: number = QUAD.size / 4;
/** Which of them is the volume's index, which is left for the caller to fill in. */
export const QUAD_VOLUME: number = wordOf("volume");

/** A quad narrower than this, in metres, or than that many voxels, shows too little relief for its triangles. */
const NARROWEST_METRES = 0.06, NARROWEST_VOXELS = 4;
/** From a block's centre to its furthest corner, in blocks. */
const BLOCK_RADIUS = Math.sqrt(3) / 2;
const { LOOK_SEAM } = ReliefLayout;
const NO_QUADS = new Int32Array(0);

/** The merged quads of one scene's blocks near the camera. Each block is meshed once, and again after an edit. */
export class NearQuads {
  static readonly #cluster = createCluster();
  static readonly #list = new QuadList();
  /** The quads of each meshed block. */
  readonly blocks: Map<string, Int32Array> = new Map();
  readonly #scene: VoxelScene;
  readonly #looks: ReliefLooks;
  readonly #stopListening: () => void;
  /** Blocks still to be meshed, nearest last. */
  #waiting: Vec3[] = [];
  /** The camera's block and the reach when that list was made, unless it is out of date. */
  #listedFor: { readonly centre: Vec3; readonly reach: number } | undefined;
  #changed = false;

  /** Starts following a scene. */
  constructor(scene: VoxelScene, looks: ReliefLooks) {
    this.#scene = scene;
    this.#looks = looks;
    this.#stopListening = scene.onChange((change) => {
      for (const block of staleBlocks(change)) if (this.blocks.delete(String(block))) this.#changed = true;
      this.#listedFor = undefined;
    });
  }

  /**
   * Meshes blocks within `reach` cells of the camera's cell, nearest first, until `performance.now()` passes the
   * deadline. With `seams`, the smallest quads are kept too. Returns whether `blocks` has changed since the last call.
   */
  update(eye: Vec3, { reach, seams, deadline }: { reach: number; seams: boolean; deadline: number }): boolean {
    const centre = perAxis((axis) => Math.floor(eye[axis] / BLOCK_VOXELS));
    if (this.#listedFor?.reach !== reach || !sameNumbers(this.#listedFor.centre, centre)) {
      this.#listBlocks(centre, reach / BLOCK_VOXELS + BLOCK_RADIUS);
      this.#listedFor = { centre, reach };
    }
    while (this.#waiting.length > 0 && performance.now() < deadline) {
      const block = this.#waiting.pop()!, quads = this.#mesh(block, seams);
      this.blocks.set(String(block), quads);
      this.#changed ||= quads.length > 0;
    }
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  /** Stops following the scene. */
  release(): void {
    this.#stopListening();
  }

  #listBlocks(centre: Vec3, radius: number): void {
    const distance = (block: Vec3): number => length(subtract(block, centre));
    const span = scale([1, 1, 1], Math.ceil(radius) + 1), near = new Set<string>();
    const box = { min: scale(subtract(centre, span), BLOCK_VOXELS), max: scale(add(centre, span), BLOCK_VOXELS) };
    this.#waiting = [];
    this.#scene.world.forEachBlock(box, (...[x, y, z]) => {
      const block: Vec3 = [x, y, z];
      if (distance(block) > radius || !blockMayHaveFaces(this.#scene.world, block, this.#looks.table)) return;
      near.add(String(block));
      if (!this.blocks.has(String(block))) this.#waiting.push(block);
    });
    this.#waiting.sort((a, b) => distance(b) - distance(a));
    for (const key of this.blocks.keys()) if (!near.has(key)) this.#changed = this.blocks.delete(key);
  }

  #mesh(block: Vec3, seams: boolean): Int32Array {
    const { world } = this.#scene, { table, looks } = this.#looks;
    const narrowest = Math.min(NARROWEST_VOXELS, Math.ceil(NARROWEST_METRES / world.voxelSize));
    const cluster = readBlockCluster(world, block, NearQuads.#cluster);
    const quads = [...meshCluster(cluster, table, NearQuads.#list, { minWidth: seams ? 1 : narrowest })]
      .filter(({ key, width, height }) => looks[key]! & LOOK_SEAM || Math.min(width, height) >= narrowest);
    if (quads.length === 0) return NO_QUADS;
    const words = new Int32Array(quads.length * QUAD_WORDS);
    quads.forEach((quad, i) => {
      const at = i * QUAD_WORDS;
      words.set(add(cluster.origin, quadBox(quad).min), at + CORNER);
      words[at + WIDTH] = quad.width;
      words[at + HEIGHT] = quad.height;
      words[at + FACE] = quad.face;
      words[at + LOOK] = looks[quad.key]!;
    });
    return words;
  }
}
