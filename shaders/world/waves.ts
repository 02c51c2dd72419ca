import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";

/** How the wind moves the surface of water. */
export const waves: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
const WAVE_TRAINS = 12u;
// The longest swell has this many waves in a pattern period, and each train has so many times more than the last.
const LONGEST_WAVES = 5.0;
const WAVE_GROWTH = 1.5;

// Water's pattern drifts downwind, and trains of waves cross it.
fn waterDrift() -> vec3f { return frame.air.blown * 0.04 + vec3f(0.05, 0.0, 0.03) * frame.time; }

// From 0 on a slick to 1 where a gust ruffles the water. These patches are tens of metres wide, and drift downwind.
fn ruffling(position: vec3f) -> f32 {
  let place = (frame.air.place + position - frame.air.blown * 0.6).xz;
  return smoothstep(0.25, 0.7, 0.6 * planeNoise(place * vec2f(0.019, 0.027)) + 0.4 * planeNoise(place.yx * 0.11));
}

struct Waves {
  slope: vec3f,
  // The root mean square of the slopes of those too small to be drawn.
  unseen: f32,
}

// "place" is the x and z of a pattern position at life size, and "footprint" the width of a pixel across the view.
fn wavesAt(place: vec2f, position: vec3f, footprint: f32) -> Waves {
  let speed = min(length(frame.wind.xz), 14.0);
  let along = normalize(frame.wind.xz + vec2f(1e-6, 0.0));
  let view = normalize(position);
  // Along the line of sight, a pixel covers more of the water.
  let stretch = view.xz * footprint / max(abs(view.y), 0.01);
  let ripples = (0.0025 + 0.0085 * speed * inverseSqrt(1.0 + 0.2 * speed)) * mix(0.3, 1.35, ruffling(position));
  let swell = 0.001 + 0.0014 * speed * speed / (1.0 + 0.012 * speed * speed);
  let p = place * (2.0 * PI / ${PATTERN_PERIOD}.0);
  var slope = vec2f(0.0);
  var unseen = 0.0;
  var count = LONGEST_WAVES;
  for (var i = 0u; i < WAVE_TRAINS * frame.one; i++) {
    let turn = (fract(f32(i) * 0.618 + 0.4) - 0.5) * 2.4;
    let heading = along * cos(turn) + vec2f(-along.y, along.x) * sin(turn);
    // Whole numbers of waves in a pattern period, so that they join up where positions wrap.
    let wave = round(heading * count);
    let k = length(wave) * (2.0 * PI / ${PATTERN_PERIOD}.0);
    // Only a strong wind raises long waves.
    let steepness = mix(swell, ripples, smoothstep(2.5, 7.0, f32(i))) * saturate(k * (0.25 + 0.12 * speed * speed));
    let visible = saturate(1.6 - 0.8 * k * (footprint + 0.6 * abs(dot(heading, stretch))));
    // Crests bend and come in groups, or the trains would weave a cloth.
    let across = sin(dot(p, round(vec2f(wave.y, -wave.x) * 0.37 + wave * 0.13)) + f32(i) * 2.4 + frame.time * 0.3);
    let group = sin(dot(p, round(vec2f(-wave.y, wave.x) * 0.23 + wave * 0.19)) + f32(i) * 1.3 + across);
    let phase = dot(p, wave) + 1.5 * across + group - frame.time * sqrt(9.8 * k) * 0.55;
    // Crests are sharp, and troughs broad.
    slope += heading * cos(phase) * (1.08 + 0.75 * sin(phase)) * (1.0 + 0.6 * group) * steepness * visible;
    unseen += 0.58 * square(steepness) * (1.0 - visible * visible);
    count *= WAVE_GROWTH;
  }
  let strength = frame.atmosphere.waves;
  unseen = sqrt(unseen) * strength;
  // At a low angle, the sides of waves that face the eye hide those that do not.
  let facing = 1.25 * unseen * unseen / (unseen + 1.25 * abs(view.y) + 1e-6);
  let away = -view.xz * sign(view.y);
  slope = slope * strength + away * facing;
  // No side that is seen can face away from the eye.
  slope += away * max(-dot(slope, away) - 0.4 * abs(view.y), 0.0);
  return Waves(vec3f(slope.x, 0.0, slope.y), unseen);
}

// The roughness of water that has such waves on it.
fn wavyRoughness(own: f32, waves: Waves) -> f32 { return sqrt(own * own + 4.0 * waves.unseen); }
`,
};
