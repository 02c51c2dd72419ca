import type { ShaderModule } from "../link.ts";
import { waterSheets } from "./sheets.ts";

/** How the wind tilts the surface of water. */
export const waves: ShaderModule = {
  uses: [waterSheets],
  code: /* wgsl */ `
// The sheet of waves is laid so many times: first this many metres wide, and then each time that many times smaller.
const WAVE_LAYERS = 4u;
const WIDEST_WAVES = 41.0;
const WAVE_SHRINKING = 3.1;
// Lanes of ripples come in between these distances, and have this slope.
const LANE_METRES = vec2f(18.0, 70.0);
const LANE_STEEPNESS = 0.2;

// Water's pattern drifts downwind, and waves cross it.
fn waterDrift() -> vec3f { return frame.air.blown * 0.04 + vec3f(0.05, 0.0, 0.03) * frame.time; }

// From 0 on a slick to 1 where a gust ruffles the water. These patches are from tens to hundreds of metres wide.
fn ruffling(position: vec3f) -> f32 {
  let point = (position - frame.air.blown * 0.6).xz;
  let gusts = foamSheet(sheetPlace(point, waveHeading(0.5), vec2f(230.0, 150.0), 0.0), 1.5).y;
  let lanes = foamSheet(sheetPlace(point, waveHeading(-0.3), vec2f(1900.0, 900.0), 0.0), 1.0).z;
  return smoothstep(-1.3, 1.3, 0.65 * gusts + 0.75 * lanes);
}

struct Waves {
  slope: vec2f,
  // The mean square of the slopes of those too small to be drawn.
  unseen: f32,
  // Above 0 on the crests of those that are drawn, and below it in their troughs.
  crest: f32,
}

// Adds a layer whose slopes have this root mean square.
fn withWaves(waves: Waves, place: vec2f, heading: vec2f, level: f32, steepness: f32) -> Waves {
  let wave = waveSheet(place, level) * steepness;
  let unseen = square(steepness) * saturate((level - 1.5) / 4.0);
  return Waves(waves.slope + turnedSlope(wave.yz, heading), waves.unseen + unseen, waves.crest + wave.x);
}

fn windWaves(position: vec3f, ruffled: f32) -> Waves {
  let speed = min(length(frame.wind.xz), 14.0);
  let blur = waterBlur(position);
  let ripples = (0.003 + 0.011 * speed * inverseSqrt(1.0 + 0.2 * speed)) * mix(0.35, 1.45, ruffled);
  // Only a strong wind raises long waves.
  let long = 0.001 + 0.0012 * speed * speed / (1.0 + 0.012 * speed * speed);
  var waves: Waves;
  var metres = WIDEST_WAVES;
  for (var i = 0u; i < WAVE_LAYERS; i++) {
    let heading = waveHeading(1.35 * f32(i & 1u) - 0.85);
    // Ripples are slowed, or the mean of a dozen frames would wipe them out.
    let place = sheetPlace(position.xz - 0.02 * metres * waves.slope, heading, vec2f(metres), frame.time * 0.07 * pow(metres, 0.7));
    let steepness = mix(long, ripples, saturate(0.6 * f32(i))) * frame.atmosphere.waves;
    waves = withWaves(waves, place, heading, sheetLevel(metres, blur), steepness);
    metres /= WAVE_SHRINKING;
  }
  return waves;
}

// Adds the lanes where gusts touch down on open water. Their ripples are too fine to draw, and from afar they mirror the sky.
fn withLanes(waves: Waves, position: vec3f) -> Waves {
  let far = smoothstep(LANE_METRES.x, LANE_METRES.y, length(position.xz));
  if (far == 0.0) { return waves; }
  let point = (position - frame.air.blown * 0.3).xz;
  let broad = foamSheet(sheetPlace(point, waveHeading(-0.3), vec2f(2300.0, 640.0), 0.0), 0.5);
  let streaks = foamSheet(sheetPlace(point, waveHeading(-0.2), vec2f(820.0, 150.0), 0.0), 0.5);
  let lane = smoothstep(0.8, 1.35, 0.5 * broad.y + 0.85 * streaks.y + 0.4 * (streaks.x - 0.5));
  let steepness = LANE_STEEPNESS * lane * far * saturate(0.5 * length(frame.wind.xz) * frame.atmosphere.waves);
  return Waves(waves.slope, waves.unseen + steepness * steepness, waves.crest);
}

// The normal of water that would otherwise have this one.
fn wavyNormal(normal: vec3f, waves: Waves, position: vec3f) -> vec3f {
  let view = normalize(position);
  let unseen = sqrt(waves.unseen);
  // At a low angle, the sides of waves that face the eye hide those that do not.
  let away = view.xz;
  var slope = waves.slope + away * 1.25 * waves.unseen / (unseen + 1.25 * abs(view.y) + 1e-6);
  // No side that is seen can face away from the eye.
  slope += away * 1.4 * max(-dot(slope, away) - 0.4 * abs(view.y), 0.0);
  return normalize(normal - vec3f(slope.x, 0.0, slope.y) * abs(normal.y));
}

// The roughness of water that has such waves on it.
fn wavyRoughness(own: f32, waves: Waves) -> f32 { return sqrt(own * own + 4.0 * sqrt(waves.unseen)); }
`,
};
