import * as z from "zod";
import { fields as f } from "../../toml/mod.ts";
import type { SceneTerrain } from "../landscape.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { CAVE, CLIFF, EROSION, HEIGHTMAP, RIVER } from "./landform_schema.ts";
import {
  AREA_KEYS,
  fringe,
  gap,
  HABITAT_KEYS,
  interval,
  length,
  line,
  list,
  PATCHES,
  point,
  share,
  signed,
  voxel,
} from "./schema_fields.ts";

const { features, octaves, metres } = SCENE_LIMITS;

const NOISE = z.object({
  kind: f.keyword(["rolling", "ridged", "billowy"]).default("rolling").describe("The shape of its crests and valleys"),
  wavelength: length().describe("The distance from one rise to the next"),
  amplitude: gap().describe("How far the first octave rises and falls"),
  octaves: f.integer({ min: 1, max: octaves }).default(3).describe(
    "How many times it repeats, each at half the wavelength",
  ),
  roughness: share().default(0.45).describe("Each octave's amplitude over that of the one before"),
  beyond: interval({ min: 0, max: metres }).optional().describe("The distances from the centre over which it fades in"),
  patches: PATCHES.optional().describe("Limits it to irregular patches"),
});

const MOUND = z.object({ ...AREA_KEYS, height: signed().describe("What it adds at its centre") });
const HOLLOW = z.object({ ...AREA_KEYS, depth: signed().describe("What it takes away at its centre") });

const PAD = z.object({
  ...AREA_KEYS,
  wobble: f.number({ min: 0, max: 0.5 }).default(0).describe("How far a round pad's edge wanders"),
  square: f.boolean().default(false).describe("Makes it a rectangle, with radius as its half extents"),
  level: signed().optional().describe("Its altitude; by default that of the ground at its centre"),
  blend: gap().default(2).describe("The width of the slope that joins it to the ground"),
  voxel: voxel("its surface").optional(),
  fringe: fringe("its surface"),
});

const PATH = z.object({
  points: line(point()).describe("The line it follows, with the corners rounded"),
  width: length().default(1).describe("Its width"),
  depth: gap().default(0).describe("How far its middle is worn down"),
  voxel: voxel("its surface").optional(),
  fringe: fringe("its surface"),
});

const POOL = z.object({
  ...AREA_KEYS,
  voxel: voxel("the water"),
  level: signed().optional().describe("The altitude of its surface; by default just below the ground at its edge"),
  depth: length().default(0.6).describe("Its depth in the middle"),
  bank: length().optional().describe("The width of the slope that joins it to the ground; by default, its radius"),
}).transform((pool) => ({ ...pool, bank: pool.bank ?? Math.min(...pool.radius) }));

const LAKE = z.object({
  voxel: voxel("the water"),
  level: signed().describe("The altitude of its surface"),
  surf: f.number({ min: 0, max: 16 }).optional().describe("How far out from its shores and rocks it foams"),
  swell: f.number({ min: 0, max: 4 }).optional().describe("How far above its level its highest waves are drawn"),
});

const STRATUM = z.object({
  voxel: voxel("the layer"),
  thickness: length().optional().describe("Its thickness; the last stratum has none, and reaches the bottom"),
});

const COVER = z.object({ voxel: voxel("the surface"), fringe: fringe("it"), ...HABITAT_KEYS })
  .transform(({ above_water, ...cover }) => ({ ...cover, aboveWater: above_water }));

/** The `[terrain]` table. */
export const TERRAIN: z.ZodType<SceneTerrain<string>> = z.object({
  level: signed().default(0).describe("The altitude that the noise rises and falls about"),
  depth: length().default(4).describe("How far down it is solid: below its lowest point, or each place if streamed"),
  heightmap: HEIGHTMAP.optional().describe("A picture of altitudes, which is added to the level"),
  noise: list(NOISE, features).describe("Layers of hills and bumps, which add up"),
  mound: list(MOUND, features).describe("Local rises"),
  hollow: list(HOLLOW, features).describe("Local dips"),
  erosion: EROSION.optional().describe("Wears valleys and ridges into the ground"),
  cliff: list(CLIFF, features).describe("Faces of bedded rock, with the land raised behind them"),
  pad: list(PAD, features).describe("Level ground to build on"),
  path: list(PATH, features).describe("Tracks worn into the ground"),
  pool: list(POOL, features).describe("Water in basins of its own"),
  river: list(RIVER, features).describe("Running water, in a bed that it cuts"),
  cave: list(CAVE, features).describe("Passages underground"),
  lake: LAKE.optional().describe("Water that fills all ground below a level"),
  stratum: list(STRATUM, features).describe("The layers of the ground, from the top down"),
  cover: list(COVER, features).describe("Surfaces that replace the top stratum; the last that fits a place wins"),
}).transform(({ mound, hollow, pad, path, pool, stratum, cover, cliff, river, cave, ...rest }) => ({
  ...rest,
  mounds: [...mound, ...hollow.map(({ depth, ...area }) => ({ ...area, height: -depth }))],
  pads: pad,
  paths: path,
  pools: pool,
  strata: stratum,
  covers: cover,
  ...(cliff.length > 0 && { cliffs: cliff }),
  ...(river.length > 0 && { rivers: river }),
  ...(cave.length > 0 && { caves: cave }),
}));
