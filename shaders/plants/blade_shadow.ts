import { geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { ray } from "../world/ray.ts";

/** The shadows and the shade of low plants. Rays do not meet blades, so these are found among the pixels nearby. */
export const bladeShadow: ShaderModule = {
  uses: [geometryInput, ray],
  code: /* wgsl */ `
const BLADE_SHADOW_STEPS = 4u;
const BLADE_SHADOW_STREAM = 31u;
// In metres: the longest shadow, and how far behind a blade that is seen there are taken to be more. Far blades stand for
// several, so both grow by a share of the distance.
const LONGEST_BLADE_SHADOW = vec2f(0.55, 0.015);
const BLADES_BEHIND = vec2f(0.13, 0.012);
// The share of the light that blades stop. They are thin, and let the rest through. It falls towards the edge of the field,
// so that the far ground, which has no such shadows, is no brighter.
const BLADE_OPACITY = vec2f(0.92, 0.5);
// Shadows fade out by this many grass radii, where blades begin to pass for the ground.
const BLADE_SHADOW_RADII = 7.0;
// A pixel's height is compared with those this many metres round it, within so many pixels.
const SWARD_METRES = 0.22;
const SWARD_PIXELS = vec2f(4.0, 28.0);

// How fully a pixel's surface may be among blades that are drawn, from 0 to 1. A crown's leaves are not.
fn amongBlades(shape: Geometry) -> f32 {
  let low = has(shape, IS_BLADE) || !has(shape, IS_LEAF);
  return saturate(2.0 - 2.0 * shape.distance / (frame.grassRadius * BLADE_SHADOW_RADII)) * f32(low && frame.grassy != 0u);
}

fn isSward(shape: Geometry) -> bool { return has(shape, IS_BLADE) || shape.smoothedNormal.y > 0.5; }

// Multiplies the light on a pixel: above 1 where it stands out of the blades round it, and below where it lies under them.
// The foot of a rock or a trunk is shaded by any that stand close, which beds it in.
fn swardLight(pixel: vec2u, shape: Geometry) -> f32 {
  let among = amongBlades(shape);
  if (among <= 0.0) { return 1.0; }
  let height = pixelDirection(pixel).y * shape.distance;
  let random = latticeRandom(pixel);
  let pixels = clamp(SWARD_METRES / (shape.distance * frame.pixelAngle), SWARD_PIXELS.x, SWARD_PIXELS.y);
  var arm = pointOnDisc(vec2f(random.x, 0.1 + 0.9 * random.y * random.y)) * pixels;
  var under = 0.0;
  // The taps lie in opposite pairs, so that a slope counts for nothing.
  for (var tap = 0; tap < 4; tap++) {
    let place = vec2u(clamp(vec2f(pixel) + 0.5 + arm, vec2f(0.0), vec2f(frame.size - 1u)));
    let other = geometryAt(place);
    let above = pixelDirection(place).y * other.distance - height;
    let gap = abs(other.distance - shape.distance);
    let overhead = select(0.0, above / (abs(above) + 0.09), gap < 1.0 + 0.1 * shape.distance);
    let beside = saturate(1.5 - gap / (0.3 + 0.01 * shape.distance));
    under += select(beside, overhead, isSward(shape)) * f32(has(other, IS_BLADE));
    arm = vec2f(-arm.y, arm.x);
  }
  return 1.0 - among * clamp(0.33 * under, -0.3, 0.62);
}

// Whether a blade stands in the way of a ray that leaves a pixel's blade, or the ground beside one.
fn bladesShade(pixel: vec2u, shape: Geometry, ray: Ray) -> bool {
  let random = pixelRandom(pixel, BLADE_SHADOW_STREAM);
  let opacity = mix(BLADE_OPACITY.x, BLADE_OPACITY.y, smoothstep(0.7, 3.5, shape.distance / frame.grassRadius));
  if (!isSward(shape) || random.y >= amongBlades(shape) * opacity) { return false; }
  let growth = vec2f(1.0, shape.distance);
  for (var step = 0u; step < BLADE_SHADOW_STEPS * frame.one; step++) {
    let share = (f32(step) + 0.3 + random.x) / f32(BLADE_SHADOW_STEPS);
    let point = ray.origin + ray.direction * dot(LONGEST_BLADE_SHADOW, growth) * share * (0.3 + 0.7 * share);
    let place = pixelShowing(point);
    if (any(place >= frame.size)) { break; }
    let other = geometryAt(place);
    let behind = length(point) - other.distance;
    if (has(other, IS_BLADE) && behind > 0.001 * other.distance && behind < dot(BLADES_BEHIND, growth)) { return true; }
  }
  return false;
}
`,
};
