import type { Gpu } from "../frame.ts";
import type { RasterSource } from "../passes/raster.ts";

/** Props and actors. */
export function actorSource(_gpu: Gpu): RasterSource {
  return { prepare: () => false, draw: () => {} };
}
