import { clamp, smoothstep } from "@coppice/voxel/internal";
import { hashText } from "@coppice/voxel/random";
import { areaField, type Field, noiseField, noiseReach } from "../generator/fields.ts";
import type { Interval, Point, SceneTerrain } from "../landscape.ts";
import { erosionField } from "./erosion.ts";
import { gridRange, type HeightGrid } from "./height_grid.ts";
import { heightmapField } from "./heightmap.ts";

/** A place that a program gives the altitude of. Lengths are metres. */
export interface GroundPlace {
  /** Where it is along x. */
  readonly x: number;
  /** Where it is along z. */
  readonly z: number;
  /** The altitude that the scene's level, heightmap, noise, mounds and hollows give it. */
  readonly altitude: number;
}

/** What shapes the ground besides the terrain's own keys. */
export interface Relief {
  readonly seed: number;
  readonly center: Point;
  /** The terrain's heightmap, read from its file. */
  readonly heightmap?: HeightGrid;
  /** A program's own height function, and the altitudes that it is held to. */
  readonly height?: (place: GroundPlace) => number;
  readonly heightRange?: Interval;
  /** What the terrain's erosion adds. */
  readonly erosion?: HeightGrid;
}

/** The broad shape of the ground, before cliffs, pads, water and paths. */
export interface Upland {
  readonly altitude: Field;
  /** Altitudes that it never leaves. */
  readonly range: Interval;
}

/** Adds up the level, the heightmap, the noise and the mounds, lets a program change the sum, and erodes that. */
export function uplandOf(
  { level, noise, mounds }: Pick<SceneTerrain<unknown>, "level" | "noise" | "mounds">,
  relief: Relief,
): Upland {
  const { seed, center, heightmap, height, heightRange, erosion } = relief;
  const rises = [
    ...heightmap ? [heightmapField(heightmap)] : [],
    ...noise.map((layer, i) => noiseField(layer, { scene: seed, own: hashText(seed, `noise ${i}`) }, center)),
    ...mounds.map((mound): Field => {
      const radii = areaField(mound, seed, true);
      return (x, z) => mound.height * (1 - smoothstep(0, 1, radii(x, z)));
    }),
  ];
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const reach = sum(noise.map(noiseReach)), [lowest, highest] = heightmap ? gridRange(heightmap) : [0, 0];
  const [low, high] = heightRange ?? [
    level - reach + sum(mounds.map(({ height }) => Math.min(height, 0))) + lowest,
    level + reach + sum(mounds.map(({ height }) => Math.max(height, 0))) + highest,
  ];
  const worn = erosion && erosionField(erosion);
  return {
    range: [low, high],
    altitude(x, z): number {
      let altitude = level;
      for (const rise of rises) altitude += rise(x, z);
      if (height) altitude = checked(height({ x, z, altitude }), x, z);
      if (worn) altitude += worn(x, z);
      return heightRange || worn ? clamp(altitude, low, high) : altitude;
    },
  };
}

function checked(altitude: number, x: number, z: number): number {
  if (Number.isFinite(altitude)) return altitude;
  throw new RangeError(
    `Cannot build a scene: its height function gives ${altitude} at (${x}, ${z}), not a number of metres`,
  );
}
