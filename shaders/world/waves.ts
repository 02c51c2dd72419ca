import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";

/** How the wind moves the surface of water. */
export const waves: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
// Water's pattern drifts downwind, and trains of small waves cross it.
fn waterDrift() -> vec3f { return (frame.wind * 0.04 + vec3f(0.05, 0.0, 0.03)) * frame.time; }

fn waveSlope(place: vec2f, footprint: f32) -> vec3f {
  var slope = vec2f(0.0);
  var wave = vec2f(67.0, 29.0);
  for (var i = 0u; i < 7u * frame.one; i++) {
    // Whole numbers of waves in a pattern period, so that they join up where positions wrap.
    let k = round(wave) * (2.0 * PI / ${PATTERN_PERIOD}.0);
    let across = sin(dot(place, round(vec2f(wave.y, -wave.x) * 0.41)) * (2.0 * PI / ${PATTERN_PERIOD}.0) + f32(i));
    let phase = dot(place, k) + 2.2 * across;
    let visible = saturate(1.5 - 2.0 * length(k) * footprint);
    slope += normalize(k) * cos(phase - frame.time * sqrt(9.8 * length(k)) * 0.35) * visible;
    wave = mat2x2f(-1.1, 0.98, -0.98, -1.1) * wave;
  }
  return vec3f(slope.x, 0.0, slope.y) * (0.002 + 0.0025 * min(length(frame.wind), 10.0));
}
`,
};
