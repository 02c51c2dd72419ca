import type { ShaderModule } from "../link.ts";
import { seed } from "./seed.ts";

/** Bracken and ferns: a stalk, and an arching frond of paired leaflets. From further off, the frond is a single blade. */
export const fronds: ShaderModule = {
  uses: [seed],
  code: /* wgsl */ `
const PINNA_PAIRS = 10u;
// How far the tip of a frond one unit long has sunk below the line that it set out on.
const FROND_DROOP = 0.85;

// The midrib of a frond one unit long, from the top of its stalk.
fn midrib(outward: vec3f, rise: f32, along: f32) -> vec3f { return outward * along + UP * along * (rise - FROND_DROOP * along); }

fn growFrond(seed: Seed, grass: Grass) {
  let a = unpack4x8unorm(seed.key);
  let b = unpack4x8unorm(hash(seed.key));
  let height = mix(grass.height.x, grass.height.y, saturate(seed.vigour * 0.6 + a.x * 0.7 - 0.15));
  let width = grass.width * mix(0.6, 1.1, height / max(grass.height.y, 1e-6)) * (0.7 + 0.45 * b.x) * sqrt(seed.size);
  let long = width * 1.35;
  let outward = heading(a.y);
  let rise = mix(0.45, 1.4, a.z);
  let side = normalize(cross(UP, outward) + UP * (a.w - 0.5) * 0.8);
  let knee = UP * max(height - long * 0.4 * rise, 0.3 * height) * seed.size + outward * 0.12 * height;
  // The lower fronds lie in the shade of the taller.
  let light = mix(0.2, 1.0, a.x);
  let tint = seed.tint * mix(0.6 + 0.45 * a.x + 0.25 * b.w, 1.0, seed.blended * 0.7);
  let mean = floweringFromAfar(grass, grass.flowers);
  // A frond withers from its edges inwards, and most of those that do stand in the drier places.
  let withered = saturate((grass.flowers * (1.6 - 1.2 * seed.vigour) - b.y) * 5.0 + 0.5) * saturate(grass.flowers * 20.0);
  let base = mix(mix(mix(grass.base, grass.tip, 0.3), grass.flower * 0.6, withered * withered), mean, seed.blended) * tint;
  let tip = mix(mix(grass.tip, grass.flower, withered), mean, seed.blended * 0.8) * tint;
  let normal = normalize(UP + outward * (0.9 - rise) + side * (b.w - 0.5) * 1.6);

  let parted = withinDetail(seed.distance, 1.3) > b.z * 0.99;
  let parts = select(frame.one, 2u * PINNA_PAIRS + 2u, parted);
  for (var i = 0u; i < parts; i++) {
    var part = Part(SHAPE_FROND, knee, knee + midrib(outward, rise, 0.8) * long * 1.25, side, width, vec4f(base, light * 0.5), vec4f(tip, light), normal);
    if (i == 1u) {
      part = Part(SHAPE_TWIG, vec3f(0.0), knee, vec3f(0.0), width * 0.016, vec4f(grass.base, 0.15), vec4f(base, 0.5), UP);
    } else if (parted) {
      // The pairs shorten towards the tip, which is one more leaflet.
      let along = select(f32(i / 2u - 1u), f32(PINNA_PAIRS) - 0.7, i == 0u) / f32(PINNA_PAIRS + 1u);
      let forward = normalize(outward + UP * (rise - 2.0 * FROND_DROOP * along));
      let sideways = select(side * (f32(i & 1u) * 2.0 - 1.0), vec3f(0.0), i == 0u);
      let own = unpack4x8unorm(hash(seed.key + 20u + i));
      let leaflet = select(width * (0.5 + 0.14 * own.x) * (1.0 - along), long * 0.17, i == 0u);
      let hang = (0.15 + 0.35 * own.y + 0.6 * withered) * f32(i > 0u);
      part.shape = SHAPE_PINNA;
      part.start = knee + midrib(outward, rise, along) * long;
      part.end = part.start + normalize(sideways + forward * 0.3 - UP * hang) * leaflet;
      part.across = select(forward + UP * (own.z - 0.5) * 0.7, side, i == 0u);
      part.width = long * mix(0.125, 0.065, along);
    }
    emit(seed, part);
  }
}
`,
};
