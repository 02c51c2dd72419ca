// The tables of a terrain's larger forms.
import * as z from "zod";
import { fields as f } from "../../toml/mod.ts";
import type { Cave, Cliff, Erosion, Heightmap, River } from "../landscape.ts";
import { SCENE_LIMITS } from "../limits.ts";
import {
  AREA_KEYS,
  course,
  ends,
  fringe,
  gap,
  interval,
  length,
  line,
  list,
  place,
  point,
  share,
  sides,
  voxel,
} from "./schema_fields.ts";

const { features, erosionCells, metres } = SCENE_LIMITS;

/** The `[terrain.heightmap]` table. */
export const HEIGHTMAP: z.ZodType<Heightmap> = z.object({
  file: f.path().describe("A PNG file, from this file's folder"),
  size: sides().describe("The width of the land that it shows, or [x, z]"),
  height: f.pair({ min: -metres, max: metres }).optional().describe("The altitudes of black and white"),
  encoding: f.keyword(["grey", "terrain-rgb"]).default("grey").describe("How a pixel gives an altitude"),
  at: point().optional().describe("The middle of that land; by default, the scene's centre"),
});

/** The `[terrain.erosion]` table. */
export const EROSION: z.ZodType<Erosion> = z.object({
  strength: share().default(0.6).describe("How far it has gone"),
  size: length().optional().describe("The side of the square that is worn; by default, the scene and its backdrop"),
  cells: f.integer({ min: 16, max: erosionCells }).default(256).describe(
    "How many cells lie along that side; more give finer gullies, and take longer",
  ),
});

const CLIFF_STRATUM = z.object({
  voxel: voxel("its beds"),
  thickness: f.range({ above: 0, max: metres }).describe("The thickness, or range of thicknesses, of its beds"),
  recess: gap().default(0).describe("How far it has weathered back into the face"),
});

/** A `[[terrain.cliff]]` table. */
export const CLIFF: z.ZodType<Cliff<string>> = z.object({
  points: course().describe("The line of its brink, with the high ground on the left, or inside a loop"),
  height: length().describe("How far it raises the land"),
  back: length().optional().describe("How far behind the brink the land sinks back; by default, 8 heights"),
  wobble: gap().optional().describe("How far the brink wanders; by default, 0.12 of the height"),
  ledges: gap().optional().describe("The width of its ledges; by default, 0.06 of the height"),
  overhang: gap().optional().describe("How far its foot is undercut; by default, 0.1 of the height"),
  roughness: share().default(0.6).describe("How far its crags stand out and its fissures cut in"),
  top: voxel("what grows on its ledges").optional(),
  tide: voxel("its rock within reach of the water").optional(),
  stratum: list(CLIFF_STRATUM, features).describe("The kinds of bed, which repeat down its face"),
}).transform(({ stratum, top, tide, ...cliff }) => ({
  ...cliff,
  wobble: cliff.wobble ?? 0.12 * cliff.height,
  ledges: cliff.ledges ?? 0.06 * cliff.height,
  overhang: cliff.overhang ?? 0.1 * cliff.height,
  top: top === undefined ? undefined : { voxel: top },
  tide: tide === undefined ? undefined : { voxel: tide },
  strata: stratum,
}));

/** A `[[terrain.cave]]` table. */
export const CAVE: z.ZodType<Cave> = z.object({
  points: line(place(), "[x, y, z] or [x, z]").optional().describe("The middle of a passage's floor"),
  wavelength: length().optional().describe("Makes a system of passages instead, about this far apart"),
  width: ends().default([3, 3]).describe("Its width, or [start, end]; in a system, [least, most]"),
  height: ends().optional().describe("Its height, likewise; by default, its width"),
  roughness: share().default(0.6).describe("How uneven its walls are"),
  altitude: interval().optional().describe("The altitudes that a system keeps within"),
  within: z.object(AREA_KEYS).optional().describe("The area that a system keeps within"),
}).transform((cave) => ({ ...cave, height: cave.height ?? cave.width }));

/** A `[[terrain.river]]` table. */
export const RIVER: z.ZodType<River<string>> = z.object({
  voxel: voxel("the water"),
  points: course().describe("The line that it follows from whichever end is higher, with the corners rounded"),
  width: ends().default([2, 2]).describe("Its width, or [start, end]"),
  depth: length().default(0.4).describe("Its depth in the middle"),
  bank: length().optional().describe("The width of the slope that joins it to the ground; by default, its width"),
  speed: f.number({ min: 0, max: 20 }).default(0.8).describe("How fast it runs where it is calm, in metres a second"),
  step: length().optional().describe("With this, it lies in level pools, and drops about so far from each to the next"),
  bed: voxel("its bed").optional(),
  fringe: fringe("its bed"),
}).transform(({ bed, ...river }) => ({
  ...river,
  bank: river.bank ?? Math.max(...river.width),
  bed: bed === undefined ? undefined : { voxel: bed },
}));
