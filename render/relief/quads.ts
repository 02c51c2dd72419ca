import { FINE_VOXEL_METRES, ReliefLayout, reliefTypes } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import { add, type Box, boxIntersection, type Vec3, type VoxelScene } from "@coppice/voxel";
import { cubeAt, grown, perAxis, sameNumbers, scaled } from "@coppice/voxel/internal";
import {
  blockMayHaveFaces,
  type Cluster,
  createCluster,
  meshCluster,
  quadBox,
  QuadList,
  readBrickCluster,
  staleBlocks,
} from "@coppice/voxel/mesher";
import { makeShaderDataDefinitions } from "webgpu-utils";
import { drapeSquares } from "./drape.ts";
import { openEdges } from "./edges.ts";
import { exposedBricks } from "./exposed.ts";
import type { ReliefLooks } from "./looks.ts";

const QUAD = makeShaderDataDefinitions(reliefTypes).structs.Quad!;
const wordOf = (field: string): number => QUAD.fields[field]!.offset / 4;
const CORNER = wordOf("corner"), WIDTH = wordOf("width"), HEIGHT = wordOf("height");
const FACE = wordOf("face"), LOOK = wordOf("look"), OPEN = wordOf("open");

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

/** Keys wrap round after this many blocks, which is far more than are ever near the camera. */
const KEY_BITS = 10, KEY_MASK = (1 << KEY_BITS) - 1;

function keyOf(x: number, y: number, z: number): number {
  return x & KEY_MASK | (y & KEY_MASK) << KEY_BITS | (z & KEY_MASK) << 2 * KEY_BITS;
}

/** The squared distance in blocks between two keys, the short way round. */
function squaredDistance(a: number, b: number): number {
  let sum = 0;
  for (let shift = 0; shift < 3 * KEY_BITS; shift += KEY_BITS) {
    const apart = (a >> shift) - (b >> shift) << 32 - KEY_BITS >> 32 - KEY_BITS;
    sum += apart * apart;
  }
  return sum;
}

/** How much meshing one update may do. */
export interface MeshingLimits {
  /** How many cells from the camera's cell blocks are meshed. */
  readonly reach: number;
  /** Whether the smallest quads are kept too. */
  readonly seams: boolean;
  /** No block is begun once `performance.now()` has passed this. */
  readonly deadline: number;
  /** Those further off than so many cells have a deadline of their own. */
  readonly far: number;
  readonly farDeadline: number;
}

/** The merged quads and the drape of one scene's blocks near the camera. Each block is meshed once, and again after an edit. */
export class NearQuads {
  static readonly #cells = createCluster().cells;
  static readonly #list = new QuadList();
  /** The quads of each meshed block that has some. */
  readonly blocks: Map<number, Int32Array> = new Map();
  /** The squares of the drape in each meshed block that has some. */
  readonly #drapes = new Map<number, Int32Array>();
  /** The keys of all the meshed blocks. */
  readonly #meshed = new Set<number>();
  readonly #scene: VoxelScene;
  readonly #looks: ReliefLooks;
  readonly #stopListening: () => void;
  /** Blocks still to be meshed, nearest last. */
  #waiting: Vec3[] = [];
  /** The camera's block and the reach when that list was made, unless it is out of date. */
  #listedFor: { readonly centre: Vec3; readonly reach: number } | undefined;
  /** The cells that those blocks and the meshed ones can depend on. */
  #surroundings: Box | undefined;
  /** The key of the camera's block at the last update. */
  #centre: number | undefined;
  #changed = false;

