// The ground of a scene as plain data, with defaults filled in. Lengths are metres and angles degrees. `Voxel` is how
// a voxel type is referred to: by name in a parsed file, and by id once the scene is bound to a palette.
import type { Cave, Cliff, Erosion, Heightmap, River } from "./landforms.ts";
import type { Area, Interval, Point } from "./places.ts";

export type * from "./landforms.ts";
export type * from "./places.ts";

/** One layer of hills or bumps. */
export interface NoiseLayer {
  /** Rolling, sharp-crested, or rounded with sharp valleys. */
  readonly kind: "rolling" | "ridged" | "billowy";
  /** The distance from one rise to the next. */
  readonly wavelength: number;
  /** How far the first octave rises and falls. */
  readonly amplitude: number;
  /** How many times it is repeated at half the wavelength. */
  readonly octaves: number;
  /** Each octave's amplitude over that of the one before. */
  readonly roughness: number;
  /** The distances from the scene's centre over which it fades in. */
  readonly beyond?: Interval;
  /** Limits it to patches. */
  readonly patches?: Patches;
}

/** A rise; with a negative height, a hollow. */
export interface Mound extends Area {
  /** What it adds at its centre. */
  readonly height: number;
}

/** Level ground to build on. */
export interface Pad<Voxel> extends Area {
  /** Whether `radius` is the half extents of a rectangle instead. */
  readonly square: boolean;
  /** Its altitude; by default that of the ground at its centre. */
  readonly level?: number;
  /** The width of the slope that joins it to the ground. */
  readonly blend: number;
  /** Its surface. */
  readonly voxel?: Voxel;
  /** The width over which its surface blends into the ground round it. Without one, its edge is sharp. */
  readonly fringe?: number;
}

/** A track worn into the ground. */
export interface Path<Voxel> {
  /** The line it follows, with the corners rounded. */
  readonly points: readonly Point[];
  /** Its width. */
  readonly width: number;
  /** How far its middle is worn down. */
  readonly depth: number;
  /** Its surface. */
  readonly voxel?: Voxel;
  /** The width over which its surface blends into the ground round it. Without one, its edge is sharp. */
  readonly fringe?: number;
}

/** Water that fills all ground below a level. */
export interface Lake<Voxel> {
  /** The water. */
  readonly voxel: Voxel;
  /** The altitude of its surface. */
  readonly level: number;
  /** How far out from its shores and rocks it foams. */
  readonly surf?: number;
  /** How far above its level its highest waves are drawn. */
  readonly swell?: number;
}

/** Water in a basin of its own. */
export interface Pool<Voxel> extends Area {
  /** The water. */
  readonly voxel: Voxel;
  /** The altitude of its surface; by default just below the lowest ground on its edge. */
  readonly level?: number;
  /** Its depth in the middle. */
  readonly depth: number;
  /** The width of the slope that joins it to the ground. */
  readonly bank: number;
}

/** Irregular patches that cover a share of the map. */
export interface Patches {
  /** The width of a typical patch. */
  readonly size: number;
  /** The share covered, 0 to 1. */
  readonly share: number;
  /** Patches of one name and size lie in the same places. */
  readonly name?: string;
}

/** Where a cover lies or a planting grows: every condition given must hold. */
export interface Habitat {
  /** The ground's slope. */
  readonly slope?: Interval;
  /** The ground's altitude. */
  readonly altitude?: Interval;
  /** The ground's height above the water nearby; negative under it. */
  readonly aboveWater?: Interval;
  /** Only in these patches. */
  readonly patches?: Patches;
  /** Only in this area. */
  readonly within?: Area;
  /** Not in these areas. */
  readonly clearings: readonly Area[];
}

/** A surface that takes the place of the top stratum. */
export interface Cover<Voxel> extends Habitat {
  /** The surface. */
  readonly voxel: Voxel;
  /** The width over which it blends into the ground round it. Without one, its edge is sharp. */
  readonly fringe?: number;
}

/** A layer of the ground. */
export interface SceneStratum<Voxel> {
  /** What it is made of. */
  readonly voxel: Voxel;
  /** Its thickness. The last stratum has none: it reaches the bottom. */
  readonly thickness?: number;
}

/** The shape of the ground, what it is made of, and the water on it. */
export interface SceneTerrain<Voxel> {
  /** The altitude that the noise rises and falls about. */
  readonly level: number;
  /** How far down it is solid: below its lowest point, or below each place if the scene is streamed. */
  readonly depth: number;
  /** Layers of hills and bumps, which add up. */
  readonly noise: readonly NoiseLayer[];
  /** Mounds and hollows. */
  readonly mounds: readonly Mound[];
  /** Level areas. */
  readonly pads: readonly Pad<Voxel>[];
  /** Tracks. */
  readonly paths: readonly Path<Voxel>[];
  /** Water at one level everywhere. */
  readonly lake?: Lake<Voxel>;
  /** Water in basins. */
  readonly pools: readonly Pool<Voxel>[];
  /** The layers of the ground, from the top down. */
  readonly strata: readonly SceneStratum<Voxel>[];
  /** Surfaces; the last that fits a place wins. */
  readonly covers: readonly Cover<Voxel>[];
  /** A picture of altitudes, which is added to `level`. */
  readonly heightmap?: Heightmap;
  /** The wearing of valleys into the heightmap, noise and mounds. */
  readonly erosion?: Erosion;
  /** Faces of rock. */
  readonly cliffs?: readonly Cliff<Voxel>[];
  /** Passages underground. */
  readonly caves?: readonly Cave[];
  /** Running water. */
  readonly rivers?: readonly River<Voxel>[];
}

/** A coat of snow, moss or sand on whatever faces the sky. Its `slope` is that of the voxels, models included. */
export interface Dusting<Voxel> extends Habitat {
  /** What it is made of. */
  readonly voxel: Voxel;
  /** How deep it lies on open, level ground. At 0 it only takes the place of the top voxel. */
  readonly depth: number;
  /** The share of the leaves under the open sky that it colours. */
  readonly leaves: number;
}
