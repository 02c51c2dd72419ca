import type { ShaderModule } from "../link.ts";
import { seed } from "./seed.ts";

/** Low bushes such as heather, which are domes of sprigs; and moss, which is the same a hundred times smaller. */
export const shrubs: ShaderModule = {
  uses: [seed],
  code: /* wgsl */ `
// Near the camera, a seed grows this many narrow sprigs. Further off, one of them widens to stand for all.
const SPRIGS_A_SEED = 3u;

fn growSprigs(seed: Seed, grass: Grass) {
  let clump = clumpAt(seed.place, grass.clumps);
  let moss = grass.form == FORM_MOSS;
  // Bushes are of all ages, and the old ones stand over the young.
  let age = select(mix(0.8, 1.35, fract(clump.random.x * 19.0)), 1.0, moss);
  let tallest = mix(grass.height.x, grass.height.y, saturate(0.3 + seed.vigour)) * age;
  let height = max(tallest * clump.dome, 0.45 * grass.height.x) * seed.size;
  let detail = select(withinDetail(seed.distance, 0.9), 1.0, moss);
  let normal = clumpNormal(clump);
  let flowers = clumpFlowers(clump, grass.flowers) * smoothstep(0.1, 0.45, clump.dome);
  var bush = grass;
  bush.flower = clumpBloom(clump, grass.flower, 0.5);
  let mean = floweringFromAfar(bush, flowers);
  // A sprig that stands for several has their mean colour, or a bush would be a speckle of pure ones.
  let evened = max(seed.blended, 0.55 * (1.0 - detail));
  // Some bushes are wiry and some are lush.
  let stoutness = mix(0.65 + 0.5 * fract(clump.random.y * 23.0), 1.0, seed.blended);
  for (var i = 0u; i < select(frame.one, SPRIGS_A_SEED, detail > 0.0); i++) {
    let a = unpack4x8unorm(hash(seed.key + 3u + i));
    let b = unpack4x8unorm(hash(seed.key + 7u + i));
    let grown = select(detail, 1.0, i == 0u);
    let direction = normalize(UP + onGround(clump.outward * 0.55 + pointOnDisc(a.xy) * select(0.75, 1.1, moss)));
    // Most sprigs end near the dome, and a few stand out of it.
    let level = 1.12 - 0.6 * a.z * (0.3 + 0.7 * a.z);
    let length = min(grass.width * (3.0 + 5.0 * a.w * a.w) * stoutness * sqrt(seed.widening), height * level) * grown;
    let scatter = onGround(b.zw - 0.5) * inverseSqrt(grass.density) * 1.5;
    let end = scatter + UP * height * level + direction * vec3f(length, 0.0, length) * 0.5;
    let flowering = b.x < flowers * smoothstep(0.45, 0.8, level) * 1.25;
    let tint = seed.tint * clumpTint(clump) * mix(0.82 + 0.36 * b.y, 1.0, seed.blended);
    let flower = clumpBloom(clump, grass.flower, fract(b.y * 9.0));
    let base = select(grass.base, mix(grass.tip * 0.7, flower, 0.3), flowering);
    // The year's new shoots are greener.
    let tip = select(grass.tip * mix(vec3f(1.0), vec3f(1.0, 1.45, 1.0), a.w * clump.random.x), flower, flowering);
    let light = select(saturate(0.2 + 0.8 * clump.dome) * mix(0.7, 0.85, saturate(level)), 1.0, moss);
    emit(seed, Part(
      SHAPE_SPRIG, end - direction * length, end, vec3f(0.0), grass.width * seed.widening * mix(1.4, stoutness, detail) * grown,
      vec4f(mix(base, mean, evened) * tint, light * 0.8), vec4f(mix(tip, mean, evened * 0.8) * tint, light), normal,
    ));
  }
}
`,
};
