import { cosDegrees, hashText, sinDegrees } from "@coppice/voxel";
import type { Cover, Habitat, Interval, Point } from "../landscape.ts";
import { beyondArea, type Field, outsideField, patchField, type Seeds } from "./fields.ts";
import { aboveAnyWater, type Site } from "./site.ts";

/**
 * How well a place suits a habitat: positive where it does. It passes smoothly through zero at the habitat's edge, at
 * very roughly one a metre, so it can be interpolated between samples and roughened with noise.
 */
export type Fit = (x: number, z: number, site: Site) => number;

/** Fits are clamped to this, so that one far-off condition cannot skew the interpolation near another's edge. */
const FULL_FIT = 1000;
/** Metres across that a metre of height, and a unit of gradient, count as. */
const ACROSS_PER_HEIGHT = 5;
const ACROSS_PER_GRADIENT = 5;

function inside(value: number, interval: Interval): number {
  return Math.min(value - interval[0], interval[1] - value);
}

/** Level ground is well inside a range of slopes from 0, not on its edge; and likewise a cliff. */
export function gradients([low, high]: Interval): Interval {
  const tangent = (degrees: number) => sinDegrees(degrees) / cosDegrees(degrees);
  return [low <= 0 ? -Infinity : tangent(low), high >= 90 ? Infinity : tangent(high)];
}

/** The fit of those of a habitat's conditions that need no knowledge of the ground, and so are cheap to try first. */
export function mapFit(habitat: Habitat, seeds: Seeds): Field {
  const inPatch = habitat.patches && patchField(habitat.patches, seeds);
  const outside = habitat.within && outsideField(habitat.within, seeds.scene);
  const clearings = habitat.clearings.map((area) => outsideField(area, seeds.scene));
  return (x, z) => {
    let fit = outside ? Math.min(-outside(x, z), FULL_FIT) : FULL_FIT;
    if (inPatch) fit = Math.min(fit, inPatch(x, z));
    for (const clearing of clearings) fit = Math.min(fit, clearing(x, z));
    return fit;
  };
}

/** The fit of the others. */
export function siteFit({ slope, altitude, aboveWater }: Habitat): (site: Site) => number {
  const gradient = slope && gradients(slope);
  return (site) => {
    let fit = FULL_FIT;
    if (gradient) fit = Math.min(fit, inside(site.gradient, gradient) * ACROSS_PER_GRADIENT);
    if (altitude) fit = Math.min(fit, inside(site.altitude, altitude) * ACROSS_PER_HEIGHT);
    if (aboveWater) fit = Math.min(fit, inside(aboveAnyWater(site), aboveWater) * ACROSS_PER_HEIGHT);
    return fit;
  };
}

/** What is known of all the places in a square of the map. */
export interface Region {
  readonly middle: Point;
  /** From its middle to its corners. */
  readonly radius: number;
  readonly altitude: Interval;
  readonly gradient: Interval;
  readonly aboveWater: Interval;
}

/** A number that a habitat's fit is above nowhere in a region. */
export function bestFit({ slope, altitude, aboveWater, within }: Habitat): (region: Region) => number {
  const gradient = slope && gradients(slope);
  const overlap = (found: Interval, wanted: Interval | undefined) =>
    wanted ? Math.min(found[1] - wanted[0], wanted[1] - found[0]) : Infinity;
  return (region) =>
    Math.min(
      overlap(region.gradient, gradient) * ACROSS_PER_GRADIENT,
      overlap(region.altitude, altitude) * ACROSS_PER_HEIGHT,
      overlap(region.aboveWater, aboveWater) * ACROSS_PER_HEIGHT,
      within ? -beyondArea(within, region.middle, region.radius) : Infinity,
    );
}

/** The voxel and the fit of each of a terrain's covers. */
export function coverFits<Voxel>(covers: readonly Cover<Voxel>[], seed: number): { voxel: Voxel; fit: Fit }[] {
  return covers.map((cover, i) => ({
    voxel: cover.voxel,
    fit: habitatFit(cover, { scene: seed, own: hashText(seed, `cover ${i}`) }),
  }));
}

/** The fit of a whole habitat: that of its least suited condition. */
export function habitatFit(habitat: Habitat, seeds: Seeds): Fit {
  const onMap = mapFit(habitat, seeds), onSite = siteFit(habitat);
  return (x, z, site) => Math.max(Math.min(onSite(site), onMap(x, z)), -FULL_FIT);
}
