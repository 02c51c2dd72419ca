/**
 * Furniture, tools and fittings: a few shapes, rasterised into a fine grid and meshed.
 *
 * @module
 */
import { type Box, boxIntersection, boxUnion, scale } from "@coppice/voxel/geometry";
import { within } from "@coppice/voxel/internal";
import { checkGridRange, volumeOf } from "../grid/cell_box.ts";
import { cellsWithin } from "../grid/rasterise.ts";
import type { Stroke } from "../grid/strokes.ts";
import { defineSurface, linearColour, mixColours } from "../grid/surface.ts";
import { VoxelGrid } from "../grid/voxel_grid.ts";
import { ActorMesh } from "../mesh/actor.ts";
import { paintTriangles } from "../mesh/geometry_cells.ts";
import type { Emitter } from "../particles/emitter.ts";
import { checkShoots, type Shoot } from "../shoots/shoot.ts";
import { ShootMesh } from "../shoots/shoot_mesh.ts";
import { partChart } from "./part_chart.ts";
import { meshCopies } from "./prop_mesh.ts";
import { isConvexPart, type PropPart, resolveCopies, type ResolvedPart } from "./prop_part.ts";
import { PROP_PATTERN_NAMES, PROP_PATTERNS, SECOND, SOLID_PATTERNS } from "./prop_patterns.ts";
import { solidOf } from "./prop_solid.ts";

export type { Shoot, ShootRange } from "../shoots/shoot.ts";
export type { PropMeshShape, PropPart, PropPartLook, PropPartShape } from "./prop_part.ts";
export { PROP_PATTERN_NAMES, type PropPatternName } from "./prop_patterns.ts";

/** The most cells in the boxes round a prop's parts, a cell counting once for each: eight of the largest grid. */
const MAX_COVERED_CELLS = 2 ** 30;
/** The most copies of all its parts together, beyond the first of each. */
const MAX_EXTRA_COPIES = 16_384;
const DEFAULT_PERIOD = 0.05;
/** `colour` times this is the default `colour2`. */
const DEFAULT_DARKENING = 0.45;

/** A prop as plain data. */
export interface PropDefinition {
  /** Its name. */
  readonly id: string;
  /** The edge of its cells in metres; 1/64 by default. */
  readonly cell?: number;
  /** Its parts, stamped in this order. */
  readonly parts: readonly PropPart[];
  /** Fits its mesh to its parts, so that curves show no steps and edges stay sharp. Its cells are the same. */
  readonly smooth?: boolean;
  /** Its stems, leaves and petals, if it is a plant. */
  readonly shoots?: readonly Shoot[];
  /** Multiplies how far the wind moves it, if it has shoots. By default it is 1, or 0 if it has parts too. */
  readonly sway?: number;
  /** The fire, smoke and the like that it carries. */
  readonly emitters?: readonly Emitter[];
  /** Keys that a game added: lights, seats, work spots. */
  readonly extras?: Readonly<Record<string, unknown>>;
}

/** Options of {@linkcode PropModel.rasterise}. */
export interface RasteriseOptions {
  /** Called with the position of each part that holds no cell's centre, or that carves nothing. */
  readonly onEmptyPart?: (index: number) => void;
}

/**
 * A checked prop. Making one is cheap: cells are allocated only by `rasterise` and `mesh`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { PropModel } from "@coppice/model/prop-model";
 *
 * const plank = new PropModel({
 *   id: "plank",
 *   cell: 0.01,
 *   parts: [{ shape: "box", half: [0.5, 0.01, 0.1], colour: "#a2723e", pattern: "grain_x" }],
 * });
 * assert.equal(plank.rasterise().count, 100 * 2 * 20);
 * assert.equal(plank.mesh(), plank.mesh());
 * ```
 */
export class PropModel {
  /** Its name. */
  readonly id: string;
  /** The edge of its cells, in metres. */
  readonly cell: number;
  /** Its parts, in order. */
  readonly parts: readonly PropPart[];
  /** Whether its mesh is fitted to its parts. */
  readonly smooth: boolean;
  /** Its stems, leaves and petals. */
  readonly shoots: readonly Shoot[];
  /** Multiplies how far the wind moves it, if it has shoots. */
  readonly sway: number;
  /** The fire, smoke and the like that its mesh carries. */
  readonly emitters: readonly Emitter[];
  /** Keys that a game added, as they were written. */
  readonly extras: Readonly<Record<string, unknown>>;
  readonly #strokes: readonly Stroke[];
  /** For each stroke, the position of its part. */
  readonly #partOf: readonly number[];
  readonly #reach: Box | undefined;
  readonly #specimens = new Map<number, ActorMesh>();
  #solid: ActorMesh | undefined;

