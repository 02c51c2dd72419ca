import type { Vec3 } from "@coppice/voxel";
import { norm } from "@coppice/voxel/internal";
import { hash, hashText, hashUnit, Random } from "@coppice/voxel/random";
import type { Planting } from "../definition.ts";
import type { Area, Point } from "../landscape.ts";
import { areaReach, type Field } from "./fields.ts";
import type { Ground } from "./ground.ts";
import { mapFit, siteFit } from "./habitat.ts";
import { PlotCache } from "./plot_cache.ts";
import { aboveAnyWater, newSite, type Site } from "./site.ts";

/** One of a planting's models, where it stands. Lengths are metres. */
export interface Plant {
  readonly position: Vec3;
  /** Which of the planting's `models.length * variants` specimens it is. */
  readonly specimen: number;
}

/** A rectangle on the map, in metres. */
export interface Rectangle {
  readonly min: Point;
  readonly max: Point;
}

/** Places tried in a plot before it is left empty. */
const TRIES = 6;
/** The distance over which the slope under a plant is measured. */
const SLOPE_STEP = 0.25;

/**
 * Decides where a planting's models stand, as a pure function of place.
 *
 * The map is cut into square plots, at least `spacing` wide, that each hold at most one plant. Plots take turns in
 * four phases, like the corners of a 2 x 2 pattern, and each keeps away from its neighbours of earlier phases. So a
 * plot depends only on others within three plots of it.
 */
export class Planter {
  /** The side of a plot, in metres. */
  readonly plotSide: number;
  readonly #planting: Planting;
  readonly #ground: Ground;
  readonly #avoid: readonly Point[];
  readonly #seed: number;
  readonly #mapFit: Field;
  readonly #siteFit: (site: Site) => number;
  readonly #heightFit: (site: Site) => number;
  readonly #site: Site = newSite();
  readonly #spots: PlotCache = new PlotCache(2, (i, k) => this.#spot(i, k));
  readonly #bases: PlotCache = new PlotCache(3, (i, k) => this.#base(i, k));

  /** `avoid` lists further places to keep `spacing` from. */
  constructor(planting: Planting, ground: Ground, { seed, avoid }: { seed: number; avoid: readonly Point[] }) {
    this.#planting = planting;
    this.#ground = ground;
    this.#avoid = avoid;
    this.#seed = plantingSeed(planting, seed);
    this.plotSide = Math.max(1 / Math.sqrt(planting.density), planting.spacing);
    this.#mapFit = mapFit(planting, { scene: seed, own: this.#seed });
    this.#siteFit = siteFit(planting);
    this.#heightFit = siteFit({ ...planting, slope: undefined });
  }

  /** The plants that stand in a rectangle. Any two come in the same order from every rectangle that holds both. */
  within(rectangle: Rectangle): Plant[] {
    const { min, max } = confine(rectangle, this.#planting.within), side = this.plotSide, plants: Plant[] = [];
    const { models, variants } = this.#planting, bases = this.#bases.slots;
    if (side === Infinity) return plants;
    for (let k = Math.floor(min[1] / side); k * side < max[1]; k++) {
      for (let i = Math.floor(min[0] / side); i * side < max[0]; i++) {
        const at = this.#bases.find(i, k);
        if (!at) continue;
        const x = bases[at]!, z = bases[at + 2]!;
        if (x < min[0] || x >= max[0] || z < min[1] || z >= max[1]) continue;
        const specimen = Math.floor(hashUnit(this.#seed, i, 1, k) * models.length * variants);
        plants.push({ position: [x, bases[at + 1]!, z], specimen });
      }
    }
    return plants;
  }

  #base(i: number, k: number): Vec3 | undefined {
    const { slope, spacing, margin, floating, aboveWater, above } = this.#planting;
    const at = this.#spots.find(i, k);
    if (!at) return undefined;
    const x = this.#spots.slots[at]!, z = this.#spots.slots[at + 1]!;
    if (this.#mapFit(x, z) < 0) return undefined;
    if (this.#avoid.some((other) => norm(x - other[0], z - other[1]) < spacing)) return undefined;
    if (this.#ground.pavings.some(({ outside }) => outside(x, z) < margin)) return undefined;
    const site = this.#ground.sample(x, z, this.#site);
    const submerged = aboveAnyWater(site) < 0;
    if (floating ? !submerged : submerged && !aboveWater) return undefined;
    if (this.#heightFit(site) < 0) return undefined;
    // The slope takes four more samples of the ground, so it is tried last.
    if (slope) site.gradient = this.#ground.gradient(x, z, SLOPE_STEP);
    if (slope && this.#siteFit(site) < 0) return undefined;
    if (this.#ground.isHollow([x, site.altitude, z])) return undefined;
    const y = floating ? this.#ground.waterLevel(site) : site.altitude;
    return [x, y + above, z];
  }

  #spot(i: number, k: number): Point | undefined {
    const { spacing } = this.#planting, side = this.plotSide;
    const random = new Random(hash(this.#seed, i, 0, k));
    for (let tries = 0; tries < TRIES; tries++) {
      const x = (i + random.next()) * side, z = (k + random.next()) * side;
      if (spacing === 0 || this.#isClear(i, k, x, z)) return [x, z];
    }
    return undefined;
  }

  /** Whether a place in a plot keeps its distance from the spots of the neighbours whose turns come earlier. */
  #isClear(i: number, k: number, x: number, z: number): boolean {
    const { spacing } = this.#planting, spots = this.#spots, { slots } = spots;
    for (let row = k - 1; row <= k + 1; row++) {
      for (let column = i - 1; column <= i + 1; column++) {
        const at = phaseOf(column, row) < phaseOf(i, k) ? spots.find(column, row) : 0;
        if (at && norm(x - slots[at]!, z - slots[at + 1]!) < spacing) return false;
      }
    }
    return true;
  }
}

function phaseOf(i: number, k: number): number {
  return (i & 1) + 2 * (k & 1);
}

/** How many of a planting stand on a square metre of its habitat, at the most. */
export function densityOf({ density, spacing }: Planting): number {
  return Math.min(density, 1 / (spacing * spacing));
}

/** The seed of a planting's own choices and patches. */
export function plantingSeed({ id }: Planting, sceneSeed: number): number {
  return hashText(sceneSeed, `planting ${id}`);
}

/** The part of a rectangle that an area can reach. */
export function confine({ min, max }: Rectangle, area: Area | undefined): Rectangle {
  if (!area) return { min, max };
  const [x, z] = area.at, reach = areaReach(area);
  return {
    min: [Math.max(min[0], x - reach), Math.max(min[1], z - reach)],
    max: [Math.min(max[0], x + reach), Math.min(max[1], z + reach)],
  };
}
