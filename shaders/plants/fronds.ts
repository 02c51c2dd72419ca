import type { ShaderModule } from "../link.ts";
import { seed } from "./seed.ts";

/**
 * Bracken and ferns: a stalk, and an arching frond of paired leaflets. Further off, a few broad leaflets stand for them all,
 * and then the frond is a single blade.
 */
export const fronds: ShaderModule = {
  uses: [seed],
  code: /* wgsl */ `
// Its pairs of leaflets, near and further off, and the grass radii at which each gives way.
const LEAFLET_PAIRS = vec2u(9u, 3u);
const LEAFLET_RADII = vec2f(1.3, 3.0);
// Where the densest grass has fewer blades than this for each frond, those radii shrink, or leaflets would fill the buffer.
const BLADES_A_FROND = 26.0;
// How far the tip of a frond one unit long has sunk below the line that it set out on.
const FROND_DROOP = 0.85;

// The midrib of a frond one unit long, from the top of its stalk.
fn midrib(outward: vec3f, rise: f32, along: f32) -> vec3f { return outward * along + UP * along * (rise - FROND_DROOP * along); }

fn growFrond(seed: Seed, grass: Grass) {
  let a = unpack4x8unorm(seed.key);
  let b = unpack4x8unorm(hash(seed.key));
  // A stand billows, and its lower fronds lie in the shade of the taller.
  let clump = clumpAt(seed.place, grass.clumps);
  let level = saturate(0.65 * a.x + 0.45 * clump.dome);
  let height = mix(grass.height.x, grass.height.y, saturate(seed.vigour * 0.4 + level * 0.85 - 0.15));
  let light = mix(mix(0.12, 0.4, withinDetail(seed.distance, 1.0)), 1.0, smoothstep(0.15, 0.75, level));
  let width = grass.width * mix(0.6, 1.1, height / max(grass.height.y, 1e-6)) * (0.7 + 0.45 * b.x) * sqrt(seed.size);
  let long = width * 1.35;
  let outward = heading(a.y);
  let rise = mix(0.55, 1.5, a.z);
  let side = normalize(cross(UP, outward) + UP * (a.w - 0.5));
  let knee = UP * max(height - long * 0.4 * rise, 0.3 * height) * seed.size + outward * 0.12 * height;
  let tint = seed.tint * clumpTint(clump) * (0.85 + 0.4 * b.w);
  let mean = floweringFromAfar(grass, grass.flowers);
  // A frond withers from its edges inwards. Those that do keep company, and most stand in the drier places.
  let withering = clumpFlowers(clump, grass.flowers) * (1.6 - 1.2 * seed.vigour);
  let withered = saturate((withering - b.y) * 5.0 + 0.5) * saturate(grass.flowers * 20.0);
  let base = mix(mix(mix(grass.base, grass.tip, 0.3), grass.flower * 0.6, withered * withered), mean, seed.blended) * tint;
  let tip = mix(mix(grass.tip, grass.flower, withered) * 1.15, mean, seed.blended * 0.6) * tint;
  let normal = normalize(UP + outward * (0.9 - rise) + side * (b.w - 0.5) * 1.6);

  let crowded = seed.distance * sqrt(max(BLADES_A_FROND * grass.density / grassField.density, 1.0));
  let near = withinDetail(crowded, LEAFLET_RADII.x) > b.z * 0.99;
  let parted = withinDetail(crowded, LEAFLET_RADII.y) > b.z * 0.99;
  let pairs = select(LEAFLET_PAIRS.y, LEAFLET_PAIRS.x, near);
  // First the leaflet at the tip, then the pairs, and last the stalk.
  for (var i = 0u; i < select(frame.one, 2u * pairs + 1u + u32(near), parted); i++) {
    var part = Part(
      SHAPE_FROND, knee, knee + midrib(outward, rise, 0.6) * long * 1.4, side, width * 0.9,
      vec4f(base, light * 0.3), vec4f(tip, light), normal,
    );
    if (i > 2u * pairs) {
      part = Part(SHAPE_TWIG, vec3f(0.0), knee, vec3f(0.0), width * 0.016, vec4f(grass.tip, 0.2), vec4f(tip, 0.6), UP);
    } else if (parted) {
      let last = i == 0u;
      let own = unpack4x8unorm(hash(seed.key + 20u + i));
      let along = select(f32((i - 1u) / 2u), f32(pairs) - 0.6, last) / (f32(pairs) + 1.2);
      let forward = normalize(outward + UP * (rise - 2.0 * FROND_DROOP * along));
      let sideways = side * (f32(i & 1u) * 2.0 - 1.0) - UP * (0.1 + 0.35 * own.y + 0.6 * withered);
      part.shape = select(SHAPE_FROND, SHAPE_PINNA, near);
      part.start = knee + midrib(outward, rise, along) * long;
      part.end = part.start + normalize(sideways + forward * 0.3) * width * (0.52 + 0.14 * own.x) * (1.0 - along);
      part.across = forward + UP * (own.z - 0.5) * 0.7;
      part.width = long * mix(1.25, 0.7, along) / (f32(pairs) + 1.2);
      if (last) {
        part.end = knee + midrib(outward, rise, 1.0) * long;
        part.across = side;
        part.width *= select(1.5, 1.0, near);
      }
      part.base.a = light * mix(0.3, 0.9, along);
      part.tip *= vec4f(vec3f(0.8 + 0.3 * own.w + 0.4 * along), 1.0);
    }
    emit(seed, part);
  }
}
`,
};
