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
// From 0 for round crests to 1 for cusps.
const CREST_SHARPNESS = 0.6;
// How far each train carries the shorter ones to and fro, in radians of its own phase.
const WAVE_DRAG = 0.2;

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
  let ripples = (0.0025 + 0.0085 * speed * inverseSqrt(1.0 + 0.2 * speed)) * mix(0.45, 1.35, ruffling(position));
  let swell = 0.001 + 0.0011 * speed * speed / (1.0 + 0.012 * speed * speed);
  var p = place * (2.0 * PI / ${PATTERN_PERIOD}.0);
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
    let steepness = mix(swell, ripples, smoothstep(1.0, 5.5, f32(i))) * saturate(k * (0.25 + 0.12 * speed * speed));
    // A wave stands up, so from a low eye it fills more pixels than a mark on flat water would.
    let radiansPerPixel = k * (footprint + 0.35 * abs(dot(heading, stretch)));
    let visible = saturate(2.1 - 0.6 * radiansPerPixel);
    // Crests bend and come in groups, or the trains would weave a cloth.
    let across = sin(dot(p, round(vec2f(wave.y, -wave.x) * 0.37 + wave * 0.13)) + f32(i) * 2.4 + frame.time * 0.3);
    let group = sin(dot(p, round(vec2f(-wave.y, wave.x) * 0.23 + wave * 0.19)) + f32(i) * 1.3 + across);
    // Ripples are slowed, or the mean of a dozen frames would wipe them out.
    let phase = dot(p, wave) + 1.5 * across + group - frame.time * sqrt(9.8 * k) * 0.55 / (1.0 + 0.03 * k);
    // This is the sum of all a wave's harmonics, each "sharp" times the last. They make crests keen and troughs broad.
    let sharp = CREST_SHARPNESS * saturate(1.2 - 0.6 * radiansPerPixel) * (0.75 + 0.25 * group);
    let profile = sin(phase) * (1.0 - 0.5 * sharp * sharp) / (1.0 + sharp * (sharp + 2.0 * cos(phase)));
    slope += heading * profile * (1.0 + 0.6 * group) * steepness * visible;
    p += heading * sin(phase) * WAVE_DRAG / count;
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
