import { geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { ray } from "../world/ray.ts";

/** The shadows of grass and other low plants. Rays do not meet blades, so these are found among the pixels nearby. */
export const bladeShadow: ShaderModule = {
  uses: [geometryInput, ray],
  code: /* wgsl */ `
const BLADE_SHADOW_STEPS = 5u;
const BLADE_SHADOW_STREAM = 31u;
// In metres: the longest shadow, and how far behind a blade that is seen there are taken to be more.
const LONGEST_BLADE_SHADOW = 0.6;
const BLADES_BEHIND = 0.17;
// The share of the light that blades stop. They are thin, and let the rest through.
const BLADE_OPACITY = 0.92;
// Shadows fade out by this many grass radii, where blades begin to pass for the ground.
const BLADE_SHADOW_RADII = 3.5;

// Whether a blade stands in the way of a ray that leaves a pixel's blade, or the ground beside one.
fn bladesShade(pixel: vec2u, shape: Geometry, ray: Ray) -> bool {
  let near = saturate(2.0 - 2.0 * shape.distance / (frame.grassRadius * BLADE_SHADOW_RADII));
  let random = pixelRandom(pixel, BLADE_SHADOW_STREAM);
  let low = has(shape, IS_BLADE) || (shape.smoothedNormal.y > 0.5 && !has(shape, IS_LEAF));
  if (frame.grassy == 0u || !low || random.y >= near * BLADE_OPACITY) { return false; }
  for (var step = 0u; step < BLADE_SHADOW_STEPS * frame.one; step++) {
    let share = (f32(step) + 0.3 + random.x) / f32(BLADE_SHADOW_STEPS);
    let point = ray.origin + ray.direction * LONGEST_BLADE_SHADOW * share * (0.3 + 0.7 * share);
    let place = pixelShowing(point);
    if (any(place >= frame.size)) { break; }
    let other = geometryAt(place);
    let behind = length(point) - other.distance;
    if (has(other, IS_BLADE) && behind > 0.001 * other.distance && behind < BLADES_BEHIND) { return true; }
  }
  return false;
}
`,
};
