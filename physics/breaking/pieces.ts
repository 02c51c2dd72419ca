// What each piece of a cut will be like, worked out while its voxels are still where they grew.
import { BRICK_VOXELS } from "@coppice/units";
import { subtract, type Volume } from "@coppice/voxel";
import { clamp } from "@coppice/voxel/internal";
import { kindsOf, maskAt } from "../kinds.ts";
import { countOf, SCRATCH, without } from "../masks.ts";
import { type BodyShape, shapeOfCells } from "../shapes/body_shape.ts";
import { cellsOfParts } from "../shapes/cells.ts";
import { each, type Work } from "../work.ts";
import type { Load } from "./load.ts";

/** The most hulls of a piece, which go by its length. A tree needs more than a prop does, but each costs time in every step. */
const PARTS_PER_METRE = 12, LEAST_PARTS = 4, MOST_PARTS = 64, CRUMB_PARTS = 2;
/** Two litres. */
const CRUMB_VOLUME = 0.002;

export interface Piece {
  readonly load: Load;
  readonly voxels: number;
  readonly isCrumb: boolean;
  /** Whether it has any leaves or bark. */
  readonly isLiving: boolean;
  readonly maxParts: number;
  /** Absent for a crumb that there is no room for. */
  readonly shape: BodyShape | undefined;
}

/** How small a crumb is, in cubic metres, and how many more there is room for. */
export interface CrumbLimits {
  readonly crumbVolume: number | undefined;
  readonly room: number;
}

/** Weighs and shapes the loads that are to be lifted out of a volume. */
export function* describePieces(source: Volume, loads: readonly Load[], limits: CrumbLimits): Work<Piece[]> {
  const { scene: { world, palette }, cellSize } = source, { foliage, bark } = kindsOf(palette), pieces: Piece[] = [];
  const cell = cellSize * cellSize * cellSize, most = (limits.crumbVolume ?? Math.max(CRUMB_VOLUME, cell)) / cell;
  let { room } = limits;
  for (const load of loads) {
    let voxels = 0, isLiving = false;
    yield* each(load.claims, ({ x, y, z, mask }) => {
      const count = countOf(mask);
      voxels += count;
      isLiving ||= [foliage, bark].some((kind) =>
        countOf(without(mask, maskAt(world, x, y, z, kind, SCRATCH))) < count
      );
    });
    const isCrumb = voxels <= most, isKept = !isCrumb || room-- > 0;
    const metres = Math.max(...subtract(load.range!.max, load.range!.min)) * BRICK_VOXELS * cellSize;
    const maxParts = isCrumb ? CRUMB_PARTS : clamp(Math.ceil(PARTS_PER_METRE * metres), LEAST_PARTS, MOST_PARTS);
    const shape = isKept ? yield* shapeOfCells(yield* cellsOfParts(source, load.claims), maxParts) : undefined;
    pieces.push({ load, voxels, isCrumb, isLiving, maxParts, shape });
  }
  return pieces;
}
