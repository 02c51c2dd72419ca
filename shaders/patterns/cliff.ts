import type { Family, PatternDefinition } from "./definition.ts";

const crag: PatternDefinition = {
  swatch: {
    description: "A weathered rock face, chipped into facets, streaked by seeping water and blotched with lichen",
    albedo: [0.24, 0.21, 0.17],
    roughness: 0.85,
    amplitude: 128,
    viewMetres: 5,
    setting: "edge",
  },
  wgsl: /* wgsl */ `
fn pattern_crag(at: PatternPoint) -> PatternSample {
  let broad = noiseFractal(at, 0.2, 1.6, 0.7);
  let rough = noiseFractal(at, 4.0, 90.0, 0.82);
  let steep = patternSteepness(at);
  let runs = noiseStreaks(noiseWarp(at, 0.05 * rough.xyz), vec3f(2.25, 0.125, 2.25));
  let chip = cellUpright(noiseWarp(at, 0.2 * broad.xyz + 0.025 * rough.xyz), 2.2, 3.0);
  let seen = noiseFade(at.footprint, 3.0);
  let facet = dot(chip.offset, chip.random.xyz - 0.5) * saturate(9.0 * chip.border) * seen;
  let crack = noiseLine(chip.border, 0.05 + at.footprint, 3.0 * at.footprint) * smoothstep(-0.05, 0.2, broad.w + 0.5 * rough.w) * seen;
  // Laminae show only where the weather has picked them out.
  let etched = smoothstep(-0.25, 0.35, broad.z) * steep;
  let beds = patternLaminae(at.position.y + 0.25 * broad.x + 0.03 * rough.x + 0.2 * chip.random.x * seen, 13.0, at.footprint);
  let laminae = beds.x * etched;
  let parting = smoothstep(0.3, 0.55, beds.y + 0.7 * rough.z) * etched;
  // Edges stay about a pixel wide at any distance, as smooth noise alone looks out of focus.
  let edge = 0.02 + 1.5 * at.footprint;
  let flake = noiseStep(0.0, edge, rough.w) - 0.5;
  let damp = 0.75 * runs.x * steep + 0.8 * broad.y + 0.45 * rough.y;
  let seep = 0.5 * (smoothstep(-0.05, 0.4, damp) + noiseStep(0.18, edge, damp));
  let rust = smoothstep(0.05, 0.5, broad.x + 0.35 * runs.y * steep + 0.3 * rough.z);
  // Crusts of lichen have hard edges: pale ones on the dry rock, and black ones beside the seeps.
  let lichen = noiseStep(0.33, edge, rough.x + 0.2 * broad.w + 0.08 * at.normal.y) * (1.0 - seep) * seen;
  let soot = noiseStep(0.36, edge, 0.5 * seep - rough.x - 0.4 * runs.z * steep - 0.15) * seen;
  var colour = patternStain(vec3f(0.24, 0.265, 0.29), seep, 0.04 + 0.23 * noiseFade(at.footprint, 0.4)) * patternStain(vec3f(1.06, 0.9, 0.72), rust, 0.15);
  colour *= (1.1 + 0.35 * rough.w + 0.26 * flake + 0.3 * laminae + 0.55 * (chip.random.w - 0.5) * seen) * (1.0 - max(0.85 * crack, 0.6 * parting)) * (1.0 - 0.45 * soot);
  colour = mix(colour, mix(vec3f(1.7, 1.95, 2.0), vec3f(1.55, 1.3, 0.5), smoothstep(0.1, 0.3, 0.6 * broad.z + rough.y)), 0.7 * lichen);
  let height = 0.58 + 0.7 * facet + 0.2 * rough.z + 0.06 * flake + 0.07 * laminae - 0.2 * crack - 0.08 * parting;
  return PatternSample(colour, height, 1.0 - 0.15 * seep, 1.0);
}`,
};

/** Rock whose features are metres wide. */
export const CLIFF_PATTERNS: Family<"cliff"> = { crag };