  /** Starts following a scene. */
  constructor(scene: VoxelScene, looks: ReliefLooks) {
    this.#scene = scene;
    this.#looks = looks;
    this.#stopListening = scene.onChange((change) => {
      if (!this.#surroundings || !boxIntersection(change.box, this.#surroundings)) return;
      for (const block of staleBlocks(change)) this.#forget(keyOf(...block));
      this.#listedFor = undefined;
    });
  }

  /** Whether nothing is left to mesh for the place and the reach of the last update. */
  get settled(): boolean {
    return this.#listedFor !== undefined && this.#waiting.length === 0;
  }

  /** Meshes blocks round the camera's cell, nearest first. Returns whether `blocks` or the drape may have changed. */
  update(eye: Vec3, { reach, seams, deadline, far, farDeadline }: MeshingLimits): boolean {
    const centre = perAxis((axis) => Math.floor(eye[axis] / BLOCK_VOXELS)), centreKey = keyOf(...centre);
    const listed = this.#listedFor?.reach === reach && sameNumbers(this.#listedFor.centre, centre);
    if (!listed) this.#listedFor = undefined;
    if (!listed && performance.now() < deadline) {
      this.#listBlocks(centre, reach / BLOCK_VOXELS + BLOCK_RADIUS);
      this.#listedFor = { centre, reach };
    }
    this.#changed ||= centreKey !== this.#centre;
    this.#centre = centreKey;
    while (this.#waiting.length > 0) {
      const key = keyOf(...this.#waiting.at(-1)!);
      const isFar = squaredDistance(key, centreKey) > (far / BLOCK_VOXELS + BLOCK_RADIUS) ** 2;
      if (performance.now() >= (isFar ? farDeadline : deadline)) break;
      this.#meshBlock(this.#waiting.pop()!, key, seams);
    }
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  /** Calls `visit` with the squares of each block's drape that may lie within `reach` cells of the camera's block. */
  eachDrapeWithin(reach: number, visit: (squares: Int32Array) => void): void {
    const centre = this.#centre!, radius = reach / BLOCK_VOXELS + BLOCK_RADIUS;
    this.#drapes.forEach((squares, key) => squaredDistance(key, centre) <= radius * radius && visit(squares));
  }

  /** Stops following the scene. */
  release(): void {
    this.#stopListening();
  }

  #listBlocks(centre: Vec3, radius: number): void {
    const centreKey = keyOf(...centre), isNear = (key: number) => squaredDistance(key, centreKey) <= radius * radius;
    const near = scaled(grown(cubeAt(centre, 1), Math.floor(radius)), BLOCK_VOXELS), waiting: Vec3[] = [];
    const jumped = this.#surroundings && !boxIntersection(near, this.#surroundings);
    for (const key of this.#meshed) if (jumped || !isNear(key)) this.#forget(key);
    this.#surroundings = grown(near, 1);
    this.#scene.world.forEachBlock(near, (x, y, z) => {
      if (!this.#meshed.has(keyOf(x, y, z)) && isNear(keyOf(x, y, z))) waiting.push([x, y, z]);
    });
    const remoteness = (block: Vec3): number => squaredDistance(keyOf(block[0], block[1], block[2]), centreKey);
    this.#waiting = waiting.sort((a, b) => remoteness(b) - remoteness(a));
  }

  #forget(key: number): void {
    this.#meshed.delete(key);
    if (this.#drapes.delete(key)) this.#changed = true;
    if (this.blocks.delete(key)) this.#changed = true;
  }

  #meshBlock(block: Vec3, key: number, seams: boolean): void {
    const { world } = this.#scene, { table, bodies } = this.#looks;
    this.#meshed.add(key);
    const bricks = blockMayHaveFaces(world, block, table) && exposedBricks(world, block, bodies);
    if (!bricks) return;
    const cluster = readBrickCluster(world, bricks, NearQuads.#cells), quads = this.#quadsOf(cluster, seams);
    const squares = world.voxelSize <= FINE_VOXEL_METRES ? drapeSquares(cluster, bodies) : NO_QUADS;
    if (quads.length > 0) this.blocks.set(key, quads);
    if (squares.length > 0) this.#drapes.set(key, squares);
    this.#changed ||= quads.length + squares.length > 0;
  }

  #quadsOf(cluster: Cluster, seams: boolean): Int32Array {
    const { world } = this.#scene, { table, looks } = this.#looks;
    const narrowest = Math.min(NARROWEST_VOXELS, Math.ceil(NARROWEST_METRES / world.voxelSize));
    const quads = [...meshCluster(cluster, table, NearQuads.#list, { minWidth: seams ? 1 : narrowest })]
      .filter(({ key, width, height }) => looks[key]! & LOOK_SEAM || Math.min(width, height) >= narrowest);
    if (quads.length === 0) return NO_QUADS;
    const words = new Int32Array(quads.length * QUAD_WORDS), open = openEdges(cluster, quads, this.#looks);
    quads.forEach((quad, i) => {
      const at = i * QUAD_WORDS;
      words.set(add(cluster.origin, quadBox(quad).min), at + CORNER);
      words[at + WIDTH] = quad.width;
      words[at + HEIGHT] = quad.height;
      words[at + FACE] = quad.face;
      words[at + LOOK] = looks[quad.key]!;
      words.set(open.subarray(4 * i, 4 * i + 4), at + OPEN);
    });
    return words;
  }
}
