import { AirLayout } from "../air/layout.ts";
import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";

/**
 * Gullies, crags and scree on far slopes. A far cell is metres wide and its normal is smoothed over many, so a mountain
 * would be as soft as a cushion. This shades it with the shapes that the smoothing took away, each of which stays in its
 * place as the camera moves.
 */
export const farRelief: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
const RELIEF_PERIOD = ${AirLayout.WEATHER_METRES}.0;
// It all fades in between these distances, in metres.
const RELIEF_METRES = vec2f(90.0, 240.0);
// The widest gullies and facets. Each octave is half as wide as the last, until it is about two pixels.
const GULLY_METRES = 64.0;
const GULLY_OCTAVES = 3u;
const FACET_METRES = 64.0;
const FACET_OCTAVES = 7u;
// A surface whose normal rises less than this is a wall.
const WALL_UP = 0.5;
const RANK_TINT = vec3f(0.5, 0.62, 0.56);

fn cornerRandom(corner: vec2f, metres: f32) -> f32 {
  let count = i32(RELIEF_PERIOD / metres);
  return f32(bitcast<i32>(hashPoint(vec3i(vec2i(corner) & vec2i(count - 1), count)))) / 2147483648.0;
}

// Flat triangles between random heights from -1 to 1: the height, and its gradient for each "metres".
fn facetAt(place: vec2f, metres: f32) -> vec3f {
  // So that no edge runs along an axis.
  const TURN = mat2x2f(2.0, -1.0, 1.0, 2.0);
  let p = TURN * place / metres;
  let low = floor(p);
  let f = p - low;
  let first = cornerRandom(low, metres);
  let side = cornerRandom(low + select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), f.x > f.y), metres);
  let rises = vec2f(side - first, cornerRandom(low + 1.0, metres) - side);
  let gradient = select(rises.yx, rises, f.x > f.y);
  return vec3f(first + dot(gradient, f), gradient * TURN);
}

// Ribs that run at right angles to "across": the height, from -1 in a gully to 1 on a rib, and its slope across them.
// Each corner of a grid has a wave of its own phase, so that ribs fork and join.
fn ribAt(place: vec2f, across: vec2f, metres: f32) -> vec2f {
  let low = floor(place / metres);
  let f = place / metres - low;
  let eased = f * f * (3.0 - 2.0 * f);
  var wave = vec2f(1e-6);
  for (var i = 0u; i < 4u; i++) {
    let corner = vec2f(vec2u(i & 1u, i >> 1u));
    let weights = mix(1.0 - eased, eased, corner);
    let phase = 8.0 * dot(f - corner, across) + PI * cornerRandom(low + corner, metres);
    wave += weights.x * weights.y * vec2f(cos(phase), sin(phase));
  }
  // Straight flanks that meet in sharp crests.
  return vec2f(wave.x, -length(wave) * clamp(5.0 * wave.y, -1.0, 1.0));
}

fn shownShare(metres: f32, footprint: f32) -> f32 { return saturate(metres / (3.0 * footprint) - 1.0); }

// What a far surface is made of.
struct FarGround {
  // 1 if plants grow on it, and 0 if not.
  grown: f32,
  // The albedo of the rock that breaks through it, and the gradient at which that shows on about half of it, or 0.
  rock: vec3f,
  rockGradient: f32,
}

fn withFarRelief(plain: Material, position: vec3f, normal: vec3f, footprint: f32, ground: FarGround) -> Material {
  let strength = smoothstep(RELIEF_METRES.x, RELIEF_METRES.y, length(position));
  if (strength == 0.0) { return plain; }
  let world = frame.air.place + position;
  let wall = normal.y < WALL_UP;
  let gradient = length(normal.xz) / max(normal.y, WALL_UP);
  let sloping = smoothstep(0.08, 0.5, gradient);
  let alongX = abs(normal.z) > abs(normal.x);
  // A wall's facets lie in beds.
  let place = select(world.xz, vec2f(select(world.z, world.x, alongX), 3.0 * world.y), wall);

  // Their heights, with broad ones counting most and with all alike, and the slope of the fine ones.
  var broad = 0.0;
  var fine = vec3f(0.0);
  var bent = place;
  var metres = FACET_METRES;
  for (var i = 0u; i < FACET_OCTAVES * frame.one && metres > 3.0 * footprint; i++) {
    let facet = facetAt(bent, metres) * shownShare(metres, footprint);
    broad += facet.x * pow(metres / FACET_METRES, 0.4);
    fine += facet * min(0.25 * f32(i), 1.0);
    bent += 0.1 * metres * vec2f(facet.x, -facet.x);
    metres *= 0.5;
  }

  // Small gullies run down the flanks of large ones.
  let downhill = normalize(normal.xz + 1e-6);
  var tilt = vec2f(0.0);
  var rib = 0.0;
  metres = GULLY_METRES;
  for (var i = 0u; i < GULLY_OCTAVES * frame.one && !wall; i++) {
    let way = normalize(downhill + 1.3 * tilt);
    let across = vec2f(way.y, -way.x);
    let found = ribAt(bent, across, metres) * shownShare(0.4 * metres, footprint) * sloping;
    rib += found.x * sqrt(metres / GULLY_METRES);
    tilt -= across * found.y * 0.2;
    metres *= 0.5;
  }

  // Crags stand on the ribs, and what falls from them gathers in the gullies.
  let steepness = select(-FAR, gradient / ground.rockGradient - 1.0, ground.rockGradient > 0.0);
  let craggy = steepness + 0.2 * rib + 0.3 * broad * sloping + 0.08 * fine.x - (1.0 - strength);
  let crag = smoothstep(-0.015, 0.015, craggy);
  let scree = smoothstep(0.0, 0.12, steepness - 0.36 * rib - 0.12 + 0.06 * fine.x - (1.0 - strength)) * (1.0 - crag);
  // Rank growth keeps to the hollows.
  let rank = smoothstep(-0.06, 0.06, -0.35 - broad - 0.35 * rib + 0.22 * fine.x) * ground.grown;
  var albedo = plain.albedo * mix(vec3f(1.0 + 0.08 * ground.grown), RANK_TINT, rank);
  albedo *= max(1.0 + 0.12 * rib + mix(0.12, 0.3, rank) * fine.x, 0.2);
  // A line of shade round each crag.
  albedo *= 1.0 - 0.4 * smoothstep(-0.08, 0.0, craggy);
  albedo = mix(albedo, ground.rock * (1.5 + 0.25 * fine.x), 0.85 * scree);
  // Facets that overhang are dark, which shows a crag's shape even in the shade, and the flattest hold on to their turf.
  let overhang = -dot(fine.yz, downhill);
  let stone = ground.rock * max(1.05 + 0.4 * fine.x, 0.3) * mix(1.15, 0.35, smoothstep(0.0, 3.0, overhang));
  albedo = mix(albedo, stone, crag * smoothstep(-3.6, -3.0, overhang));

  let rough = mix(mix(0.02, 0.045, sloping) * (1.0 + rank) * (1.0 - 0.6 * scree), 0.15, max(crag, f32(wall)));
  var added = vec3f(tilt - rough * fine.yz + 0.35 * crag * downhill, 0.0).xzy;
  if (wall) { added = -rough * select(vec3f(0.0, fine.zy), vec3f(fine.yz, 0.0), alongX); }
  var material = plain;
  material.normal = normalize(plain.normal + added * strength);
  material.ambientOcclusion *= 1.0 - 0.4 * strength * smoothstep(0.0, 1.2, -rib);
  material.albedo = mix(plain.albedo, albedo, strength);
  return material;
}
`,
};
