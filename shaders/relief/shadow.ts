import { geometryInput } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { ray } from "../world/ray.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** The shadows that relief casts on itself. Rays meet only voxels, so these are found among the pixels nearby. */
export const reliefShadow: ShaderModule = {
  uses: [geometryInput, ray, volumeSpaces],
  code: /* wgsl */ `
const RELIEF_SHADOW_STEPS = 5u;
const RELIEF_SHADOW_STREAM = 29u;
// In cells: the longest shadow, the tallest thing to cast one, and how thick that is taken to be.
const LONGEST_RELIEF_SHADOW = 12.0;
const TALLEST_RELIEF = 3.5;
const RELIEF_THICKNESS = 5.0;

// Whether relief stands in the way of a ray that leaves a pixel's surface.
fn reliefShades(pixel: vec2u, shape: Geometry, ray: Ray) -> bool {
  let cellSize = volumes[0].cellSize / volumes[0].cellVoxels;
  let near = saturate(3.0 - 3.0 * shape.distance / max(frame.reliefReach, 1e-9));
  // A ray that starts well off its surface is clearing the steps of bare voxels.
  if (near == 0.0 || shape.lift > 0.5 * cellSize || has(shape, IS_LEAF | IS_ACTOR)) { return false; }
  let rise = dot(shape.smoothedNormal, ray.direction);
  let stride = near * cellSize * min(LONGEST_RELIEF_SHADOW, TALLEST_RELIEF / max(rise, 0.01)) / f32(RELIEF_SHADOW_STEPS);
  let first = pixelRandom(pixel, RELIEF_SHADOW_STREAM).x;
  for (var step = 0u; step < RELIEF_SHADOW_STEPS * frame.one; step++) {
    let point = ray.origin + ray.direction * stride * (f32(step) + first);
    let place = pixelShowing(point);
    if (any(place >= frame.size)) { break; }
    let other = geometryAt(place);
    let toOther = pixelDirection(place) * other.distance - point;
    // Heights are compared, and not depths, which change a lot across one pixel of a surface that is seen at a slant.
    let above = dot(toOther, shape.smoothedNormal) > 0.05 * cellSize;
    if (above && length(toOther) < RELIEF_THICKNESS * cellSize && !has(other, IS_LEAF | IS_ACTOR)) { return true; }
  }
  return false;
}
`,
};
