// Water is worked on a sheet at a time: the 8 x 8 voxels of one layer of a brick, with voxel (x, z) as bit x + 8 * z.
import { VOXELS_PER_BRICK } from "@coppice/units";
import {
  AIR,
  type Box,
  boxIntersection,
  MaterialFlag,
  type VoxelId,
  type VoxelScene,
  type WorldWriter,
} from "@coppice/voxel";
import { cubeAt, scaled } from "@coppice/voxel/internal";
import { type Kind, maskAt } from "../kinds.ts";
import { EMPTY, FULL, SCRATCH } from "../masks.ts";

/** Some voxels of a sheet. `x` and `z` count bricks, and `y` voxels. */
export interface Patch {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly bits: bigint;
}

/** What a voxel can be to water, apart from a barrier. */
export type Filling = "air" | "water";

const ALL = (1n << 64n) - 1n, WEST = 0x0101010101010101n, EAST = WEST << 7n, NORTH = 0xffn;

const withinSheet = (bits: bigint) => ((bits & ~EAST) << 1n | (bits & ~WEST) >> 1n | bits << 8n | bits >> 8n) & ALL;

/** The voxels of the four sheets round a patch that it touches. */
export function beyond({ x, y, z, bits }: Patch): Patch[] {
  return [
    { x: x - 1, y, z, bits: (bits & WEST) << 7n },
    { x: x + 1, y, z, bits: (bits & EAST) >> 7n },
    { x, y, z: z - 1, bits: (bits & NORTH) << 56n },
    { x, y, z: z + 1, bits: bits >> 56n },
  ].filter((patch) => patch.bits !== 0n);
}

/** The voxels that are level with a patch's and touch them. */
export function beside(patch: Patch): Patch[] {
  return [{ ...patch, bits: withinSheet(patch.bits) }, ...beyond(patch)];
}

/** The voxels of `open` that are joined to some of its own. */
export function joined(bits: bigint, open: bigint): bigint {
  if (open === ALL) return ALL;
  for (let before = 0n; bits !== before;) bits |= withinSheet(before = bits) & open;
  return bits;
}

/** A set of voxels. */
export class Patches {
  readonly #patches = new Map<string, Patch>();

  bitsAt({ x, y, z }: Patch): bigint {
    return this.#patches.get(`${x},${y},${z}`)?.bits ?? 0n;
  }

  add(patch: Patch): void {
    if (patch.bits) {
      this.#patches.set(`${patch.x},${patch.y},${patch.z}`, { ...patch, bits: patch.bits | this.bitsAt(patch) });
    }
  }

  [Symbol.iterator](): Iterator<Patch> {
    return this.#patches.values();
  }
}

interface Brick extends Record<Filling, bigint[]> {
  readonly at: readonly [number, number, number];
  readonly isOpen: boolean;
  /** Once it has been changed, the id for its new water. */
  id?: VoxelId;
}

const voxels = new Uint16Array(VOXELS_PER_BRICK), rows = new DataView(new ArrayBuffer(8));

/** A scene's air and water as they are read, with the changes that are planned for them. */
export class Sheets {
  /** Water that can flow. A waterfall stays as it is. */
  readonly water: Kind;
  readonly #air: Kind;
  readonly #scene: VoxelScene;
  readonly #reach: Box;
  readonly #isReady: (box: Box) => boolean;
  readonly #bricks = new Map<string, Brick>();
  /** The brick last asked for, which is most often the next too. */
  #last: Brick | undefined;

  /** `reach` is in voxels. */
  constructor(scene: VoxelScene, reach: Box, isReady: (box: Box) => boolean = () => true) {
    const { palette } = this.#scene = scene, flags = palette.flags();
    const falls = (id: VoxelId) => palette.get(id).faces.some(({ current }) => current && current.velocity[1] < 0);
    this.water = flags.map((bits, id) => Number((bits & MaterialFlag.water) !== 0 && !falls(id)));
    this.#air = flags.map((_, id) => Number(id === AIR));
    this.#reach = reach;
    this.#isReady = isReady;
  }

