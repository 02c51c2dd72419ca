import { BRICK_VOXELS } from "@coppice/units";
import { distanceShape } from "../distance/expression.ts";
import { grown } from "../maths/axes.ts";
import { add, type Box, coarseBox, type Vec3 } from "../maths/geometry.ts";
import { patchNoise, patchShift, patchThreshold } from "../maths/patches.ts";
import { hashUnit } from "../maths/random.ts";
import type { SolidPrimitive, VoxelChoice } from "../shapes/primitive.ts";
import { grainVoxels, shapeExtent } from "../shapes/primitive_bounds.ts";
import { BURIED_CELLS, BURIED_ROLL, hasVariants, rollAt, variant } from "../shapes/variants.ts";
import { indexIn8 } from "../storage/brick.ts";
import { BoxField } from "./box_field.ts";
import { CapsuleField } from "./capsule_field.ts";
import { thinGrowth } from "./coarsen.ts";
import { CoarseDistanceField, DistanceField } from "./distance_field.ts";
import { EllipsoidField } from "./ellipsoid_field.ts";
import type { Field } from "./field.ts";
import { fillCube, type Layer, NOTHING, VARIED } from "./layer.ts";

/** A centre that lies exactly at the core's inset is not deeper than it, though fields round depths up. */
const INSET_TOLERANCE = 1e-6;
const DEFAULT_ALT_RATIO = 0.1;
const ALT_STREAM = 3;

/** The edge of the cube of points that `Field.tryDepths` takes. */
const BATCH_SIDE = 4;
const depths = new Float64Array(BATCH_SIDE ** 3);

/** A solid's field, and a box that holds every point inside it. */
function fieldOf(primitive: SolidPrimitive, cellVoxels: number): [Field, Box] {
  if (primitive.kind === "distance") {
    const shape = distanceShape(primitive.expression);
    if (cellVoxels === 1) return [new DistanceField(shape), shape.bounds];
    const growth = thinGrowth(primitive.expression, shape.bounds, cellVoxels);
    return [new CoarseDistanceField(shape, cellVoxels, growth), grown(shape.bounds, growth)];
  }
  const extent = shapeExtent(primitive);
  if (primitive.kind === "capsule") return [new CapsuleField(primitive), extent];
  if (primitive.kind === "box") return [new BoxField(primitive), extent];
  return [new EllipsoidField(primitive, primitive.seed ?? 0, grainVoxels(primitive)), extent];
}

/** A solid, sampled at the centres of a world's cells, or of its clump cells. */
export class SolidLayer implements Layer {
  readonly bounds: Box;
  readonly #field: Field;
  readonly #offset: Vec3;
  readonly #cellVoxels: number;
  /** Voxels between samples: the cell or the clump cell, whichever is larger. */
  readonly #step: number;
  readonly #clumped: boolean;
  readonly #seed: number;
  readonly #shell: VoxelChoice;
  readonly #core: VoxelChoice | undefined;
  readonly #top: VoxelChoice | undefined;
  readonly #alt: VoxelChoice | undefined;
  readonly #coreInset: number;
  /** A brick whose centre is deeper takes first variants and no `alt`. */
  readonly #buriedDepth: number;
  readonly #altShift: number;
  /** The width of a patch of `alt`, or 0 if each sample is decided by itself. */
  readonly #altSize: number;
  readonly #altThreshold: number;
  readonly #varies: boolean;
  // The draw for the brick or clump cell in hand.
  #roll = BURIED_ROLL;
  #buried = false;

  constructor(primitive: SolidPrimitive, offset: Vec3, cellVoxels: number) {
    const { seed = 0, shell, core, top, alt, coreInset = 1, altRatio = DEFAULT_ALT_RATIO, altSize = 1 } = primitive;
    const [field, { min, max }] = fieldOf(primitive, cellVoxels);
    this.#field = field;
    this.#offset = offset;
    this.#cellVoxels = cellVoxels;
    this.#step = Math.max(grainVoxels(primitive), cellVoxels);
    this.#clumped = primitive.grain === "clump";
    this.#seed = seed;
    this.#shell = altRatio >= 1 ? alt ?? shell : shell;
    this.#core = core;
    this.#top = top;
    this.#alt = altRatio > 0 && altRatio < 1 ? alt : undefined;
    this.#coreInset = core === undefined ? Infinity : coreInset + INSET_TOLERANCE;
    this.#buriedDepth = BURIED_CELLS * cellVoxels + (this.#clumped ? this.#step : 0);
    this.#altShift = patchShift(seed, ALT_STREAM);
    this.#altSize = altSize > this.#step ? altSize : 0;
    this.#altThreshold = this.#altSize > 0 ? patchThreshold(altRatio) : altRatio;
    this.#varies = this.#alt !== undefined || hasVariants(this.#shell) || hasVariants(core) || hasVariants(top);

    const pad = this.#step > cellVoxels ? this.#step / 2 : 0;
    this.bounds = coarseBox(grown({ min: add(min, offset), max: add(max, offset) }, pad), cellVoxels);
  }