  /** Throws a `RangeError` for a bad value, or if its grid or its parts would cover too many cells. */
  constructor({ id, cell, parts, smooth = false, shoots = [], sway, emitters = [], extras = {} }: PropDefinition) {
    this.id = id;
    this.cell = new VoxelGrid({ cell }).cell;
    this.parts = [...parts];
    this.smooth = smooth;
    checkShoots(shoots);
    this.shoots = [...shoots];
    this.sway = within("make a prop", "sway", sway ?? Number(parts.length === 0), 0, 10);
    this.emitters = [...emitters];
    this.extras = extras;
    const count = parts.reduce((sum, { copies = 1 }) => sum + copies - 1, 0);
    if (count > MAX_EXTRA_COPIES) {
      throw new RangeError(`Cannot make ${count} further copies of a prop's parts: the limit is ${MAX_EXTRA_COPIES}`);
    }
    const copies = parts.map((part, index) => {
      try {
        if (part.shape !== "mesh") return resolveCopies(part, index).map((copy) => strokeOf(part, copy, this.cell));
        const isRepainted = part.carve || part.colour !== undefined;
        return meshCopies(part, this.cell).map((copy) => isRepainted ? strokeOf(part, copy, this.cell) : copy);
      } catch (cause) {
        if (!(cause instanceof RangeError)) throw cause;
        throw new RangeError(`${cause.message} (part ${index + 1} of prop "${id}")`, { cause });
      }
    });
    this.#strokes = copies.flat();
    this.#partOf = copies.flatMap((strokes, index) => strokes.map(() => index));
    const boxes = this.#strokes.filter(({ shades }) => shades.length > 0).map(({ shape }) => shape.bounds)
      .filter((bounds) => volumeOf(cellsWithin(bounds, this.cell)) !== 0);
    this.#reach = boxes.length > 0 ? boxes.reduce(boxUnion) : undefined;
    if (this.#reach) checkWork(this.#strokes.map(({ shape }) => shape.bounds), this.#reach, this.cell);
  }

  /** Stamps the parts into a new grid, with the cells that the shoots of its first specimen pass through. */
  rasterise(options: RasteriseOptions = {}): VoxelGrid {
    const grid = this.#stampParts(options);
    if (this.shoots.length === 0) return grid;
    const plant = new ShootMesh(this.shoots, { seed: 0, sway: 0, solid: new ActorMesh([]) });
    paintTriangles(grid, plant.geometry(), plant.surfaces);
    return grid;
  }

  /** Its mesh, built once and shared by all its instances. A prop with shoots grows another specimen for each seed. */
  mesh(seed: number = 0): ActorMesh {
    const { shoots, sway } = this, solid = this.#solid ??= this.#meshParts();
    if (shoots.length === 0) return solid;
    if (!this.#specimens.has(seed)) this.#specimens.set(seed, new ShootMesh(shoots, { seed, sway, solid }));
    return this.#specimens.get(seed)!;
  }

  #meshParts(): ActorMesh {
    const { emitters, smooth, parts } = this;
    // A part from a mesh's file is known only by its cells, so those are rounded off instead.
    const isFitted = smooth && parts.every(({ shape }) => shape !== "mesh");
    const solid = isFitted ? solidOf.bind(undefined, this.#strokes) : undefined;
    return new ActorMesh(this.#stampParts(), { emitters, smooth, solid });
  }

  #stampParts({ onEmptyPart }: RasteriseOptions = {}): VoxelGrid {
    const grid = new VoxelGrid({ cell: this.cell });
    if (this.#reach) grid.reserve(this.#reach);
    const empty = new Set<number>();
    grid.stamp(this.#strokes, (stroke) => empty.add(stroke));
    const acting = new Set(this.#partOf.filter((_, stroke) => !empty.has(stroke)));
    for (const index of this.parts.keys()) if (!acting.has(index)) onEmptyPart?.(index);
    return grid;
  }
}

/** Throws if the grid round `reach` is too large, or if parts with these bounds cover it too many times over. */
function checkWork(bounds: readonly Box[], reach: Box, cell: number): void {
  const grid = checkGridRange(cellsWithin(reach, cell), cell);
  const covered = bounds.flatMap((box) => boxIntersection(cellsWithin(box, cell), grid) ?? [])
    .reduce((sum, range) => sum + volumeOf(range), 0);
  if (covered <= MAX_COVERED_CELLS) return;
  throw new RangeError(
    `Cannot stamp parts that cover ${covered} cells together: the limit is ${MAX_COVERED_CELLS}. ` +
      "Use a larger cell, or fewer parts",
  );
}

function strokeOf(part: PropPart, { shape, frame }: ResolvedPart, cell: number): Stroke {
  const { pattern, period = DEFAULT_PERIOD } = part, convex = isConvexPart(part);
  if (part.carve) return { shape, convex, shades: [] };
  const surface = defineSurface(part);
  if (pattern === undefined) return { shape, convex, shades: [surface] };
  if (!PROP_PATTERN_NAMES.includes(pattern)) {
    throw new RangeError(`Cannot use the pattern "${pattern}": the patterns are ${PROP_PATTERN_NAMES.join(", ")}`);
  }
  if (!(period > 0 && period < Infinity)) {
    throw new RangeError(`Cannot use a period of ${period} m: it must be above 0`);
  }
  const second = linearColour(part.colour2 ?? scale(surface.colour, DEFAULT_DARKENING));
  const shades = Array.from({ length: SECOND + 1 }, (_, shade) => ({
    ...surface,
    colour: mixColours(surface.colour, second, shade / SECOND),
  }));
  const chart = partChart(frame, period, cell, !SOLID_PATTERNS.includes(pattern)), shadeAt = PROP_PATTERNS[pattern];
  return { shape, convex, shades, shadeAt: (x, y, z) => shadeAt(chart(x, y, z)) };
}
