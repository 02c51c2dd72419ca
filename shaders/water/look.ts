import type { ShaderModule } from "../link.ts";
import { waves } from "./waves.ts";

/** What every kind of water gives the surface pass. */
export const waterLook: ShaderModule = {
  uses: [waves],
  code: /* wgsl */ `
const FOAM_ALBEDO = vec3f(0.62, 0.67, 0.71);
const FOAM_ROUGHNESS = 0.8;

// A point on the surface of water, with the normal and roughness that it would have if it were still.
struct WaterPoint {
  id: u32,
  position: vec3f,
  normal: vec3f,
  roughness: f32,
  // How much further the ray goes, and the albedo of what it then meets.
  behind: f32,
  bed: vec3f,
}

struct WaterLook {
  normal: vec3f,
  roughness: f32,
  // How often it is drawn as a solid, which hides what is behind it and takes shadows. The rest is of that solid.
  cover: f32,
  albedo: vec3f,
  foam: f32,
  // How far it has moved since the last frame.
  carried: vec3f,
}

fn clearWater(at: WaterPoint, normal: vec3f, waves: Waves) -> WaterLook {
  return WaterLook(wavyNormal(normal, waves, at.position), wavyRoughness(at.roughness, waves), 0.0, vec3f(0.0), 0.0, vec3f(0.0));
}

// A lake or a pool, which only the wind moves.
fn stillWater(at: WaterPoint) -> WaterLook {
  return clearWater(at, at.normal, withLanes(windWaves(at.position, ruffling(at.position)), at.position));
}

// How white water is that has so much foam, at this rank of the lace. Webs show first, and thicken until only holes are left.
fn foamOn(lace: f32, amount: f32, level: f32) -> f32 {
  let thickness = saturate((lace - 1.0 + 1.3 * amount) / 1.05);
  return mix(thickness * (0.4 + 0.6 * thickness), saturate(0.7 * amount * amount), saturate(level / 3.0 - 1.0));
}

// Lays foam over water of this colour, which is drawn as a solid at least so often.
fn withFoam(water: WaterLook, foam: f32, body: vec3f, cover: f32) -> WaterLook {
  var look = water;
  look.cover = max(cover, saturate(3.5 * foam));
  look.foam = foam / max(look.cover, 1e-4);
  look.albedo = mix(body, FOAM_ALBEDO, look.foam);
  return look;
}
`,
};
