import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule, ShaderVariant } from "../link.ts";
import { shores } from "./shores.ts";
import { waterSheets } from "./sheets.ts";

/**
 * The swell of the horizon's water, which stands on its level: even a trough is no lower. So every ray that leaves it
 * starts in the air, and only the camera's rays need know of it.
 */
export const swell: ShaderModule = {
  uses: [hits, waterSheets, shores],
  code: /* wgsl */ `
// The sheet of waves is laid twice: so many metres wide, at these speeds, and with these shares of the height for each deviation.
const SWELL_METRES = vec2f(117.0, 53.0);
const SWELL_SPEEDS = vec2f(2.2, 1.3);
const SWELL_SHARES = vec2f(0.17, 0.075);
const MEAN_SWELL = 0.42;
// It sinks to the level between these distances, which are in its own heights.
const SWELL_REACH = vec2f(150.0, 300.0);
// Round a swimmer it is calmed, and gains this much height for each metre away.
const SWELL_RISE = 0.25;
const MOST_SWELL_STEPS = 14.0;

struct Swell {
  // From 0 in the deepest trough to 1 on the highest crest.
  height: f32,
  slope: vec2f,
  // From 0 to 1, where a crest is about to break.
  breaking: f32,
}

fn swellAt(point: vec2f, time: f32, blur: f32) -> Swell {
  let headings = mat2x2f(waveHeading(-0.75), waveHeading(0.15));
  let gone = time * SWELL_SPEEDS;
  let long = waveSheet(sheetPlace(point, headings[0], SWELL_METRES.xx, gone.x), sheetLevel(SWELL_METRES.x, blur));
  let short = waveSheet(sheetPlace(point, headings[1], SWELL_METRES.yy, gone.y), sheetLevel(SWELL_METRES.y, blur));
  let steepness = frame.horizon.swell * SWELL_SHARES * (2.0 * PI * f32(WAVES_ACROSS)) / SWELL_METRES;
  let slope = turnedSlope(long.yz, headings[0]) * steepness.x + turnedSlope(short.yz, headings[1]) * steepness.y;
  return Swell(clamp(MEAN_SWELL + dot(vec2f(long.x, short.x), SWELL_SHARES), 0.01, 1.0), slope, 0.5 * (long.w + short.w));
}

// The metres from the level to the highest crests at a place. They never close over a camera that is above the level.
fn swellHeight(point: vec2f) -> f32 {
  let full = frame.horizon.swell;
  let calmed = max(-0.9 * frame.horizon.waterLevel, 0.0) + SWELL_RISE * length(point);
  return min(full * (1.0 - smoothstep(SWELL_REACH.x, SWELL_REACH.y, length(point) / full)), calmed);
}

// Whether a point of water, or of what stands in it, is as low as the swell goes, or so many of its heights more.
fn withinSwell(position: vec3f, more: f32) -> bool {
  let swell = frame.horizon.swell;
  let dry = frame.horizon.waterLevel > 0.0 && frame.submergedIn == 0u;
  return swell > 0.0 && !dry && abs(position.y - frame.horizon.waterLevel) < swell * (1.01 + more);
}

fn aboveSwell(position: vec3f) -> f32 {
  return position.y - frame.horizon.waterLevel - swellHeight(position.xz) * swellAt(position.xz, frame.time, 0.0).height;
}

// The first water or glass on a camera's ray, given the first that the voxels have, and the distance of what stops it.
fn raisedBySwell(direction: vec3f, clear: vec2u, stopped: f32) -> vec2u {
  let level = frame.horizon.waterLevel;
  let full = frame.horizon.swell;
  let closing = SWELL_RISE * length(direction.xz) - direction.y;
  if (full == 0.0 || level >= 0.0 || closing <= 0.0) { return clear; }
  // The ray is among the waves while it is between the level and the crests, and out of the calm round the camera.
  let bounds = vec2f(level, level + full) * reciprocal(direction).y;
  let start = max(min(bounds.x, bounds.y), -0.1 * level / closing);
  let end = min(min(max(bounds.x, bounds.y), SWELL_REACH.y * full), min(stopped, hitMetres(clear)));
  if (start >= end) { return clear; }
  // A low eye looks along the waves, so it takes more steps, and the first are short.
  let crowding = clamp(5.0 + 2.0 * level / full, 1.0, 3.0);
  let steps = ceil(min((end - start) * 1.5 + 1.0, MOST_SWELL_STEPS * crowding));
  // The last point over the water and the first under it, each as its distance and its height.
  var over = vec2f(start, swellHeight(vec2f(0.0)) * 0.5);
  var under = vec2f(0.0);
  for (var i = 1.0; i <= steps + 2.0; i += 1.0) {
    let found = under.x > 0.0;
    if (!found && i > steps) { return clear; }
    let t = select(mix(start, end, pow(i / steps, crowding)), mix(over.x, under.x, over.y / (over.y - under.y)), found);
    let point = vec2f(t, aboveSwell(direction * t));
    if (point.y > 0.0) { over = point; } else { under = point; }
    // Two more turns close in on it.
    if (!found && under.x > 0.0) { i = steps; }
  }
  let distance = mix(over.x, under.x, over.y / (over.y - under.y));
  var water = landUnder(vec3f(direction.x * distance, level, direction.z * distance));
  // A pit that has been dug below the level stays dry.
  if (water.id == 0u && hitMetres(clear) > stopped) { return clear; }
  if (voxelTypes[water.id].optics != OPTICS_WATER) { water.id = frame.horizon.water; }
  return packHit(distance, water);
}
`,
};

const level: ShaderModule = {
  code: "fn raisedBySwell(direction: vec3f, clear: vec2u, stopped: f32) -> vec2u { return clear; }",
};

/** `raisedBySwell`, which does nothing unless some water has a current. */
export function anySwell(variant: ShaderVariant): ShaderModule {
  return variant.currents ? swell : level;
}
