// Sampling at the centres of wide cells would lose thin things, and show cores through their shells. These rules
// adjust a primitive first, so that from afar it keeps its outline and its colour.
import type { DistanceExpression } from "../distance/expression.ts";
import { leastThickness } from "../distance/thickness.ts";
import { perAxis } from "../maths/axes.ts";
import {
  add,
  type Box,
  boxIntersection,
  coarseBox,
  length,
  lerp,
  scale,
  subtract,
  type Vec3,
} from "../maths/geometry.ts";
import type { CapsulePrimitive, GridPrimitive, SolidPrimitive } from "../shapes/primitive.ts";
import { MIN_CAPSULE_RADIUS, shapeExtent } from "../shapes/primitive_bounds.ts";

/** A thin thing is kept whole if its silhouette covers this many cells. */
const NOTICED_CELLS = 2;
/** A capsule is a twig if its radius is everywhere under this many voxels, and under this many cells. */
const TWIG_VOXELS = 2, TWIG_CELLS = 0.3;
/** In cells: the least radius that meets a cell's centre in every layer that it crosses. */
const UNBROKEN_RADIUS = 0.7072;
/** In cells: a speck grown to `sqrt(radius * this)` covers, on average, as much of the view as it did. */
const SPECK_SCALE = 0.6;
/** A solid that is this many cells thick needs no search for thin parts, which would take half of its time. */
const STOUT_CELLS = 1.5;
/** In cells: the least shell that hides a core from every side. */
const MIN_SHELL = 1.5;

/** How far, in cells, coarsening can take a primitive beyond its extent. */
export const COARSE_GROWTH = 2;

/** Whether a capsule has been drawn wider than it is, and so must not cover the leaves round it. */
export function isThinnerThanCell(primitive: CapsulePrimitive, cellVoxels: number): boolean {
  return cellVoxels > 1 && primitive.radii.every((radius) => 2 * radius < cellVoxels);
}

/** The solid to sample in cells this wide. */
export function coarsenSolid(given: SolidPrimitive, cellVoxels: number): SolidPrimitive {
  const primitive = { ...given, coreInset: Math.max(given.coreInset ?? 1, MIN_SHELL * cellVoxels) };
  if (primitive.kind === "capsule") return { ...primitive, radii: widen(primitive, cellVoxels) };
  // The field of an expression does its own thickening.
  if (primitive.kind === "distance") return primitive;
  if (primitive.kind === "ellipsoid") {
    return { ...primitive, radii: thicken(primitive.radii, cellVoxels, UNBROKEN_RADIUS) };
  }
  const centre = lerp(primitive.min, primitive.max, 0.5);
  const half = thicken(subtract(primitive.max, centre), cellVoxels, primitive.rotation ? UNBROKEN_RADIUS : 0.5);
  return { ...primitive, min: subtract(centre, half), max: add(centre, half) };
}

/** How far the thin parts of a distance shape with these bounds may spread: half a cell, or less for a speck. */
export function thinGrowth(expression: DistanceExpression, { min, max }: Box, cellVoxels: number): number {
  if (leastThickness(expression) >= STOUT_CELLS * cellVoxels) return 0;
  const half = scale(subtract(max, min), 0.5);
  if (isNoticed(half, cellVoxels)) return cellVoxels / 2;
  const least = Math.min(...half);
  return least > 0 ? grow(least, cellVoxels) - least : 0;
}

/**
 * The share of a capsule's width in wide cells that is truly its own: under 1 if it was widened to stay unbroken. Its thick
 * parts count most.
 *
 * @internal
 */
export function ownShare(capsule: CapsulePrimitive, cellVoxels: number): number {
  if (cellVoxels === 1 || !isUnbroken(capsule, cellVoxels)) return 1;
  const weighed = (radii: readonly number[]) => radii.reduce((sum, radius, i) => sum + radius * capsule.radii[i]!, 0);
  return weighed(capsule.radii) / weighed(widen(capsule, cellVoxels));
}

/** A limb stays unbroken. A twig becomes a row of specks: a crown has thousands, and unbroken they would darken it. */
function widen(capsule: CapsulePrimitive, cellVoxels: number): number[] {
  const least = isUnbroken(capsule, cellVoxels) ? UNBROKEN_RADIUS : undefined;
  return capsule.radii.map((radius) => grow(radius, cellVoxels, least));
}

