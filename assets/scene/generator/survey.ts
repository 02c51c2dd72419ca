// The ground is worked out on a lattice a few cells apart, and interpolated between. The lattice is fixed to the cells
// of the ring, not to the tile, so neighbouring tiles agree.
import { BLOCK_VOXELS } from "@coppice/units";
import { coarseBox, hash, noise2, type VoxelId } from "@coppice/voxel";
import { clamp, norm } from "@coppice/voxel/internal";
import type { TileRequest } from "@coppice/voxel/streaming";
import { FRINGE_STEPS, fringeKey, type Fringes, stepAt, tongued } from "./fringe.ts";
import type { Ground, Steps } from "./ground.ts";
import { bestFit, coverFits, type Fit, type Region } from "./habitat.ts";
import { Lattice, STEP } from "./lattice.ts";
import type { Recipe } from "./recipe.ts";
import { aboveAnyWater } from "./site.ts";

/** The variants of a voxel type. */
export type Voxel = readonly VoxelId[];

/** The edge of a surface is frayed by this many metres, or at most `FRAY_VOXELS`. */
const FRAY_METRES = 0.2, FRAY_VOXELS = 12;
/** A pad or path is frayed by no more than this share of its width, so that a narrow one does not break up. */
const FRAY_SHARE = 0.25;
/** Far more than rounding can take a fit beyond the values that it is interpolated from. */
const ROUNDING = 1e-3;
/** A cliff's step is hidden this many lattice steps behind its face, so that no slope in the open feels it. */
const HIDDEN_STEPS = 4;

/** What lies on top of the columns of a tile. */
export interface Topping {
  /** The voxel on top of a column of cells, if it is not the top stratum's. */
  readonly at: (x: number, z: number) => Voxel | undefined;
  /** How many columns each way may share a voxel, in the square of the lattice that holds a column. */
  readonly sharing: (x: number, z: number) => number;
}

/** How far behind its face a cliff's step lies in a tile's height field, in metres. */
export function hiddenStep({ cellVoxels, voxelSize }: TileRequest): number {
  return HIDDEN_STEPS * STEP * cellVoxels * voxelSize;
}

/** A cover, a paving or a river's bed. */
interface Surface {
  readonly voxel: Voxel;
  readonly fit: Fit;
  readonly mostFray: number;
  readonly fringe?: number;
  /** A number that `fit` is above nowhere in a region. */
  readonly bestFit?: (region: Region) => number;
}

/** The outermost rows and columns of a lattice that have been sampled. */
type Frame = Readonly<Record<"west" | "east" | "north" | "south", number>>;

/** Finds the heights and the surfaces of the ground in tiles. */
export class Survey {
  readonly #seed: number;
  readonly #ground: Ground<Voxel>;
  /** Later ones win. */
  readonly #surfaces: Surface[];
  readonly #top: Voxel | undefined;
  readonly #fringes: Fringes | undefined;
  #lattice = new Lattice(0, 0);

