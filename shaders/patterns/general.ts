import type { PatternDefinition } from "./definition.ts";

/** A plain face. */
export const flat: PatternDefinition = {
  swatch: {
    description: "A plain face, with no relief",
    albedo: [0.45, 0.45, 0.45],
    roughness: 0.8,
    amplitude: 0,
    viewMetres: 0.5,
  },
  wgsl: /* wgsl */ `
fn pattern_flat(at: PatternPoint) -> PatternSample {
  return PatternSample(vec3f(1.0), 0.0, 1.0, 1.0);
}`,
};
