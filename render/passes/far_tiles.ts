import { FAR_TILE, farTilesShader } from "@coppice/shaders/internal";
import { dispatch, type Frame } from "../frame.ts";
import type { Recipe } from "../gpu/program.ts";

/** The pipeline of {@linkcode findFarTiles}. */
export const FAR_TILES: Recipe = { label: "culling", shader: farTilesShader };

/** Fills `farTiles` from this frame's rays, unless that has been done. */
export function findFarTiles(frame: Frame): void {
  if (frame.farTiles) return;
  frame.farTiles = true;
  dispatch(frame, FAR_TILES, Math.ceil(frame.traced.width / FAR_TILE), Math.ceil(frame.traced.height / FAR_TILE));
}
