/**
 * The passes and layouts of `@coppice/render`. They may change in any release.
 *
 * @internal
 * @module
 */
export * from "./link.ts";
export { frame, frameTypes, MAX_LIGHTS, TILE_PIXELS } from "./frame.ts";
export { SORTED_TILE_PIXELS } from "./tile_sort.ts";
export { FAR } from "./maths.ts";
export { BYTES_FORMAT, DEPTH_FORMAT, floatInput, PAIR_FORMAT } from "./gbuffer/formats.ts";
export { DISTANCE_FORMAT } from "./gbuffer/raster.ts";
export { unpackDepths } from "./gbuffer/surfaces.ts";
export { Laying, MAX_HEAP_PAGES, MAX_VOLUMES, Optics, VolumeLayout, worldTypes } from "./world/layout.ts";
export { HierarchyLayout } from "./world/hierarchy.ts";
export { visibilityShader } from "./passes/visibility.ts";
export { grassDrawingShader, stillGrassDrawingShader } from "./passes/grass_drawing.ts";
export * from "./passes/grass_sowing.ts";
export { grassTypes, MAX_WALKERS } from "./plants/field.ts";
export { BladeLayout, bladeTypes } from "./plants/blade.ts";
export { FAR_TILE, farTilesShader } from "./gbuffer/far_tiles.ts";
export type { Vec3 } from "@coppice/voxel";
export { windGustAt } from "./world/wind.ts";
export { ReliefLayout, reliefTypes } from "./relief/layout.ts";
export { FINE_VOXEL_METRES } from "./faces/smoothed.ts";
export { reliefFittingShader } from "./relief/fitting.ts";
export { reliefSplittingShader } from "./relief/splitting.ts";
export { reliefShapingShader } from "./relief/shaping.ts";
export { reliefDrawingShader } from "./relief/drawing.ts";
export { GRASS_FADE, MOST_FADE_STRETCH } from "./plants/grass_tint.ts";
export * from "./actors/mod.ts";
export * from "./passes/horizon.ts";
export { smoothingShader } from "./passes/smoothing.ts";
export * from "./faces/sampling.ts";
export { surfaceShader } from "./passes/surface.ts";
export { LAMP_TILE_PIXELS } from "./light/lamps.ts";
export { lampTilesShader } from "./passes/lamp_tiles.ts";
export { lightRaysShader } from "./passes/light_rays.ts";
export { AirLayout } from "./air/layout.ts";
export { beamFindingShader, beamTypes } from "./air/beams.ts";
export { glowBlurShader, glowSourceShader } from "./air/glow.ts";
export { roomSurveyShader, roomTypes } from "./light/room.ts";
export { bounceShader } from "./passes/bounce.ts";
export { denoiseShader } from "./passes/denoise.ts";
export { composeShader } from "./passes/compose.ts";
export { WIDEST_EXPOSURE } from "./light/indoors.ts";
export { adaptationShader } from "./passes/adaptation.ts";
export { opticsShader } from "./passes/optics.ts";
export { CrownLayout } from "./crowns/layout.ts";
export { bendingShader, landingShader } from "./crowns/bending.ts";
export { accumulateShader } from "./passes/accumulate.ts";
export { upscaleShader } from "./passes/upscale.ts";
export { FadeLayout } from "./world/ring_fade.ts";
export { steadyDepthShader } from "./passes/steady_depth.ts";
export * from "./particles/mod.ts";
export { finishing } from "./finishing.ts";
export { presentShader, stretchShader, wipeShader } from "./passes/present.ts";
export * from "./patterns/leaves.ts";
export * from "./patterns/registry.ts";
export { PATTERN_PERIOD } from "./patterns/types.ts";
export { IMAGE_LOOKS, imageTypes } from "./patterns/own/images.ts";
export { type Trial, trialOf, type WgslFault } from "./patterns/own/trial.ts";
export { WaterSheets } from "./water/sheets.ts";
