import { PropModel } from "@coppice/model/prop-model";
import { VoxelGrid } from "@coppice/model/voxel-grid";
import { BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import { add, type Box, boxUnion, type Quat, scale, subtract, type Vec3, Volume } from "@coppice/voxel";
import { positive, within } from "@coppice/voxel/internal";
import type { BrickList } from "../brick_list.ts";
import { boundOf, boundsIn, brickKey, countOf } from "../masks.ts";
import { finish, inBatches, isPauseDue, type Work } from "../work.ts";
import { type Cells, cellsOfGrid, cellsOfVolume } from "./cells.ts";
import { DEFAULT_DENSITY } from "./densities.ts";
import { floatsOf, gatherFloats } from "./floats.ts";
import { convexHulls, type Lump } from "./hulls.ts";
import { Moments } from "./moments.ts";

/** Anything made of cells. */
export type ShapeSource = PropModel | VoxelGrid | Volume;

/** One convex part of a {@linkcode BodyShape}. */
export interface ConvexPart {
  /** x, y, z of the points whose hull it is, in metres from the shape's `origin`. */
  readonly points: Float32Array;
  /** The box round those points. */
  readonly bounds: Box;
}

/** The collider and the spread of mass of a rigid thing, as plain data that any physics engine can take. */
export interface BodyShape {
  /** Its centre of mass, in its model's metres. Everything else is measured from here. */
  readonly origin: Vec3;
  /** Convex parts that together cover it. */
  readonly parts: readonly ConvexPart[];
  /** The box round them. */
  readonly bounds: Box;
  /** In cubic metres, with foliage at a thousandth of its size. Times a density, this is the mass. */
  readonly volume: number;
  /** The mean density of its materials, in kilograms a cubic metre, if they have any. */
  readonly density?: number;
  /** Times a density, the principal moments of inertia. */
  readonly inertia: Vec3;
  /** The rotation from the principal axes to the model's. */
  readonly inertiaAxes: Quat;
}

/** Options of {@linkcode bodyShape}. */
export interface ShapeOptions {
  /** The most convex parts; 24 by default. */
  readonly maxParts?: number;
  /** A uniform scale, as an actor's; 1 by default. */
  readonly scale?: number;
}

export const DEFAULT_MAX_PARTS = 24;
/** Hulls are fitted to about this many lumps along a shape's longest side, or to bricks if that gives more. */
const LUMPS_ACROSS = 32;
/** A crown is nearly all air. */
const FOLIAGE_WEIGHT = 0.001;
/** A tree has more than this many bricks of leaves for each of wood. */
const TREE_LEAFINESS = 0.5;
/** A brick of a limb is at least this full, and a tree has limbs if so many are. */
const LIMB_CELLS = 0.6 * VOXELS_PER_BRICK, FEWEST_LIMB_BRICKS = 64;
const WEIGHED_AT_ONCE = 32;

const propShapes = new WeakMap<PropModel, Map<string, BodyShape>>();

/**
 * The shape of a prop, a grid or a volume's cells. Foliage has a little weight and no collider, and a tree's twigs have
 * none either, as they would snap. A prop's shape is made once. Throws a `RangeError` if there are no cells.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { box, VoxelGrid } from "@coppice/model";
 * import { bodyShape } from "@coppice/physics";
 *
 * const crate = new VoxelGrid({ cell: 0.125 });
 * crate.fill(box([0, 0.5, 0], [0.5, 0.5, 0.5]));
 * const { volume, origin, parts } = bodyShape(crate);
 * assert.deepEqual([volume, origin, parts.length], [1, [0, 0.5, 0], 1]);
 * ```
 */
export function bodyShape(source: ShapeSource, options: ShapeOptions = {}): BodyShape {
  const maxParts = within("make a shape", "maxParts", options.maxParts ?? DEFAULT_MAX_PARTS, 1, 4096);
  const factor = positive("make a shape", "scale", options.scale ?? 1);
  checkSource(source);
  if (!(source instanceof PropModel)) {
    const cells = source instanceof Volume ? finish(cellsOfVolume(source)) : cellsOfGrid(source);
    return finish(shapeOfCells({ ...cells, size: cells.size * factor }, maxParts));
  }
  const known = propShapes.get(source) ?? new Map<string, BodyShape>(), key = `${maxParts} ${factor}`;
  if (!known.has(key)) propShapes.set(source, known.set(key, bodyShape(source.rasterise(), options)));
  return known.get(key)!;
}

/** Throws a `TypeError` unless a shape can be made of this. */
export function checkSource(source: ShapeSource): void {
  if (source instanceof PropModel || source instanceof VoxelGrid || source instanceof Volume) return;
  const given = (source as object)?.constructor?.name ?? source;
  throw new TypeError(`Cannot make a shape of ${given}: give a PropModel, a VoxelGrid or a Volume`);
}

export function* shapeOfCells(cells: Cells, maxParts: number): Work<BodyShape> {
  // Something that is all leaves must still land.
  const { size, solid, soft } = cells, colliding = solid.length > 0 ? yield* limbsOf(cells) : soft;
  if (colliding.length === 0) throw new RangeError("Cannot make a shape of nothing: no cell is filled");
  // Sums start at the shape's own corner, so that they come out the same wherever in the world it is.
  const { min, max } = yield* colliding.range(), corner = scale(min, BRICK_VOXELS), moments = new Moments();
  let filled = 0;
  for (const [bricks, weigh, weight] of [[solid, cells.weigh, 1], [soft, undefined, FOLIAGE_WEIGHT]] as const) {
    yield* inBatches(bricks, (batch) => {
      for (const part of batch) {
        const x = 8 * part.x - corner[0], y = 8 * part.y - corner[1], z = 8 * part.z - corner[2];
        for (const [density, mask] of weigh?.(part) ?? [[DEFAULT_DENSITY, part.mask]]) {
          moments.add(mask, x, y, z, weight * (density / DEFAULT_DENSITY));
        }
        filled += weight * countOf(part.mask);
      }
    }, weigh && WEIGHED_AT_ONCE);
  }
  const heaviness = moments.mass / filled;
  const longest = BRICK_VOXELS * Math.max(...subtract(max, min));
  const lumpSize = [1, 2, 4].find((lump) => longest <= lump * LUMPS_ACROSS) ?? BRICK_VOXELS;
  const { centre } = moments, inertia = moments.inertia(), cellVolume = size * size * size;
  const parts: ConvexPart[] = [], lumps = yield* lumpsOf(colliding, min, lumpSize);
  const floats = yield* gatherFloats(lumps, centre, size);
  for (const corners of yield* convexHulls(lumps, maxParts)) {
    const points = corners.map((point) => scale(subtract(point, centre), size));
    parts.push({
      points: Float32Array.from(points.flat()),
      bounds: points.map((at) => ({ min: at, max: at })).reduce(boxUnion),
    });
    yield;
  }
  const shape: BodyShape = {
    origin: scale(add(corner, centre), size),
    parts,
    bounds: parts.map((part) => part.bounds).reduce(boxUnion),
    volume: filled * cellVolume,
    ...cells.weigh && { density: DEFAULT_DENSITY * heaviness },
    inertia: scale(inertia.moments, cellVolume * size * size / heaviness),
    inertiaAxes: inertia.axes,
  };
  floatsOf.set(shape, floats);
  return shape;
}

/** Of a tree, the bricks of its trunk and limbs and those next to them; of anything else, all that is solid. */
function* limbsOf({ solid, soft }: Cells): Work<BrickList> {
  if (soft.length < TREE_LEAFINESS * solid.length) return solid;
  const stout = yield* solid.those(({ mask }) => countOf(mask) >= LIMB_CELLS);
  if (stout.length < FEWEST_LIMB_BRICKS) return solid;
  // A far brick that shares a limb's key is kept as well, which does no harm.
  const kept = new Set<number>();
  for (let i = 0; i < stout.length; i++) {
    if (isPauseDue()) yield;
    const x = stout.x(i), y = stout.y(i), z = stout.z(i);
    for (let d = -1; d <= 1; d++) kept.add(brickKey(x + d, y, z)).add(brickKey(x, y + d, z)).add(brickKey(x, y, z + d));
  }
  return yield* solid.those(({ x, y, z }) => kept.has(brickKey(x, y, z)));
}

function cornerOf(bounds: number, first: number, brick: Vec3): Vec3 {
  return [
    brick[0] + boundOf(bounds, first),
    brick[1] + boundOf(bounds, first + 1),
    brick[2] + boundOf(bounds, first + 2),
  ];
}

function* lumpsOf(bricks: BrickList, first: Vec3, size: number): Work<Lump[]> {
  const lumps: Lump[] = [];
  for (let i = 0; i < bricks.length; i++) {
    if (size < BRICK_VOXELS || isPauseDue()) yield;
    const brick = bricks.at(i);
    const corner: Vec3 = [brick.x - first[0] << 3, brick.y - first[1] << 3, brick.z - first[2] << 3];
    for (let z = 0; z < BRICK_VOXELS; z += size) {
      for (let y = 0; y < BRICK_VOXELS; y += size) {
        for (let x = 0; x < BRICK_VOXELS; x += size) {
          const bounds = boundsIn(brick.mask, x, y, z, size);
          if (bounds === 0) continue;
          const min = cornerOf(bounds, 0, corner), max = cornerOf(bounds, 3, corner);
          lumps.push({ at: [min[0] / size | 0, min[1] / size | 0, min[2] / size | 0], min, max });
        }
      }
    }
  }
  return lumps;
}
