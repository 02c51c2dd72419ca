import { pairInput } from "../gbuffer/formats.ts";
import { roomInput } from "../light/room.ts";
import { skyLight } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";
import { canopyBeams } from "./beams.ts";
import { weather } from "./weather.ts";

/** Shafts of sunlight: a march along the line of sight, through the maps of where the sun reaches. */
export const shafts: ShaderModule = {
  uses: [skyLight, weather, roomInput, canopyBeams],
  bindings: { airRays: pairInput },
  code: /* wgsl */ `
const SHAFT_STEPS = 9.0;
// A beam in a room is grainy with fewer, whatever the quality.
const ROOM_STEPS = 24.0;
// Dust thins out over this many metres from the camera, so that it does not veil the distance.
const DUST_REACH = 18.0;
// Out of doors, this share of it shows outside the beams.
const OPEN_DUST = 0.3;
const LONGEST_MARCH = 70.0;
// How many times dustier a room is. A beam there is too short to be seen otherwise.
const ROOM_DUST = 30.0;
// A room's dust is drawn out into rays. They repeat so often in a metre: across the light, above each other, and along it.
const RAYS_A_METRE = vec3f(0.0625, 0.75, 0.0625);
const RAYS_DRIFT = 0.01;

fn raysAt(position: vec3f) -> f32 {
  let place = (frame.air.place + position) * mat3x3f(frame.air.across, frame.air.up, frame.atmosphere.lightDirection);
  return 0.35 + 2.2 * smoothstep(0.32, 0.66, billowAt(place * RAYS_A_METRE + vec3f(0.0, 0.0, RAYS_DRIFT * frame.time)));
}

// How waves gather the sun's light into shafts under water, where it has been bent downward.
fn waveShaftsAt(position: vec3f) -> f32 {
  let place = frame.air.place + position;
  let across = place.xz - 0.9 * frame.atmosphere.lightDirection.xz * place.y;
  return 0.15 + 3.2 * smoothstep(0.5, 0.8, billowAt(vec3f(0.125 * across, 0.02 * frame.time)));
}

fn sunReaches(position: vec3f, dither: vec2f) -> f32 {
  let place = vec2f(dot(position, frame.air.across), dot(position, frame.air.up));
  for (var i = 0u; i < SUN_MAPS; i++) {
    let map = frame.air.sunMaps[i];
    let texel = vec2u(vec2i(floor((place - map.xy) * map.w + dither)));
    if (max(texel.x, texel.y) >= frame.air.sunMapTexels) { continue; }
    let shadow = bitcast<f32>(textureLoad(airRays, texel + vec2u(i * SUN_MAP_TEXELS, 0u), 0).x);
    return f32(dot(position, frame.atmosphere.lightDirection) > shadow);
  }
  return 1.0;
}

struct Shafts {
  // The share of the air on the way that the sun reaches.
  sunlit: f32,
  // How much sunlit dust there is on the way, as an optical depth.
  dust: f32,
}

fn shaftsAlong(pixel: vec2u, direction: vec3f, distance: f32) -> Shafts {
  if (frame.air.sunMapTexels == 0u) { return Shafts(1.0 - room.enclosed, 0.0); }
  let steps = ceil(mix(SHAFT_STEPS * frame.air.shaftEffort, ROOM_STEPS, room.enclosed));
  // A room's dust ends at its walls, or it would veil the view through the door.
  var reach = min(distance, LONGEST_MARCH);
  if (room.enclosed > 0.0) { reach = mix(reach, min(reach, toWalls(direction)), room.enclosed); }
  let random = latticeRandom(pixel);
  // Seen along its length, a beam has no outline.
  let roomDust = ROOM_DUST * room.enclosed * (1.0 - 0.85 * smoothstep(0.2, 0.9, dot(direction, frame.atmosphere.lightDirection)));
  let growth = 0.7 * (1.0 - room.enclosed);
  var sum = vec3f(0.0);
  var rays = 0.0;
  for (var i = 0.0; i < steps; i += 1.0) {
    // Steps lengthen with distance, as the maps' texels do. A room lies within the finest map.
    let share = (i + random.x) / steps;
    let t = reach * share * (1.0 + growth * (share - 1.0));
    let metres = reach * (1.0 + growth * (2.0 * share - 1.0)) / steps;
    var lit = sunReaches(direction * t, fract(random.y + i * vec2f(0.7549, 0.5698)) - 0.5);
    if (frame.submergedIn != 0u) { lit *= waveShaftsAt(direction * t); }
    var dust = exp2(-t * (1.44 / DUST_REACH)) * mix(OPEN_DUST, 1.0, room.enclosed);
    // A room's beam has no outline where it passes close by the eye.
    let shown = roomDust * lit * smoothstep(0.5, 1.1, t / room.size);
    // Rays that lie behind each other would blur into a haze, so a beam has those of its near side throughout.
    if (shown > 0.0 && rays == 0.0) { rays = raysAt(direction * t); }
    dust += shown * rays;
    sum += vec3f(lit, lit * dust, 1.0) * metres;
  }
  // Air past the march is taken to be sunlit.
  let beyond = min(distance, 4.0 * LONGEST_MARCH) - min(distance, LONGEST_MARCH);
  // Dust that is lit all the way shows no shafts, and would only be a veil.
  let veil = smoothstep(0.25, 1.0, sum.x / max(sum.z, 1e-9));
  var dust = sum.y * (1.0 - 0.8 * veil);
  if (room.enclosed < 1.0) { dust += beamsAlong(direction, distance) * (1.0 - room.enclosed); }
  return Shafts((sum.x + beyond) / max(sum.z + beyond, 1e-9), dust * frame.atmosphere.shafts);
}
`,
};
