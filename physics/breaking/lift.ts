// Moves voxels between scenes. Each is written to one side as it is taken from the other, so none is lost or doubled.
import { BRICK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import {
  AIR,
  boxIntersection,
  brickWidth,
  MAX_BRICK_WORDS,
  Volume,
  VoxelScene,
  type WorldWriter,
} from "@coppice/voxel";
import { HeldErrors, indexIn16, indexIn8, isUniform, MIXED, scaled } from "@coppice/voxel/internal";
import { forEachBrick, kindsOf, maskOf } from "../kinds.ts";
import { type BrickPart, EMPTY, FULL, holds, SCRATCH, without } from "../masks.ts";
import type { Work } from "../work.ts";
import type { Load } from "./load.ts";
import type { Pace } from "./pace.ts";

/** About so many bricks are moved in one write, if the move is spread over frames. */
const BRICKS_PER_WRITE = 64;
const packed = new Int32Array(MAX_BRICK_WORDS);
const left = new Uint16Array(VOXELS_PER_BRICK);
const lifted = new Uint16Array(VOXELS_PER_BRICK);

/** An empty volume for a load, which lies as the volume that it comes from does. */
export function volumeFor(
  { range }: Load,
  { scene: { world, palette }, cellVoxels, position, rotation }: Volume,
): Volume {
  const bounds = boxIntersection(scaled(range!, BRICK_VOXELS), world.bounds)!;
  return new Volume(new VoxelScene({ bounds, palette, voxelSize: world.voxelSize }), {
    cellVoxels,
    position,
    rotation,
  });
}

/**
 * Takes loads out of a scene. They come out as they were when this was made: whatever anyone else writes in their place
 * from then on stays in the scene, as it would if they had gone at once.
 */
export class Lift {
  readonly stop: () => void;
  readonly #scene: VoxelScene;
  readonly #loads: readonly Load[];
  /** The bricks that others have written to, as they were before. */
  readonly #originals = new Map<string, Uint16Array>();
  #writing = false;

  constructor(scene: VoxelScene, loads: readonly Load[]) {
    this.#scene = scene;
    this.#loads = loads;
    this.stop = scene.beforeWrite({
      brick: (x, y, z) => this.#remember(x, y, z),
      block: (x, y, z) => {
        for (let i = 0; i < BRICKS_PER_BLOCK; i++) this.#remember(x << 3 | i & 7, y << 3 | i >> 3 & 7, z << 3 | i >> 6);
      },
    });
  }

  /** Moves each load into its scene. A listener that throws must not leave that half done, so its error waits. */
  *into(scenes: readonly VoxelScene[], pace?: Pace): Work {
    const batches = this.#batches(scenes), errors = new HeldErrors();
    const attempt = (scene: VoxelScene, write: (writer: WorldWriter) => void) =>
      errors.attempt(() => scene.write(write));
    for (let batch = batches.next(); !batch.done; yield) {
      this.#writing = true;
      attempt(this.#scene, (from) => {
        do {
          const [scene, claims] = batch.value!;
          attempt(scene, (to) => {
            to.reportAtLeast(to.clip);
            for (const claim of claims) this.#move(claim, from, to);
          });
          batch = batches.next();
        } while (!batch.done && pace?.hurried !== false);
        this.#writing = false;
      });
    }
    errors.release();
  }

  /** The claims go a block at a time, as that is how a renderer uploads them. */
  *#batches(scenes: readonly VoxelScene[]): Generator<[VoxelScene, BrickPart[]], undefined> {
    for (const [i, load] of this.#loads.entries()) {
      let claims: BrickPart[] = [];
      for (const block of load.blocks.values()) {
        for (let brick = 0; brick < BRICKS_PER_BLOCK; brick++) {
          if (block[brick] === 0 || claims.push(load.claims.at(block[brick]! - 1)) < BRICKS_PER_WRITE) continue;
          yield [scenes[i]!, claims];
          claims = [];
        }
      }
      yield [scenes[i]!, claims];
    }
  }

  #remember(x: number, y: number, z: number): void {
    if (this.#writing || this.#loads.every((load) => load.maskAt(x, y, z) === EMPTY)) return;
    const key = `${x},${y},${z}`;
    if (!this.#originals.has(key)) {
      this.#originals.set(key, this.#scene.world.readBrick(x, y, z, new Uint16Array(VOXELS_PER_BRICK)));
    }
  }

  #move({ x, y, z, mask }: BrickPart, from: WorldWriter, to: WorldWriter): void {
    const original = this.#originals.size > 0 ? this.#originals.get(`${x},${y},${z}`) : undefined;
    const chunk = from.world.chunk(x >> 7, y >> 7, z >> 7);
    if (chunk && !original) {
      const entry = chunk.entryOfBrick(chunk.entryOfBlock(indexIn16(x >> 3, y >> 3, z >> 3)), indexIn8(x, y, z));
      const { filled } = kindsOf(this.#scene.palette);
      if (mask === FULL || without(maskOf(chunk, entry, filled, SCRATCH), mask) === EMPTY) {
        if (isUniform(entry)) to.fillBrick(x, y, z, entry);
        else chunk.packBrick(entry, packed, 0), to.unpackBrick(x, y, z, brickWidth(entry), packed, 0);
        return from.fillBrick(x, y, z, AIR);
      }
    }
    this.#scene.world.readBrick(x, y, z, left);
    for (let i = 0; i < VOXELS_PER_BRICK; i++) {
      lifted[i] = holds(mask, i) ? (original ?? left)[i]! : AIR;
      if (left[i] === lifted[i]) left[i] = AIR;
    }
    to.writeBrick(x, y, z, lifted);
    from.writeBrick(x, y, z, left);
  }
}

/** Moves every voxel of `piece` to the same place in `scene`. */
export function lower(piece: VoxelScene, scene: VoxelScene): void {
  scene.write((writer) =>
    forEachBrick(piece.world, piece.world.bounds, kindsOf(piece.palette).filled, (x, y, z, chunk, entry) => {
      if (isUniform(entry)) return writer.fillBrick(x, y, z, entry);
      const there = scene.world.brickId(x, y, z, left);
      if (there === AIR) {
        chunk.packBrick(entry, packed, 0);
        return writer.unpackBrick(x, y, z, brickWidth(entry), packed, 0);
      }
      if (there !== MIXED) left.fill(there);
      chunk.expandBrick(entry, lifted);
      for (let i = 0; i < VOXELS_PER_BRICK; i++) left[i] = lifted[i] || left[i]!;
      writer.writeBrick(x, y, z, left);
    })
  );
  piece.clear();
}
