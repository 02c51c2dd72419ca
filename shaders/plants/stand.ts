import type { ShaderModule } from "../link.ts";
import { clumps } from "./clumps.ts";

/**
 * Plants too far off to be sown. A pattern on the ground would be squashed into streaks there, so a ray that has reached
 * the ground is followed back through the last few rows of clumps, each a dome, to find the one that it met first.
 */
export const stand: ShaderModule = {
  uses: [clumps],
  code: /* wgsl */ `
const STAND_ROWS = 4u;

struct Stand {
  // Metres across the ground from one clump to the next, and the height of the tallest.
  spacing: f32,
  height: f32,
  // Its clumps repeat after this many.
  count: f32,
}

// The clump that hides a place on the ground. "toEye" is for ground that is level. Its dome is 0 if the ground shows.
fn clumpBefore(place: vec2f, toEye: vec3f, stand: Stand) -> Clump {
  // In this space a cell is one unit wide, and every dome is round.
  let p = place / stand.spacing;
  let back = normalize(toEye * vec3f(1.0, CLUMP_RADII.y * stand.spacing / stand.height, 1.0));
  let stride = back.xz / max(max(abs(back.x), abs(back.z)), 1e-6);
  let alongX = abs(back.x) > abs(back.z);
  let aside = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), alongX);
  let first = p - stride * fract(select(p.y * stride.y, p.x * stride.x, alongX)) + 0.5 - 0.5 * aside;
  var best: Clump;
  var furthest = 0.0;
  for (var i = 0u; i < 2u * STAND_ROWS * frame.one; i++) {
    let cell = floor(first + stride * f32(i >> 1u)) + aside * f32(i & 1u);
    let random = clumpRandom(cell, stand.count);
    let radius = clumpRadius(random);
    let offset = p - clumpMiddle(cell, random);
    let along = dot(offset, back.xz);
    let halfChord = along * along - dot(offset, offset) + radius * radius;
    let leaves = sqrt(max(halfChord, 0.0)) - along;
    if (halfChord > 0.0 && leaves > furthest) {
      furthest = leaves;
      best = Clump(vec2f(0.0), (offset + back.xz * leaves) / radius, back.y * leaves / CLUMP_RADII.y, random);
    }
  }
  return best;
}
`,
};
