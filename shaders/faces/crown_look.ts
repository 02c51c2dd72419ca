import { surfaces } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { voxelLookup } from "../world/volumes.ts";

/** `inCrown`, which sets a leaf apart from its neighbours and a tree from the next, so that a wood is not of one green. */
export const crownLook: ShaderModule = {
  uses: [surfaces, voxelLookup],
  code: /* wgsl */ `
// Whole numbers of waves in a pattern period. The first two are as wide as a tree, and upright; the last lie in flat tiers.
const TREE_WAVES = mat3x3f(4.0, 0.0, 1.0, -2.0, 0.0, 3.0, 1.0, 0.0, -5.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
const DULL_WAVES = mat3x3f(3.0, 0.0, -3.0, 1.0, 0.0, 4.0, -4.0, 0.0, -1.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
const TIER_WAVES = mat3x3f(23.0, 19.0, 9.0, -11.0, 41.0, 17.0, 7.0, -29.0, 27.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
// The stops by which red, green and blue rise in the freshest leaves, which are yellower, and fall in the oldest.
const FRESH_STOPS = vec3f(0.58, 0.4, -0.05);
// The dullest trees, and the undersides of leaves, tend to these multiples of their luminance, by the share in alpha.
const DULL = vec4f(0.6, 0.8, 0.5, 0.42);
const UNDERSIDE = vec4f(1.0, 1.22, 0.72, 0.35);
// These multiply the roughness of a leaf's waxy top and of its underside.
const SIDES_ROUGHNESS = vec2f(0.85, 1.3);
// The share of the light through a leaf that is left where another lies on it.
const DOUBLED_LEAF = 0.35;
// A leaf looks for cover so many metres above it, and then twice and four times as far. Each adds that much shade.
const COVER_METRES = 0.2;
const COVER_SHADE = 0.55;

// How much of the sky the sprays over a leaf leave to it. Bounce light is too blurred to show the hollows of a crown.
fn skyOverLeaf(volume: u32, position: vec3f, dice: vec2f) -> f32 {
  const THIRD_OF_A_TURN = mat2x2f(-0.5, 0.866, -0.866, -0.5);
  var way = vec3f(0.8 * dice.x, 1.0, 0.8 * dice.y) * max(COVER_METRES, 1.2 * volumes[volume].cellSize);
  var covers = 0.0;
  for (var i = 0u; i < 3u * frame.one; i++) {
    let cell = cellAt(volume, position + way);
    let brick = brickAt(volume, cell);
    var filled = !isEmpty(brick);
    if (isDetail(brick)) { filled = maskHas(maskAround(addressOf(brick), placeOf(cell)), placeOf(cell)); }
    covers += f32(filled);
    way = 2.0 * vec3f(THIRD_OF_A_TURN * way.xz, way.y).xzy;
  }
  return 1.0 / (1.0 + COVER_SHADE * covers);
}

fn greyed(albedo: vec3f, towards: vec4f, share: f32) -> vec3f {
  return mix(albedo, luminance(albedo) * towards.rgb, towards.a * share);
}

// "phases" are the leaf's own two angles, or its spray's.
fn inCrown(leaf: Material, volume: u32, position: vec3f, phases: vec2f) -> Material {
  let place = volumes[volume].leafCamera + volumes[volume].toLocal * position;
  let tree = sin(place * TREE_WAVES);
  let tier = sin(place * TIER_WAVES + 2.0 * tree);
  let fresh = clamp(dot(tree, vec3f(0.6)), -0.9, 0.7) + dot(tier, vec3f(0.28));
  let dull = saturate(0.5 + dot(sin(place * DULL_WAVES + 1.0), vec3f(0.45)));
  let under = smoothstep(0.0, 0.4, 0.1 - leaf.normal.y);
  // Flowers, berries and autumn leaves keep their colours.
  let green = saturate(4.0 * (leaf.albedo.g / max(max(leaf.albedo.r, leaf.albedo.b), 1e-4) - 1.0));
  var it = leaf;
  it.albedo = greyed(greyed(min(leaf.albedo * exp2(FRESH_STOPS * fresh), vec3f(1.0)), DULL, dull * green), UNDERSIDE, under * green);
  it.roughness = min(leaf.roughness * mix(SIDES_ROUGHNESS.x, SIDES_ROUGHNESS.y, under), 1.0);
  it.translucency *= mix(DOUBLED_LEAF, 1.0, 0.5 + 0.5 * sin(phases.x + phases.y));
  it.ambientOcclusion = skyOverLeaf(volume, position, sin(phases));
  return it;
}
`,
};