  sample(x: number, y: number, z: number): number {
    const id = this.#cell(x, y, z);
    // The brick's draw costs a depth of its own, so it waits until the cell proves to be inside.
    if (id === NOTHING || this.#clumped || !this.#varies) return id;
    this.#drawBrick(x, y, z);
    return this.#cell(x, y, z);
  }

  classify(x: number, y: number, z: number, size: number): number {
    return this.#cube(x, y, z, size, false);
  }

  maskBrick(cellX: number, cellY: number, cellZ: number, mask: Int32Array, at: number): number {
    if (this.#clumped || this.#core !== undefined || this.#top !== undefined || this.#alt !== undefined) return VARIED;
    const offset = this.#offset, x = this.#place(cellX) - offset[0], y = this.#place(cellY) - offset[1];
    if (!this.#field.tryInside(x, y, this.#place(cellZ) - offset[2], this.#step, mask, at)) return VARIED;
    this.#drawBrick(cellX, cellY, cellZ);
    return variant(this.#shell, this.#roll);
  }

  paintBrick(x: number, y: number, z: number, out: Int32Array, at: number, tag: number): void {
    const half = BRICK_VOXELS / 2, cell = this.#cellVoxels, offset = this.#offset;
    this.#field.focus(
      (x + half) * cell - offset[0],
      (y + half) * cell - offset[1],
      (z + half) * cell - offset[2],
      half * cell + (this.#clumped ? 2 : Number(this.#top !== undefined)) * this.#step,
    );
    this.#drawBrick(x, y, z);
    this.#paintOctants(x, y, z, half, out, at, tag);
    this.#field.unfocus();
  }

  /** Paints the eight cubes, each `size` wide, of the cube whose lowest cell is given. */
  #paintOctants(x0: number, y0: number, z0: number, size: number, out: Int32Array, at: number, tag: number): void {
    for (let octant = 0; octant < 8; octant++) {
      const x = x0 + (octant & 1) * size, y = y0 + (octant >> 1 & 1) * size, z = z0 + (octant >> 2) * size;
      const id = size === 1 ? this.#cell(x, y, z) : this.#cube(x, y, z, size, true);
      if (id === NOTHING) continue;
      if (id !== VARIED) fillCube(out, at + indexIn8(x, y, z), size, id | tag);
      else if (size !== BATCH_SIDE || !this.#tryPaintBatch(x, y, z, out, at + indexIn8(x, y, z), tag)) {
        this.#paintOctants(x, y, z, size >> 1, out, at, tag);
      }
    }
  }

  /** Paints an eighth of a brick from one batch of depths, if the field gives them. */
  #tryPaintBatch(cellX: number, cellY: number, cellZ: number, out: Int32Array, corner: number, tag: number): boolean {
    const x = this.#place(cellX), y = this.#place(cellY), z = this.#place(cellZ), step = this.#step;
    const offset = this.#offset;
    if (this.#clumped || !this.#field.tryDepths(x - offset[0], y - offset[1], z - offset[2], step, depths)) {
      return false;
    }
    // Down to this depth there is only shell.
    const shellDepth = this.#top === undefined && this.#alt === undefined ? this.#coreInset : -1;
    const shell = variant(this.#shell, this.#roll);
    for (let n = 0; n < depths.length; n++) {
      const depth = depths[n]!, i = n & 3, j = n >> 2 & 3, k = n >> 4;
      if (depth < 0) continue;
      const id = depth <= shellDepth ? shell : this.#filling(x + i * step, y + j * step, z + k * step, depth);
      out[corner + (i | j << 3 | k << 6)] = id | tag;
    }
    return true;
  }

  /** The world position, along any axis, at which a cell is decided. */
  #place(cell: number): number {
    const centre = (cell + 0.5) * this.#cellVoxels, step = this.#step;
    return step === this.#cellVoxels ? centre : (Math.floor(centre / step) + 0.5) * step;
  }

  #depth(x: number, y: number, z: number): number {
    return this.#field.depth(x - this.#offset[0], y - this.#offset[1], z - this.#offset[2]);
  }

  #draw(x: number, y: number, z: number, depth: number): void {
    this.#buried = depth > this.#buriedDepth;
    this.#roll = this.#buried ? BURIED_ROLL : rollAt(this.#seed, x, y, z);
  }

