import type { DistanceFunction, DistanceShape } from "../distance/shapes.ts";
import { grown } from "../maths/axes.ts";
import type { Box } from "../maths/geometry.ts";
import { BOUND_MARGIN, CORNER_DISTANCE, Field } from "./field.ts";

/** A point is tested this far past itself, so that a face through voxels' centres takes them as a box's does. */
const HAIR = 1e-7;
/** In cells: how far apart the distances lie that give the surface's direction. */
const NORMAL_STEP = 1 / 64;
/** Far less than any inset: the depth of a point that is only drawn as inside. */
const SKIN_DEPTH = 1e-9;

/** Depth in a distance shape. Its slope bounds how far that can change across a cube. */
export class DistanceField extends Field {
  protected readonly distance: DistanceFunction;
  protected readonly slope: number;

  constructor({ distance, slope = 1 }: DistanceShape) {
    super();
    this.distance = distance;
    this.slope = slope;
  }

  override depth(x: number, y: number, z: number): number {
    const distance = this.distance(x + HAIR, y + HAIR, z + HAIR);
    // As in a grid, only what is negative is inside: a function of a program's own may give 0 or NaN.
    return -distance || -HAIR;
  }

  override tryDepths(x: number, y: number, z: number, step: number, out: Float64Array): boolean {
    // By columns, which a prism answers sooner than rows.
    for (let column = 0; column < 16; column++) {
      const i = column & 3, k = column >> 2;
      for (let j = 0; j < 4; j++) out[i | j << 2 | k << 4] = this.depth(x + i * step, y + j * step, z + k * step);
    }
    return true;
  }

  override bound(x: number, y: number, z: number, half: number): void {
    const distance = this.distance(x, y, z), slack = (half * CORNER_DISTANCE + BOUND_MARGIN) * this.slope;
    this.low = Number.isNaN(distance) ? -Infinity : -distance - slack;
    this.high = Number.isNaN(distance) ? Infinity : -distance + slack;
  }
}

/**
 * A distance shape in wide cells. An expression does not say where it is thin, so each cell finds out: one that the
 * surface passes through is filled if the solid ends again within a cell's width behind that surface.
 */
export class CoarseDistanceField extends DistanceField {
  readonly #cellVoxels: number;
  readonly #growth: number;
  /** A distance may fall short of the true one, so it alone would let cells past the bounds be filled. */
  readonly #reach: Box;

  /** `growth` is how far, along each axis, a thin part may spread. */
  constructor(shape: DistanceShape, cellVoxels: number, growth: number) {
    super(shape);
    this.#cellVoxels = cellVoxels;
    this.#growth = growth;
    this.#reach = grown(shape.bounds, growth);
  }

  override depth(x: number, y: number, z: number): number {
    const depth = super.depth(x, y, z);
    return depth < 0 && -depth <= this.#growth * CORNER_DISTANCE && this.#touchesThin(x, y, z, -depth)
      ? SKIN_DEPTH
      : depth;
  }

  /** In wide cells few shapes are plain enough for a batch to beat stepping over the cubes of two. */
  override tryDepths(): boolean {
    return false;
  }

  override bound(x: number, y: number, z: number, half: number): void {
    super.bound(x, y, z, half);
    if (this.high >= -this.#growth * CORNER_DISTANCE) this.high = Math.max(this.high, SKIN_DEPTH);
  }

  #touchesThin(x: number, y: number, z: number, away: number): boolean {
    const { min, max } = this.#reach;
    if (x < min[0] || y < min[1] || z < min[2] || x >= max[0] || y >= max[1] || z >= max[2]) return false;
    const { distance } = this, step = NORMAL_STEP * this.#cellVoxels;
    const dx = distance(x + step, y, z) - away, dy = distance(x, y + step, z) - away;
    const dz = distance(x, y, z + step) - away, length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    if (!(length > 0) || away * Math.max(Math.abs(dx), Math.abs(dy), Math.abs(dz)) > this.#growth * length) {
      return false;
    }
    const behind = (away + this.#cellVoxels) / length;
    return distance(x - dx * behind, y - dy * behind, z - dz * behind) > 0;
  }
}
