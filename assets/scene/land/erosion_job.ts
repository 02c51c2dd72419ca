import type { ModuleJob } from "@coppice/voxel/jobs";
import { erode, type ErosionJob } from "./erosion.ts";
import type { HeightGrid } from "./height_grid.ts";
import { type Relief, uplandOf } from "./upland.ts";

/** All that an erosion follows from. It is plain data, unless its relief has a height function. */
export interface Land extends Omit<ErosionJob, "ground" | "center" | "seed"> {
  readonly terrain: Parameters<typeof uplandOf>[0];
  readonly relief: Relief;
}

/** Erodes a land's upland. */
export function erodeLand({ terrain, relief, ...job }: Land): HeightGrid {
  return erode({ ...job, center: relief.center, seed: relief.seed, ground: uplandOf(terrain, relief).altitude });
}

/** The factory of {@linkcode EROSION_JOB}. */
export default function createEroder(): typeof erodeLand {
  return erodeLand;
}

/** {@linkcode erodeLand}, for any thread. */
export const EROSION_JOB: ModuleJob<Land, HeightGrid> & { readonly name: string } = {
  name: "coppice/erosion",
  module: import.meta.url,
  create: createEroder,
};
