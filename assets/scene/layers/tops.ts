// A tile as the sky sees it.
import { BLOCK_VOXELS, BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { AIR, MaterialFlag } from "@coppice/voxel";
import { indexIn8, smoothstep } from "@coppice/voxel/internal";
import type { Tile } from "@coppice/voxel/streaming";
import { COLUMNS, forEachPatch, forEachSquare, isFirm, readBrick } from "./canvas.ts";

/** What a dusting does to a column depends on those up to this many cells away. */
export const DUSTING_REACH = 8;
/** The top of a column that has nothing under the sky. */
export const NO_TOP = -(2 ** 29);
const cells = new Uint16Array(VOXELS_PER_BRICK);

/** The tops of a tile's columns, row by row. */
export class Tops {
  /** The highest firm cell, unless water lies over that. */
  readonly firm: Int32Array;
  /** The highest leaves over that, or `NO_TOP`. */
  readonly leaves: Int32Array;
  readonly across: number;
  readonly x: number;
  readonly z: number;

  /** The tile must be made of whole patches. */
  constructor({ box, writer, flags }: Tile) {
    [this.x, , this.z] = box.min;
    this.across = box.max[0] - this.x;
    this.firm = new Int32Array(this.across * (box.max[2] - this.z)).fill(NO_TOP);
    this.leaves = this.firm.slice();
    forEachSquare(box, BLOCK_VOXELS, (x, z) => {
      const blocks: number[] = [];
      writer.world.forEachBlock({ min: [x, box.min[1], z], max: [x + 1, box.max[1], z + 1] }, (_, y) => blocks.push(y));
      blocks.sort((a, b) => b - a);
      forEachPatch(box, x, z, (x, z) => {
        const done = new Uint8Array(COLUMNS);
        for (let i = 0, left = COLUMNS; i < 8 * blocks.length && left > 0; i++) {
          const bottom = blocks[i >> 3]! * BLOCK_VOXELS + (7 - (i & 7)) * BRICK_VOXELS;
          if (writer.world.brickId(x >> 3, bottom >> 3, z >> 3) === AIR) continue;
          readBrick(writer, x >> 3, bottom >> 3, z >> 3, cells);
          for (let column = 0; column < COLUMNS; column++) {
            for (let y = 7; y >= 0 && !done[column]; y--) {
              const id = cells[indexIn8(column, y, column >> 3)]!;
              if (id === AIR) continue;
              const at = this.index(x + (column & 7), z + (column >> 3));
              if (flags[id]! & MaterialFlag.foliage) this.leaves[at] = Math.max(this.leaves[at]!, bottom + y);
              else done[column] = 1, left--;
              if (isFirm(flags, id)) this.firm[at] = bottom + y;
            }
          }
        }
      });
    });
  }

  index(x: number, z: number): number {
    return x - this.x + this.across * (z - this.z);
  }
}

/** By column: the sheltered surface that open ground runs on into, or `NO_TOP`, and how much of a coat blows in there. */
export interface Drifts {
  readonly tops: Int32Array;
  readonly shares: Float32Array;
}

/** Follows open ground in under whatever shelters it, a column at a time. */
export function driftsOf({ writer: { world }, flags }: Tile, { firm, across, x, z }: Tops): Drifts {
  const tops = new Int32Array(firm.length).fill(NO_TOP), shares = new Float32Array(firm.length);
  const rows = firm.length / across, sides = [1, -1, across, -across];
  const isInner = (at: number) =>
    at % across > 0 && at % across < across - 1 && at > across && at < (rows - 1) * across;
  let front: number[] = [];
  const blow = (from: number, level: number, share: number, reached: number[]) => {
    for (const side of sides) {
      const at = from + side;
      if (firm[at]! < level + 4 || shares[at]! > share) continue;
      const i = x + at % across, k = z + Math.floor(at / across);
      for (let y = level + 1; y >= level - 1; y--) {
        if (!isFirm(flags, world.get(i, y, k)) || world.get(i, y + 1, k) !== AIR) continue;
        if (shares[at] === 0) reached.push(at);
        tops[at] = Math.max(tops[at]!, y);
        shares[at] = share;
      }
    }
  };
  for (let at = 0; at < firm.length; at++) if (firm[at] !== NO_TOP && isInner(at)) blow(at, firm[at]!, 1, front);
  for (let step = 1; step < DUSTING_REACH - 1; step++) {
    const reached: number[] = [], share = Math.fround(1 - smoothstep(1, DUSTING_REACH, step + 1));
    for (const at of front) if (isInner(at)) blow(at, tops[at]!, share, reached);
    front = reached;
  }
  return { tops, shares };
}