  #drawBrick(x: number, y: number, z: number): void {
    if (this.#clumped || !this.#varies) return;
    const size = BRICK_VOXELS * this.#cellVoxels, i = x >> 3, j = y >> 3, k = z >> 3;
    this.#draw(i, j, k, this.#depth((i + 0.5) * size, (j + 0.5) * size, (k + 0.5) * size));
  }

  #cell(cellX: number, cellY: number, cellZ: number): number {
    const x = this.#place(cellX), y = this.#place(cellY), z = this.#place(cellZ), step = this.#step;
    const depth = this.#depth(x, y, z);
    if (depth < 0) return NOTHING;
    if (this.#clumped && this.#varies) {
      this.#draw(Math.floor(x / step), Math.floor(y / step), Math.floor(z / step), depth);
    }
    return this.#filling(x, y, z, depth);
  }

  /** The voxel at a point that is inside. */
  #filling(x: number, y: number, z: number, depth: number): number {
    if (this.#top !== undefined && this.#depth(x, y + this.#step, z) < 0) return variant(this.#top, this.#roll);
    if (depth > this.#coreInset && this.#confirmsCore(x, y, z)) return variant(this.#core!, this.#roll);
    const outer = this.#alt !== undefined && !this.#buried && this.#isAlt(x, y, z) ? this.#alt : this.#shell;
    return variant(outer, this.#roll);
  }

  #confirmsCore(x: number, y: number, z: number): boolean {
    return this.#field.confirmsDepth(x - this.#offset[0], y - this.#offset[1], z - this.#offset[2], this.#coreInset);
  }

  #isAlt(x: number, y: number, z: number): boolean {
    const size = this.#altSize;
    const value = size > 0
      ? patchNoise(this.#altShift, x / size, y / size, z / size)
      : hashUnit(this.#seed + ALT_STREAM, Math.floor(x), Math.floor(y), Math.floor(z));
    return value < this.#altThreshold;
  }

  /** As `classify`, for a cube of any size. `drawn` says that the draw in hand is that of the cube's brick. */
  #cube(cellX: number, cellY: number, cellZ: number, size: number, drawn: boolean): number {
    const x0 = this.#place(cellX), y0 = this.#place(cellY), z0 = this.#place(cellZ), last = size - 1;
    const x1 = this.#place(cellX + last), y1 = this.#place(cellY + last), z1 = this.#place(cellZ + last);
    const half = Math.max(x1 - x0, y1 - y0, z1 - z0) / 2;
    if (half === 0) return this.#cell(cellX, cellY, cellZ);

    const field = this.#field, offset = this.#offset;
    const x = (x0 + x1) / 2 - offset[0], y = (y0 + y1) / 2 - offset[1], z = (z0 + z1) / 2 - offset[2];
    field.bound(x, y, z, half);
    const { low, high } = field;
    if (high < 0) return NOTHING;
    if (low < 0 || (low <= this.#coreInset && high > this.#coreInset)) return VARIED;
    if (this.#top !== undefined) {
      field.bound(x, y + this.#step, z, half);
      if (field.low < 0) return VARIED;
    }

    const inCore = low > this.#coreInset, choice = inCore ? this.#core! : this.#shell;
    const speckled = !inCore && this.#alt !== undefined;
    if (!speckled && !hasVariants(choice)) return variant(choice, BURIED_ROLL);
    if (!drawn && low > this.#buriedDepth) return variant(choice, BURIED_ROLL);
    if (this.#clumped || size > BRICK_VOXELS) return VARIED;
    if (!drawn) this.#drawBrick(cellX, cellY, cellZ);
    return speckled && !this.#buried ? VARIED : variant(choice, this.#roll);
  }
}
