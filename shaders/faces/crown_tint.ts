import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";

/** `crownTint`, which varies foliage from tree to tree and from bough to bough, so that a wood is not of one green. */
export const crownTint: ShaderModule = {
  code: /* wgsl */ `
// Whole numbers of waves in a pattern period. The first are as wide as a tree, and upright; the second lie in flat tiers.
const TREE_WAVES = mat3x3f(4.0, 0.0, 1.0, -2.0, 0.0, 3.0, 1.0, 0.0, -5.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
const TIER_WAVES = mat3x3f(23.0, 19.0, 9.0, -11.0, 41.0, 17.0, 7.0, -29.0, 27.0) * (2.0 * PI / ${PATTERN_PERIOD}.0);
// The stops by which red, green and blue rise in the freshest leaves, which are yellower, and fall in the oldest.
const FRESH_STOPS = vec3f(0.62, 0.4, -0.05);

fn crownTint(place: vec3f) -> vec3f {
  let tree = sin(place * TREE_WAVES);
  let tier = sin(place * TIER_WAVES + 2.0 * tree);
  return exp2(FRESH_STOPS * (clamp(dot(tree, vec3f(0.6)), -0.9, 0.7) + dot(tier, vec3f(0.28))));
}
`,
};
