import { isLeafPattern, Optics, reliefTypes } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import {
  add,
  AIR,
  FACE_NAMES,
  type Grass,
  length,
  PATTERN_NAMES,
  scale,
  subtract,
  type Vec3,
  type VoxelPalette,
  type VoxelScene,
} from "@coppice/voxel";
import {
  blockMayHaveFaces,
  createCluster,
  FaceTable,
  meshCluster,
  quadBox,
  QuadList,
  readBlockCluster,
  staleBlocks,
} from "@coppice/voxel/mesher";
import { makeShaderDataDefinitions } from "webgpu-utils";
import { opticsOf } from "../world/type_table.ts";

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
const HAS_SEAM = 1 << 24;
const NO_QUADS = new Int32Array(0);

/** Whether blades have more area than the ground they stand on, whose relief would then be drawn in vain. */
function hidesGround(grass: Grass | undefined): boolean {
  return grass !== undefined && grass.density * grass.width * (grass.height[0] + grass.height[1]) > 1;
}

/** Says which faces of a palette merge: those of one material and pattern, whatever their tint. */
export class ReliefLooks {
  /** For the mesher. A key is a place in `looks`. */
  readonly table: FaceTable = new FaceTable();
  /** By key: WGSL's `Quad.look`. */
  readonly looks: number[] = [0];
  readonly #palette: VoxelPalette;
  readonly #revision: number;
  readonly #keys = new Map<string, number>();
  #known = AIR + 1;

  /** Follows a palette for as long as its materials stay as they are. */
  constructor(palette: VoxelPalette) {
    this.#palette = palette;
    this.#revision = palette.materials.revision;
  }

  /** Takes in new voxel types. Returns false if this is another palette, or its materials have changed. */
  follow(palette: VoxelPalette): boolean {
    if (palette !== this.#palette || palette.materials.revision !== this.#revision) return false;
    for (; this.#known < palette.size; this.#known++) {
      const type = palette.get(this.#known), material = palette.material(this.#known);
      const solid = opticsOf(type, material) === Optics.OPTICS_SOLID, seam = material.seamStrength > 0;
      const keys = type.faces.map(({ pattern, amplitude, frequency }, face) => {
        const hidden = FACE_NAMES[face] === "py" && hidesGround(material.grass);
        const depth = pattern === "flat" || isLeafPattern(pattern) || hidden ? 0 : amplitude;
        const packed = PATTERN_NAMES.indexOf(pattern) | depth << 8 | frequency << 16 | (seam ? HAS_SEAM : 0);
        return solid && (seam || depth > 0) ? this.#keyOf(type.material, packed) : 0;
      });
      this.table.set(this.#known, { occludes: solid, keys });
    }
    return true;
  }

  #keyOf(material: number, packed: number): number {
    const name = `${material} ${packed}`;
    if (!this.#keys.has(name)) this.#keys.set(name, this.looks.push(packed) - 1);
    return this.#keys.get(name)!;
  }
}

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
  /** The camera's block and the reach when that list was made, or "" if it is out of date. */
  #listedFor = "";
  #changed = false;

  /** Starts following a scene. */
  constructor(scene: VoxelScene, looks: ReliefLooks) {
    this.#scene = scene;
    this.#looks = looks;
    this.#stopListening = scene.onChange((change) => {
      for (const block of staleBlocks(change)) if (this.blocks.delete(String(block))) this.#changed = true;
      this.#listedFor = "";
    });
  }

  /**
   * Meshes blocks within `reach` cells of the camera's cell, nearest first, until `performance.now()` passes the
   * deadline. With `seams`, the smallest quads are kept too. Returns whether `blocks` has changed since the last call.
   */
  update(eye: Vec3, { reach, seams, deadline }: { reach: number; seams: boolean; deadline: number }): boolean {
    const [x, y, z] = scale(eye, 1 / BLOCK_VOXELS), centre: Vec3 = [Math.floor(x), Math.floor(y), Math.floor(z)];
    const wanted = `${centre} ${reach}`;
    if (this.#listedFor !== wanted) this.#listBlocks(centre, reach / BLOCK_VOXELS + BLOCK_RADIUS);
    this.#listedFor = wanted;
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
      .filter(({ key, width, height }) => looks[key]! & HAS_SEAM || Math.min(width, height) >= narrowest);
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