function isUnbroken(capsule: CapsulePrimitive, cellVoxels: number): boolean {
  const twig = capsule.radii.every((radius) => radius < Math.min(TWIG_VOXELS, TWIG_CELLS * cellVoxels));
  return !twig && silhouette(capsule) >= NOTICED_CELLS * cellVoxels * cellVoxels;
}

/** The square voxels that a capsule covers, seen from its side. */
function silhouette({ points, radii }: CapsulePrimitive): number {
  let area = 3 * radii[0]! * radii[0]!;
  for (let i = 1; i < points.length; i++) {
    area += length(subtract(points[i]!, points[i - 1]!)) * Math.max(radii[i]! + radii[i - 1]!, 2 * MIN_CAPSULE_RADIUS);
  }
  return area;
}

function thicken(half: Vec3, cellVoxels: number, leastCells: number): Vec3 {
  const [x, y, z] = half;
  if (x * y * z === 0) return half;
  const least = isNoticed(half, cellVoxels) ? leastCells : undefined;
  return [grow(x, cellVoxels, least), grow(y, cellVoxels, least), grow(z, cellVoxels, least)];
}

function isNoticed([x, y, z]: Vec3, cellVoxels: number): boolean {
  return 4 * Math.max(x * y, y * z, z * x) >= NOTICED_CELLS * cellVoxels * cellVoxels;
}

/** A radius that is at least so many cells, or without that, a speck's. */
function grow(radius: number, cellVoxels: number, leastCells?: number): number {
  return Math.max(radius, leastCells ? leastCells * cellVoxels : Math.sqrt(radius * SPECK_SCALE * cellVoxels));
}

/**
 * The part of a grid that lies in a box of cells, as a grid of those cells. A cell is filled if a quarter of a face's
 * worth of voxels lie in it, and takes the value that its exposed voxels vote for.
 */
export function coarsenGrid(grid: GridPrimitive, cellVoxels: number, clip: Box): GridPrimitive | undefined {
  const extent = shapeExtent(grid), box = boxIntersection(coarseBox(extent, cellVoxels), clip);
  if (!box) return undefined;
  const size = subtract(box.max, box.min), cells = new Uint16Array(size[0] * size[1] * size[2]);
  const { scale: wide = 1 } = grid, edge = Math.ceil(cellVoxels / wide);
  // Where the grid's cells are the wider, the one at the centre decides.
  const inset = (cellVoxels / wide - edge + 1) / 2;
  for (let z = 0, at = 0; z < size[2]; z++) {
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++) {
        const corner = subtract(scale(add(box.min, [x, y, z]), cellVoxels), grid.origin);
        cells[at++] = vote(
          grid,
          wide === 1 ? corner : perAxis((axis) => Math.floor(corner[axis] / wide + inset)),
          edge,
        );
      }
    }
  }
  return { ...grid, origin: box.min, size, cells, scale: 1 };
}

/** A streaming majority vote over the cube of the grid that starts at `corner`. */
function vote({ size: [nx, ny, nz], cells, piece }: GridPrimitive, corner: Vec3, edge: number): number {
  const buriedFrom = piece?.buriedFrom ?? Infinity;
  const face = piece && edge <= piece.span ? Math.min(edge, Math.max(nx, ny, nz)) : edge;
  let count = 0, leader = 0, lead = 0;
  for (let z = Math.max(corner[2], 0); z < Math.min(corner[2] + edge, nz); z++) {
    for (let y = Math.max(corner[1], 0); y < Math.min(corner[1] + edge, ny); y++) {
      for (let x = Math.max(corner[0], 0); x < Math.min(corner[0] + edge, nx); x++) {
        const at = x + nx * (y + ny * z), value = cells[at]!;
        if (value === 0) continue;
        count++;
        leader ||= value;
        if (value >= buriedFrom) continue;
        const hidden = x > 0 && y > 0 && z > 0 && x < nx - 1 && y < ny - 1 && z < nz - 1 && cells[at - 1] &&
          cells[at + 1] && cells[at - nx] && cells[at + nx] && cells[at - nx * ny] && cells[at + nx * ny];
        if (hidden) continue;
        if (lead === 0) leader = value;
        lead += value === leader ? 1 : -1;
      }
    }
  }
  return 4 * count >= face * face ? leader : 0;
}