  /** Whether a patch lies within reach, in ground that is there. */
  isOpen(patch: Patch): boolean {
    return this.#brickOf(patch).isOpen;
  }

  /** All of a filling in a patch's sheet. */
  all(filling: Filling, patch: Patch): bigint {
    return this.#brickOf(patch)[filling][patch.y & 7]!;
  }

  /** The part of a patch that has a filling. */
  only(filling: Filling, patch: Patch): Patch {
    return { x: patch.x, y: patch.y, z: patch.z, bits: patch.bits & this.all(filling, patch) };
  }

  /** The id of some water in a patch of it. */
  idOf(patch: Patch): VoxelId {
    const bit = patch.bits.toString(2).length - 1,
      id = this.#scene.get(8 * patch.x + (bit & 7), patch.y, 8 * patch.z + (bit >> 3));
    return this.water[id] ? id : this.#brickOf(patch).id ?? AIR;
  }

  /** Plans to fill a patch with water, or with air. */
  fill(patch: Patch, id: VoxelId): void {
    const brick = this.#brickOf(patch), [from, to] = id === AIR ? [brick.water, brick.air] : [brick.air, brick.water];
    from[patch.y & 7]! &= ~patch.bits;
    to[patch.y & 7]! |= patch.bits;
    brick.id = id || (brick.id ?? AIR);
  }

  /** The writes that carry out the plan, a brick each. Whatever has been built meanwhile stays. */
  writes(): ((writer: WorldWriter) => void)[] {
    return [...this.#bricks.values()].filter(({ id }) => id !== undefined).map(({ at, air, water, id }) => (writer) => {
      writer.world.readBrick(...at, voxels);
      for (let row = 0; row < 64; row++) {
        const shift = BigInt(row & 56),
          wet = Number(water[row & 7]! >> shift & NORTH),
          dry = Number(air[row & 7]! >> shift & NORTH);
        for (let x = 0, i = 8 * row; x < 8; x++, i++) {
          if (voxels[i] === AIR && wet >> x & 1) voxels[i] = id!;
          else if (this.water[voxels[i]!] && dry >> x & 1) voxels[i] = AIR;
        }
      }
      writer.writeBrick(...at, voxels);
    });
  }

  #brickOf(patch: Patch): Brick {
    const at = this.#last?.at;
    if (at && at[0] === patch.x && at[1] === patch.y >> 3 && at[2] === patch.z) return this.#last!;
    return this.#last = this.#lookUp(patch);
  }

  #lookUp({ x, y, z }: Patch): Brick {
    const key = `${x},${y >> 3},${z}`, known = this.#bricks.get(key);
    if (known) return known;
    const { world } = this.#scene, at = [x, y >> 3, z] as const, box = scaled(cubeAt(at, 1), 8);
    const isOpen = !!boxIntersection(box, this.#reach) && !!boxIntersection(box, world.bounds) &&
      this.#isReady(scaled(box, world.voxelSize));
    const air = world.chunk(x >> 7, y >> 10, z >> 7) ? maskAt(world, ...at, this.#air, SCRATCH) : FULL;
    const brick = { at, isOpen, air: sheetsOf(air), water: sheetsOf(maskAt(world, ...at, this.water, SCRATCH)) };
    return this.#bricks.set(key, brick).get(key)!;
  }
}

function sheetsOf(mask: readonly number[]): bigint[] {
  const sheets = Array<bigint>(8).fill(mask === FULL ? ALL : 0n);
  for (let y = 0; y < 8 && mask !== EMPTY && mask !== FULL; y++) {
    for (let z = 0; z < 8; z++) rows.setUint8(z, mask[2 * z + (y >> 2)]! >>> 8 * (y & 3));
    sheets[y] = rows.getBigUint64(0, true);
  }
  return sheets;
}
