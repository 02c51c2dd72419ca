import { BLOCK_BRICKS, BLOCK_VOXELS, BRICK_VOXELS, BRICKS_PER_BLOCK, VOXELS_PER_BRICK } from "@coppice/units";
import { MASK_WORDS, MaskedBrick } from "../_masked_brick.ts";
import { indexIn8, MIXED } from "../brick.ts";
import type { WorldWriter } from "../writer.ts";
import { fillCube, meets, NOTHING, VARIED } from "./_layer.ts";
import type { RankedLayer } from "./_prepare.ts";
import { kindOf, settle } from "./_rules.ts";

/** Stands for a brick whose marks are kept cell by cell. */
const PER_CELL = -1;

/** The marks that a stamp leaves in one block, brick by brick, before they meet the world. */
export class BlockMarks {
  readonly #bricks = new Int32Array(BRICKS_PER_BLOCK);
  /** Where each such brick's marks start. They are handed out in order, to keep the memory in use small. */
  readonly #starts = new Int32Array(BRICKS_PER_BLOCK);
  readonly #cells = new Int32Array(BRICKS_PER_BLOCK * VOXELS_PER_BRICK);
  readonly #voxels = new Uint16Array(VOXELS_PER_BRICK);
  readonly #mask = new Int32Array(MASK_WORDS);
  readonly #masked = new MaskedBrick();
  #used = 0;

  /** Starts a block with one mark everywhere. */
  reset(mark: number): void {
    this.#bricks.fill(mark);
    this.#starts.fill(-1);
    this.#used = 0;
  }

  /** Marks a layer's cells in the block whose lowest cell is given. */
  paint(ranked: RankedLayer, x: number, y: number, z: number): void {
    this.#paintOctants(ranked, x, y, z, BLOCK_VOXELS / 2);
  }

  /** Writes the marks that the world's voxels allow into the block at these block coordinates. */
  commit(writer: WorldWriter, blockX: number, blockY: number, blockZ: number, flags: Uint8Array): void {
    const voxels = this.#voxels;
    for (let brick = 0; brick < BRICKS_PER_BLOCK; brick++) {
      const mark = this.#bricks[brick]!;
      if (mark === 0) continue;
      const x = blockX * BLOCK_BRICKS + (brick & 7), y = blockY * BLOCK_BRICKS + (brick >> 3 & 7);
      const z = blockZ * BLOCK_BRICKS + (brick >> 6), old = writer.world.brickId(x, y, z, voxels);
      if (old !== MIXED && mark !== PER_CELL) writer.fillBrick(x, y, z, settle(mark, old, kindOf(old, flags)));
      else if (old !== MIXED && this.#maskSoleMark(this.#starts[brick]!, old, flags)) {
        this.#masked.flush(writer, x, y, z);
      } else if (this.#settleCells(this.#cellsOf(brick), old, flags)) writer.writeBrick(x, y, z, voxels);
    }
  }

  /** Most bricks get one mark over one voxel, and can be packed from a mask. Returns whether this is one of them. */
  #maskSoleMark(start: number, old: number, flags: Uint8Array): boolean {
    const cells = this.#cells, mask = this.#mask;
    let any = 0, every = ~0;
    for (let word = 0, at = start; word < mask.length; word++) {
      let bits = 0;
      for (let bit = 0; bit < 32; bit++) {
        const mark = cells[at++]!, marked = -mark >> 31;
        bits |= marked & 1 << bit;
        any |= mark;
        every &= mark | ~marked;
      }
      if (any !== every && any !== 0) return false;
      mask[word] = bits;
    }
    this.#masked.add(settle(any, old, kindOf(old, flags)), mask);
    return true;
  }

  /** Settles a brick's marks into the scratch voxels, and returns whether any took. */
  #settleCells(start: number, old: number, flags: Uint8Array): boolean {
    const cells = this.#cells, voxels = this.#voxels;
    let taken = 0;
    if (old !== MIXED) {
      const kind = kindOf(old, flags);
      for (let i = 0; i < VOXELS_PER_BRICK; i++) {
        taken |= cells[start + i]! & kind;
        voxels[i] = settle(cells[start + i]!, old, kind);
      }
      return taken !== 0;
    }
    for (let i = 0; i < VOXELS_PER_BRICK; i++) {
      const mark = cells[start + i]!;
      if (mark === 0) continue;
      const kind = kindOf(voxels[i]!, flags);
      taken |= mark & kind;
      voxels[i] = settle(mark, voxels[i]!, kind);
    }
    return taken !== 0;
  }

  #paintOctants(ranked: RankedLayer, x0: number, y0: number, z0: number, size: number): void {
    const { layer, tag, box } = ranked;
    for (let octant = 0; octant < 8; octant++) {
      const x = x0 + (octant & 1) * size, y = y0 + (octant >> 1 & 1) * size, z = z0 + (octant >> 2) * size;
      if (!meets(box, x, y, z, size)) continue;
      const id = layer.classify(x, y, z, size), brick = indexIn8(x >> 3, y >> 3, z >> 3);
      if (id === NOTHING) continue;
      if (id !== VARIED) fillCube(this.#bricks, brick, size / BRICK_VOXELS, id | tag);
      else if (size > BRICK_VOXELS) this.#paintOctants(ranked, x, y, z, size >> 1);
      else layer.paintBrick(x, y, z, this.#cells, this.#cellsOf(brick), tag);
    }
  }

  /** Where a brick's marks start, once it is kept cell by cell. */
  #cellsOf(brick: number): number {
    if (this.#starts[brick]! < 0) this.#starts[brick] = VOXELS_PER_BRICK * this.#used++;
    const start = this.#starts[brick]!, mark = this.#bricks[brick]!;
    if (mark !== PER_CELL) this.#cells.fill(mark, start, start + VOXELS_PER_BRICK);
    this.#bricks[brick] = PER_CELL;
    return start;
  }
}
