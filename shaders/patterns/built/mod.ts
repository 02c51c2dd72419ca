import * as glazings from "./glass.ts";
import * as roofs from "./roofs.ts";
import type { Family, PatternDefinition } from "../definition.ts";

const limeRender: PatternDefinition = {
  swatch: {
    description: "Limewashed plaster: lapping trowel sweeps, sandy patches, pits and hairline cracks",
    albedo: [0.72, 0.68, 0.58],
    roughness: 0.9,
    amplitude: 48,
    viewMetres: 0.8,
  },
  wgsl: /* wgsl */ `
fn pattern_lime_render(at: PatternPoint) -> PatternSample {
  let sweep = noiseBlobs(at, 7.0);
  let cloud = noiseFractal(at, 1.5, 80.0, 0.8);
  let sand = noiseBlobs(at, 220.0);

  // Each stroke leaves a tilted facet, scored in arcs about the wrist, and a burr where it meets the next.
  let stroke = cellSolid(at.position + 0.06 * sweep.xyz + 0.012 * cloud.yzw, vec3f(7.0), 1.0);
  let lean = stroke.random.xyz - 0.5;
  let clear = noiseFade(at.footprint, 14.0);
  let facet = dot(stroke.offset, lean) * smoothstep(0.0, 0.08 + 14.0 * at.footprint, stroke.border) * clear;
  let swing = 60.0 * distance(stroke.offset, 1.2 * normalize(lean + 0.001));
  let scores = sin(swing + 2.0 * sin(0.37 * swing)) * saturate(0.2 + 2.0 * cloud.w) * noiseFade(at.footprint, 70.0);
  let burr = noiseLine(stroke.border, 0.07, 14.0 * at.footprint) * saturate(2.5 * sweep.w) * clear;

  // The trowel polishes the high places and leaves the sand open in the hollows.
  let open = 1.0 - smoothstep(-0.25, 0.2, 0.7 * facet + cloud.y);
  let pit = smoothstep(0.55, 0.8, sand.y) * open;
  let cracked = smoothstep(0.05, 0.3, cloud.z) * noiseFade(at.footprint, 80.0);
  let crack = noiseLine(0.1 * sweep.x + 0.06 * cloud.w, 0.0022, at.footprint) * cracked;

  let wash = 1.0 + cloud.x * vec3f(0.12, 0.15, 0.21) + 0.12 * facet + 0.015 * scores + 0.1 * sand.x * open;
  let worked = 0.22 * facet + 0.05 * burr + 0.008 * scores * (1.0 - open);
  let height = 0.7 + worked + 0.09 * cloud.y + 0.035 * sand.x * open - 0.08 * (pit + crack);
  return PatternSample(wash * (1.0 - 0.3 * pit - 0.55 * crack), height, 0.9 + 0.2 * open, 1.0);
}`,
};

/** The finishes of walls, roofs and windows. */
export const BUILT_PATTERNS: Family<"built"> = {
  lime_render: limeRender,
  ...roofs,
  ...glazings,
};
