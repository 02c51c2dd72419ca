/**
 * The shapes that are stamped into a world. They are plain data, so they cross to a worker as they are. Lengths are
 * voxels, and a voxel is in a shape when its centre is.
 *
 * @module
 */
import type { DistanceExpression } from "../distance/expression.ts";
import type { VoxelId } from "../materials/palette.ts";
import type { Quat, Vec3 } from "../maths/geometry.ts";
import type { Priority } from "./priority.ts";

/** One voxel type, or its variants. A variant is chosen per brick (per cell for clumps); buried fill takes the first. */
export type VoxelChoice = VoxelId | readonly VoxelId[];

/** What every primitive has. */
export interface PrimitiveBase {
  /** What it wins against; `rock` by default. */
  readonly priority?: Priority;
  /** With the position, all that its noise, holes, `alt` and variants depend on; 0 by default. */
  readonly seed?: number;
}

/** What a solid is made of. */
export interface Filling extends PrimitiveBase {
  /** The outer voxel, and all of the shape if there is no `core`. */
  readonly shell: VoxelChoice;
  /** Replaces what lies deeper than `coreInset`. */
  readonly core?: VoxelChoice;
  /** The thickness of the shell over a core; 1 by default. */
  readonly coreInset?: number;
  /** Replaces each voxel (or clump cell) that has none of this primitive directly above it. */
  readonly top?: VoxelChoice;
  /** Replaces a share of the shell. */
  readonly alt?: VoxelChoice;
  /** That share, 0 to 1; 0.1 by default. */
  readonly altRatio?: number;
  /** The width of a patch of `alt`. At 1, the default, each voxel (or clump cell) is decided by itself. */
  readonly altSize?: number;
  /** `micro`, the default, decides each voxel; `clump` decides whole cells of the world's grid by their centres. */
  readonly grain?: "micro" | "clump";
  /** Bricks along the edge of a clump's cell; 1 by default. */
  readonly cell?: number;
}

/** A tapered tube with round ends along a polyline. It is one solid: no shell shows inside its joints. */
export interface CapsuleShape {
  /** Names the shape. */
  readonly kind: "capsule";
  /** The polyline: two or more points. */
  readonly points: readonly Vec3[];
  /** The radius at each point. Below 0.87 it counts as 0.87, so that a twig stays in one piece. */
  readonly radii: readonly number[];
}

/** An ellipsoid, or its upper half. */
export interface EllipsoidShape {
  /** Names the shape. */
  readonly kind: "ellipsoid";
  /** Its centre. */
  readonly center: Vec3;
  /** Its half extents, before the rotation. */
  readonly radii: Vec3;
  /** Its turn about the centre. */
  readonly rotation?: Quat;
  /** How far the surface wobbles in and out, as a fraction of the radius. */
  readonly noise?: number;
  /** The fraction removed, 0 to 1, in coherent gaps. */
  readonly holes?: number;
  /** Keeps only the half above the centre, before the rotation. */
  readonly dome?: boolean;
}

/** A box: `min` is inside it and `max` is not. */
export interface BoxShape {
  /** Names the shape. */
  readonly kind: "box";
  /** The lowest corner, before the rotation. */
  readonly min: Vec3;
  /** The highest corner, before the rotation. */
  readonly max: Vec3;
  /** Its turn about `pivot`. */
  readonly rotation?: Quat;
  /** The point it turns about; its centre by default. */
  readonly pivot?: Vec3;
}

/** Any solid that distance shapes can describe. A plain capsule, ellipsoid or box is quicker as a shape of its own kind. */
export interface ExpressionShape {
  /** Names the shape. */
  readonly kind: "distance";
  /** The solid, as plain data or as made by the functions of `@coppice/voxel/distance`. */
  readonly expression: DistanceExpression;
}

/**
 * A solid's geometry, without what it is made of. **It has no unit of its own:** stamps and `VoxelEditor` read it in
 * voxels, and `Physics.carve` reads it in metres.
 */
export type Shape = CapsuleShape | EllipsoidShape | BoxShape | ExpressionShape;

/** A filled capsule. */
export interface CapsulePrimitive extends CapsuleShape, Filling {}

/** A filled ellipsoid. */
export interface EllipsoidPrimitive extends EllipsoidShape, Filling {}

/** A filled box. */
export interface BoxPrimitive extends BoxShape, Filling {}

/** A filled distance expression. */
export interface DistancePrimitive extends ExpressionShape, Filling {}

/** A dense grid of voxels: voxel art, or an imported model. */
export interface GridPrimitive extends PrimitiveBase {
  /** Names the shape. */
  readonly kind: "grid";
  /** The voxel at which cell (0, 0, 0) lies; whole numbers. */
  readonly origin: Vec3;
  /** Cells along each axis. */
  readonly size: Vec3;
  /** The cells: x fastest, then y, then z. A cell of 0 is not part of the primitive. */
  readonly cells: Uint8Array | Uint16Array;
  /** The voxel for each cell value (entry 0 is unused). Without it, the cells are voxel ids. */
  readonly legend?: readonly VoxelChoice[];
  /** Voxels along the edge of a cell: a whole number, 1 by default. */
  readonly scale?: number;
  /**
   * Marks it as one piece of a thing that is `span` cells long, so that it shows in coarse cells up to that wide. Its
   * values from `buriedFrom` up are never seen, and colour such a cell only if nothing else does.
   *
   * @internal
   */
  readonly piece?: { readonly span: number; readonly buriedFrom: number };
}

/** A shape with what it is made of. */
export type SolidPrimitive = CapsulePrimitive | EllipsoidPrimitive | BoxPrimitive | DistancePrimitive;

/** Anything that can be stamped. */
export type Primitive = SolidPrimitive | GridPrimitive;