  constructor({ seed, terrain, fringes }: Recipe, ground: Ground<Voxel>) {
    this.#seed = seed;
    this.#ground = ground;
    this.#top = terrain.strata[0]?.voxel;
    this.#fringes = fringes;
    const surfaces: Surface[] = [
      ...coverFits(terrain.covers, seed).map((cover, i) => ({
        ...cover,
        mostFray: Infinity,
        fringe: terrain.covers[i]!.fringe,
        bestFit: bestFit(terrain.covers[i]!),
      })),
      ...ground.pavings.flatMap(({ voxel, outside, width, fringe }) =>
        voxel ? [{ voxel, fit: (x: number, z: number) => -outside(x, z), mostFray: FRAY_SHARE * width, fringe }] : []
      ),
      ...ground.rivers.flatMap(({ river: { bed, width, fringe } }, i) => {
        const away = -width[0] - (fringe ?? 0);
        const fit: Fit = (_x, _z, { river, fromRiver }) => river === i ? -fromRiver : away;
        return bed ? [{ voxel: bed.voxel, fit, mostFray: FRAY_SHARE * Math.min(...width), fringe }] : [];
      }),
    ];
    this.#surfaces = surfaces.map((each, i) =>
      each.fringe ? { ...each, fit: tongued(each.fit, each.fringe, hash(seed, i)) } : each
    );
  }

  /**
   * Samples the height field for the columns of a box. The lattice is good until the next call. It covers whole stacks of
   * blocks, but beyond the box its heights only repeat those on the edge, and the rest of it means nothing.
   */
  sample(tile: TileRequest, side: Omit<Steps, "hidden"> = {}, visit?: (at: number) => void): Lattice {
    const { box, cellVoxels, voxelSize } = tile, how = { ...side, hidden: hiddenStep(tile) };
    const { min, max } = coarseBox(box, BLOCK_VOXELS), steps = BLOCK_VOXELS / STEP;
    const across = Math.max(max[0] - min[0], max[2] - min[2]) * steps + 3;
    if (across !== this.#lattice.across) this.#lattice = new Lattice(across, this.#surfaces.length);
    const lattice = this.#lattice, { sites, heights } = lattice, metres = STEP * cellVoxels * voxelSize;
    const i0 = lattice.firstX = min[0] * steps - 1, k0 = lattice.firstZ = min[2] * steps - 1;
    const reach = coarseBox(box, STEP);
    const west = reach.min[0] - i0 - 1,
      east = reach.max[0] - i0 + 1,
      north = reach.min[2] - k0 - 1,
      south = reach.max[2] - k0 + 1;
    for (let k = north; k <= south; k++) {
      for (let i = west, at = west + k * across; i <= east; i++, at++) {
        heights[at] = this.#ground.sampleField((i0 + i) * metres, (k0 + k) * metres, sites[at]!, how).altitude /
          voxelSize;
        visit?.(at);
      }
    }
    for (
      let at = 0, whole = (east - west + 1) * (south - north + 1) === heights.length;
      !whole && at < heights.length;
      at++
    ) {
      heights[at] = heights[clamp(at % across, west, east) + across * clamp(Math.floor(at / across), north, south)]!;
    }
    for (let k = north + 1; k < south; k++) {
      for (let i = west + 1, at = i + k * across; i < east; i++, at++) {
        const rise = norm(heights[at + 1]! - heights[at - 1]!, heights[at + across]! - heights[at - across]!);
        sites[at]!.gradient = rise / (2 * STEP * cellVoxels);
      }
    }
    this.#fitSurfaces({ west, east, north, south }, metres);
    return lattice;
  }

  /** Finds each surface's fit at the points inside a frame, unless it is far from them or lies under one that covers them all. */
  #fitSurfaces(frame: Frame, metres: number): void {
    const { sites, fits, across, firstX, firstZ } = this.#lattice, { west, east, north, south } = frame;
    const region = regionOf(this.#lattice, frame, metres);
    for (let s = fits.length - 1, covered = false; s >= 0; s--) {
      const own = fits[s]!, { fit, bestFit, fringe = 0 } = this.#surfaces[s]!;
      const edge = Math.max(fringe, FRAY_METRES) + ROUNDING;
      if (covered || (bestFit && bestFit(region) <= -edge)) {
        own.fill(-Number.MAX_VALUE);
        continue;
      }
      covered = true;
      for (let k = north + 1; k < south; k++) {
        for (let i = west + 1, at = i + k * across; i < east; i++, at++) {
          own[at] = fit((firstX + i) * metres, (firstZ + k) * metres, sites[at]!);
          covered &&= own[at]! > edge;
        }
      }
    }
  }

  /** The surface of each column of cells, or `undefined` if no surface comes near the tile. */
  surfaceOn(
    lattice: Lattice,
    { cellVoxels, voxelSize }: TileRequest,
  ): Topping | undefined {
    const usual = Math.min(FRAY_METRES, FRAY_VOXELS * voxelSize), frequency = cellVoxels * voxelSize / usual;
    const near = this.#surfaces
      .map(({ voxel, mostFray, fringe }, s) => ({
        voxel,
        fits: lattice.fits[s]!,
        blends: Boolean(fringe),
        specks: hash(this.#seed, s, 1) >>> 2,
        fray: fringe ? fringe / 2 : Math.min(usual, mostFray),
      }))
      .filter(({ fits, fray }) => isAnyAbove(fits, -fray)).reverse();
    if (near.length === 0) return undefined;
    // Most squares of the lattice lie well inside or outside each surface, and their columns need no look of their own.
    const seed = this.#seed, { firstSurfaces } = lattice;
    for (let at = 0; at < firstSurfaces.length - lattice.across - 1; at++) {
      let s = 0;
      while (s < near.length && lattice.most(near[s]!.fits, at) < -near[s]!.fray - ROUNDING) s++;
      firstSurfaces[at] = s < near.length && lattice.least(near[s]!.fits, at) > near[s]!.fray + ROUNDING ? ~s : s;
    }
    const lookAt = (x: number, z: number, first: number): Voxel | undefined => {
      // The first surface whose fringe the column lies in, and how far in. It blends with the next that has the most of it.
      let over: Voxel | undefined, step = 0, found: Voxel | undefined;
      for (let s = first; s < near.length && !found; s++) {
        const { voxel, fits, fray, blends, specks } = near[s]!, fit = lattice.between(fits, x, z);
        if (fit <= -fray) continue;
        if (fit > fray) found = voxel;
        else if (!blends) found = fit > fray * noise2(seed, x * frequency, z * frequency) ? voxel : undefined;
        else {
          const own = stepAt(fit / fray, specks, x, z);
          if (own > (over ? FRINGE_STEPS / 2 : FRINGE_STEPS)) found = voxel;
          else if (!over && own > 0) over = voxel, step = own;
        }
      }
      return over ? this.#fringes!.get(fringeKey(over[0]!, (found ?? this.#top!)[0]!))![step - 1] : found;
    };
    return {
      at(x, z): Voxel | undefined {
        const first = firstSurfaces[lattice.squareOf(x, z)]!;
        return first < 0 ? near[~first]!.voxel : lookAt(x, z, first);
      },
      sharing(x, z): number {
        const first = firstSurfaces[lattice.squareOf(x, z)]!;
        if (first < 0 || first === near.length) return STEP;
        // The steps of a fringe differ little, so in far rings four columns share one.
        return cellVoxels > 1 && near[first]!.blends ? 2 : 1;
      },
    };
  }
}

function regionOf(
  { sites, across, firstX, firstZ }: Lattice,
  { west, east, north, south }: Frame,
  metres: number,
): Region {
  let low = Infinity, high = -Infinity, gentlest = Infinity, steepest = 0, wettest = Infinity, driest = -Infinity;
  for (let k = north + 1; k < south; k++) {
    for (let i = west + 1; i < east; i++) {
      const site = sites[i + k * across]!, above = aboveAnyWater(site);
      low = Math.min(low, site.altitude), high = Math.max(high, site.altitude);
      gentlest = Math.min(gentlest, site.gradient), steepest = Math.max(steepest, site.gradient);
      wettest = Math.min(wettest, above), driest = Math.max(driest, above);
    }
  }
  return {
    middle: [(firstX + (west + east) / 2) * metres, (firstZ + (north + south) / 2) * metres],
    radius: norm(east - west, south - north) / 2 * metres,
    altitude: [low, high],
    gradient: [gentlest, steepest],
    aboveWater: [wettest, driest],
  };
}

function isAnyAbove(values: Float64Array, limit: number): boolean {
  for (let i = 0; i < values.length; i++) if (values[i]! > limit) return true;
  return false;
}
