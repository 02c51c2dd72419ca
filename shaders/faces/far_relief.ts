import { AirLayout } from "../air/layout.ts";
import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";

/**
 * Ribs and gullies on far slopes. A far cell is metres wide and its normal is smoothed over many, so a mountain would be
 * as soft as a cushion. This shades it with creases of about the size that the smoothing took away.
 */
export const farRelief: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
// The finest creases lie this share of their distance apart, and each of the others twice as far as the last.
const FINEST_CREASE = 0.006;
const CREASE_OCTAVES = 4u;
// They fade in between these distances, in metres, and these sines of the slope.
const CREASED_METRES = vec2f(90.0, 260.0);
const CREASED_SLOPES = vec2f(0.15, 0.6);

// Value noise that is folded into ridges, from 0 in a hollow to 1 on a crest, and its gradient. It repeats after "count".
fn ridgeAt(p: vec2f, count: i32) -> vec3f {
  let low = vec2i(floor(p)) & vec2i(count - 1);
  let high = (low + 1) & vec2i(count - 1);
  let corners = vec4f(bitcast<vec4i>(vec4u(
    hashPoint(vec3i(low, count)), hashPoint(vec3i(high.x, low.y, count)),
    hashPoint(vec3i(low.x, high.y, count)), hashPoint(vec3i(high, count)),
  ))) / 2147483648.0;
  let f = fract(p);
  let t = f * f * (3.0 - 2.0 * f);
  let rows = mix(corners.xz, corners.yw, t.x);
  let value = mix(rows.x, rows.y, t.y);
  let across = mix(corners.y - corners.x, corners.w - corners.z, t.y);
  return vec3f(1.0 - abs(value), -sign(value) * vec2f(across, rows.y - rows.x) * 6.0 * f * (1.0 - f));
}

// What the creases add to a normal, and in w multiply the light by. Each size stays in its place as the camera moves.
fn farCreases(position: vec3f, normal: vec3f) -> vec4f {
  const TURN = mat2x2f(2.0, 1.0, -1.0, 2.0);
  let distance = length(position);
  let strength = smoothstep(CREASED_METRES.x, CREASED_METRES.y, distance) * smoothstep(CREASED_SLOPES.x, CREASED_SLOPES.y, length(normal.xz));
  if (strength == 0.0) { return vec4f(0.0, 0.0, 0.0, 1.0); }
  let level = log2(distance * FINEST_CREASE * sqrt(5.0));
  var sum = vec3f(0.0);
  for (var i = 0u; i < CREASE_OCTAVES * frame.one; i++) {
    let octave = floor(level) + f32(i) + 1.0;
    let weight = saturate(octave - level) * saturate(level + f32(CREASE_OCTAVES) - octave);
    let metres = exp2(octave);
    // Turned, so that no crease runs along an axis.
    let ridge = ridgeAt(TURN * (frame.air.place + position).xz / metres, i32(max(${AirLayout.WEATHER_METRES}.0 / metres, 1.0)));
    sum += vec3f(ridge.x - 0.63, ridge.yz * TURN) * weight;
  }
  // Water cuts gullies down a slope, so most of the tilt is across it.
  let downhill = normalize(normal.xz);
  let tilt = (sum.yz - 0.5 * downhill * dot(sum.yz, downhill)) * strength * 0.11;
  return vec4f(-tilt.x, 0.0, -tilt.y, 1.0 + 0.35 * strength * sum.x);
}
`,
};
