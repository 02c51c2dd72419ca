import { BLOCK_BRICKS, BLOCK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import {
  add,
  type Box,
  type ChangedBlock,
  scale,
  type Vec3,
  type VoxelChange,
  VoxelScene,
  type VoxelWorld,
} from "@coppice/voxel";
import { cubeAt, MIXED, placeIn8, scaled } from "@coppice/voxel/internal";
import type { EditedBlock } from "@coppice/voxel/streaming";
import { encodePatch, type Patch } from "../patch.ts";
import { Versions } from "./versions.ts";

/** A block that clients cannot generate for themselves. */
export interface Entry {
  readonly ledger: Ledger;
  readonly block: Vec3;
  readonly versions: Versions;
  /** Its patches since the last change. Clients that are equally behind share one. */
  readonly patches: Map<number, Patch | undefined>;
}

const before = new Uint16Array(VOXELS_PER_BRICK), now = new Uint16Array(VOXELS_PER_BRICK);
const marked = new Uint16Array(VOXELS_PER_BRICK);

/** Visits the bricks that a block's mask names, by their index and their place in the world. */
function forEachBrick({ x, y, z, bricks }: ChangedBlock, visit: (index: number, brick: Vec3) => void): void {
  const corner = scale([x, y, z], BLOCK_BRICKS);
  for (let i = 0; i < BRICKS_PER_BLOCK; i++) if (bricks[i >> 5]! & 1 << i) visit(i, add(corner, placeIn8(i)));
}

/** Puts in `marked` the cells of `now` that differ from what they were, or that it has already. */
function mark(was: Uint16Array | number): void {
  const old = typeof was === "number" ? before.fill(was) : was;
  for (let i = 0; i < marked.length; i++) {
    if (marked[i] !== 0 || now[i] !== old[i] || was === MIXED) marked[i] = now[i]! + 1;
  }
}

/** Follows a scene's changes, so that a client can be brought up to date from any version. As it is, it suits a loose piece. */
export class Ledger {
  /** The piece's number, or 0 for the world. */
  readonly id: number;
  /** Every block that has changed. */
  readonly entries: Map<string, Entry> = new Map();
  protected readonly scene: VoxelScene;
  readonly #onChange: (entry: Entry) => void;
  readonly #stopListening: () => void;

  /** `onChange` is told of each block that changes from now on. */
  constructor(id: number, scene: VoxelScene, onChange: (entry: Entry) => void) {
    this.id = id;
    this.scene = scene;
    this.#onChange = onChange;
    // Ahead of other listeners, which may write in their turn.
    this.#stopListening = scene.onChangeFirst((change) => this.note(change));
  }

  /** Counts all that the scene holds as changed. */
  includeAll(): void {
    const { world } = this.scene, bricks = new Uint32Array(BRICKS_PER_BLOCK / 32).fill(~0);
    world.forEachBlock(world.bounds, (x, y, z) => this.record({ x, y, z, bricks }));
  }

  /** What has changed in a block since a version. */
  patch({ block, versions, patches }: Entry, since: number, rough: boolean): Patch | undefined {
    const key = 2 * since + Number(rough), corner = scale(block, BLOCK_BRICKS);
    if (!patches.has(key)) {
      const read = (brick: number, cells: Uint16Array) => this.read(add(corner, placeIn8(brick)), cells);
      patches.set(key, encodePatch(versions.since(since), read, rough));
    }
    return patches.get(key);
  }

  /** Stops following the scene. */
  close(): void {
    this.#stopListening();
  }

  /** Fills in a brick's cells, as a patch has them. */
  protected read(brick: Vec3, cells: Uint16Array): void {
    this.scene.world.readBrick(...brick, cells);
    for (let i = 0; i < VOXELS_PER_BRICK; i++) cells[i]!++;
  }

  protected note({ blocks }: VoxelChange): void {
    for (const block of blocks) this.record(block);
  }

  protected record({ x, y, z, bricks }: ChangedBlock): void {
    const key = `${x},${y},${z}`;
    const entry = this.entries.get(key) ??
      { ledger: this, block: [x, y, z], versions: new Versions(), patches: new Map() };
    this.entries.set(key, entry);
    entry.versions.add(bricks);
    entry.patches.clear();
    this.#onChange(entry);
  }
}

/** The ledger of a world that clients generate too. It keeps a copy of the edited voxels alone, which outlives their tiles. */
export class WorldLedger extends Ledger {
  /** Holds cells as a patch has them. */
  readonly #edited: VoxelScene;
  /** The bricks that the write under way has reached, as they were. */
  readonly #replaced = new Map<string, Uint16Array | number>();
  readonly #stopObserving: () => void;

  /** Starts with the edits of a save, whose bricks count as edited throughout. */
  constructor(scene: VoxelScene, saved: readonly EditedBlock[], onChange: (entry: Entry) => void) {
    super(0, scene, onChange);
    const { bounds, voxelSize } = scene.world;
    this.#edited = new VoxelScene({ bounds, voxelSize });
    for (const block of saved) {
      const alone = new VoxelScene({ bounds, voxelSize, palette: scene.palette });
      alone.putBlocks(block.packed);
      this.#copy([block], alone.world);
    }
    this.#stopObserving = scene.beforeWrite({
      block: () => {},
      brick: (x, y, z) => {
        const key = `${x},${y},${z}`;
        if (this.#replaced.has(key)) return;
        const id = scene.world.brickId(x, y, z, before);
        this.#replaced.set(key, id === MIXED ? before.slice() : id);
      },
    });
  }

  /** A block in metres. */
  boxOf({ block }: Entry): Box {
    return scaled(cubeAt(block, 1), BLOCK_VOXELS * this.scene.world.voxelSize);
  }

  /** How far a point is from a block, in metres. */
  distanceTo({ block }: Entry, point: Vec3): number {
    const size = BLOCK_VOXELS * this.scene.world.voxelSize;
    const gap = (axis: 0 | 1 | 2): number => Math.max(Math.abs((block[axis] + 0.5) * size - point[axis]) - size / 2, 0);
    // A ring is a column of the world's whole height.
    return Math.sqrt(gap(0) ** 2 + gap(2) ** 2);
  }

  override close(): void {
    super.close();
    this.#stopObserving();
  }

  protected override read(brick: Vec3, cells: Uint16Array): void {
    this.#edited.world.readBrick(...brick, cells);
  }

  protected override note({ blocks, streamed }: VoxelChange): void {
    if (!streamed) this.#copy(blocks, this.scene.world);
    this.#replaced.clear();
  }

  #copy(blocks: readonly ChangedBlock[], from: VoxelWorld): void {
    this.#edited.write((writer) => {
      for (const block of blocks) {
        forEachBrick(block, (_, brick) => {
          const [x, y, z] = brick, was = this.#replaced.get(`${x},${y},${z}`) ?? MIXED, id = from.brickId(x, y, z, now);
          if (id !== MIXED && (typeof was === "number" ? was !== id : !was.includes(id))) {
            return writer.fillBrick(x, y, z, id + 1);
          }
          if (id !== MIXED) now.fill(id);
          this.#edited.world.readBrick(x, y, z, marked);
          mark(was);
          writer.writeBrick(x, y, z, marked);
        });
      }
    });
    for (const block of blocks) this.record(block);
  }
}
