import { pairInput } from "../gbuffer/formats.ts";
import { roomInput } from "../light/room.ts";
import { skyLight } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";
import { weather } from "./weather.ts";

/** Shafts of sunlight: a march along the line of sight, through the maps of where the sun reaches. */
export const shafts: ShaderModule = {
  uses: [skyLight, weather, roomInput],
  bindings: { airRays: pairInput },
  code: /* wgsl */ `
const SHAFT_STEPS = 14.0;
// Dust thins out over this many metres from the camera, so that it does not veil the distance.
const DUST_REACH = 18.0;
const LONGEST_MARCH = 70.0;
// How many times dustier a room is. A beam there is too short to be seen otherwise.
const ROOM_DUST = 9.0;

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

// Under water, what the sun reaches is striped by the waves.
fn shaftsAlong(pixel: vec2u, direction: vec3f, distance: f32) -> Shafts {
  if (frame.air.sunMapTexels == 0u) { return Shafts(1.0 - room.enclosed, 0.0); }
  let steps = ceil(SHAFT_STEPS * frame.air.shaftEffort);
  let reach = min(distance, mix(LONGEST_MARCH, 3.0 * room.size, room.enclosed));
  let random = latticeRandom(pixel);
  // A room's dust would only veil a view out of it, or one along a beam towards the sun.
  let veiling = max(smoothstep(3.0, 5.0, distance / room.size), smoothstep(0.0, 0.6, dot(direction, frame.atmosphere.lightDirection)));
  let roomDust = ROOM_DUST * room.enclosed * (1.0 - 0.9 * veiling);
  var sum = vec3f(0.0);
  for (var i = 0.0; i < steps; i += 1.0) {
    // Steps lengthen with distance, as the maps' texels do.
    let share = (i + random.x) / steps;
    let t = reach * share * (0.3 + 0.7 * share);
    let metres = reach * (0.3 + 1.4 * share) / steps;
    var lit = sunReaches(direction * t, fract(random.y + i * vec2f(0.7549, 0.5698)) - 0.5);
    if (frame.submergedIn != 0u) { lit *= caustics(direction * t, 1.0); }
    // A beam that passes close by the eye has no outline either.
    let dust = exp2(-t * (1.44 / DUST_REACH)) + roomDust * saturate(3.0 - t / room.size) * smoothstep(0.4, 1.1, t / room.size);
    sum += vec3f(lit, lit * dust, 1.0) * metres;
  }
  // Air past the march is taken to be sunlit.
  let beyond = min(distance, 4.0 * LONGEST_MARCH) - min(distance, LONGEST_MARCH);
  // Dust that is lit all the way shows no shafts, and would only be a veil.
  let veil = smoothstep(0.25, 1.0, sum.x / max(sum.z, 1e-9));
  return Shafts((sum.x + beyond) / max(sum.z + beyond, 1e-9), sum.y * (1.0 - 0.8 * veil) * frame.atmosphere.shafts);
}
`,
};
