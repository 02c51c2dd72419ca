import type { ShaderModule } from "../link.ts";
import { seed } from "./seed.ts";

/** Blades of grass, alone or in tussocks, and the flowers among them. */
export const grasses: ShaderModule = {
  uses: [seed],
  code: /* wgsl */ `
// The head of a flower whose stem ends at "top".
fn flowerHead(seed: Seed, grass: Grass, top: vec3f, random: vec4f) -> Part {
  // Spikes pale as they age and then go brown, soonest where the ground is poor.
  let age = select(0.0, fract(random.x * 13.0) * 0.75 + 0.4 * (1.0 - seed.vigour), grass.head == HEAD_SPIKE);
  let faded = mix(grass.flower, vec3f(max3(grass.flower)), 0.2 * age * age);
  let flower = mix(faded, spent(grass.flower), smoothstep(0.8, 0.95, age));
  // A far head stands for several. Where they are few it stays small and fades into the ground's colour, or it would be a bold dot.
  let colour = mix(flower * (0.7 + 0.45 * random.x), floweringFromAfar(grass, grass.flowers), 0.7 * seed.blended);
  let size = min(grass.width * mix(1.0, seed.widening, saturate(0.2 + 2.5 * grass.flowers)) * (1.7 + random.y - 0.6 * age), length(top) * 0.3);
  var head = Part(SHAPE_SPRIG, top, top, vec3f(0.0), size, vec4f(colour * 0.55, 0.8), vec4f(colour, 1.0), UP);
  if (grass.head == HEAD_DISC) {
    // It lies nearly level, tipped towards the camera.
    let basis = basisAround(normalize(UP - normalize(seed.root + top) * 0.8 + heading(random.z) * 0.4));
    head.shape = SHAPE_PETALS;
    head.start = top - basis[0] * size * 0.5;
    head.end = head.start + basis[0] * size;
    head.across = basis[1];
    return head;
  }
  // A spike nods to one side, and a tuft streams downwind.
  let tuft = grass.head == HEAD_TUFT;
  let way = select(UP, frame.wind / (1.0 + length(frame.wind)) + UP * (0.5 - random.w), tuft);
  head.shape = select(SHAPE_SPRIG, SHAPE_TUFT, tuft);
  head.start = top * 0.97;
  head.end = top + normalize(way + heading(random.z) * 0.6) * min(size * select(2.4, 1.6, tuft), length(top) * 0.4);
  return head;
}

fn growBlade(sown: Seed, grass: Grass) {
  var seed = sown;
  let a = unpack4x8unorm(seed.key);
  let b = unpack4x8unorm(hash(seed.key));
  var height = mix(grass.height.x, grass.height.y, saturate(seed.vigour * 0.9 + (a.x * a.x - 0.3) * 0.8));
  // Flowers keep company, and hold their heads above the grass.
  let company = 1.0 + sin(dot(seed.place, vec2f(2.0, 1.25) * PI) + 9.0 * seed.vigour) * min(1.0, 1.0 / max(grass.flowers, 1e-6) - 1.0);
  let flowering = b.w < grass.flowers * company;
  // Most blades stand, and a few have flopped over.
  var rest = onGround(pointOnDisc(a.zw)) * select(0.5 + 0.7 * b.x * b.x * b.x, 0.2, flowering);
  var normal = UP;
  if (flowering) { height = mix(height, grass.height.y, 0.5); }
  if (grass.form == FORM_TUSSOCK) {
    // Most blades fan out from the middle of a tussock, and the rest make a short sward between.
    let clump = clumpAt(seed.place, grass.clumps);
    if (clump.dome > 0.35 && (a.y < 0.72 || flowering)) {
      seed.root -= onGround(clump.offset) * 0.68 + UP * length(clump.offset) * 0.1;
      rest = rest * 0.4 + onGround(clump.outward) * 0.8;
      height = mix(height, grass.height.y, 0.7 * clump.random.z) * (0.75 + 0.35 * b.z);
      seed.tint *= clumpTint(clump);
      normal = clumpNormal(clump);
    } else {
      height = mix(0.6 * grass.height.x, height, 0.35);
      seed.tint *= mix(grass.base / max(grass.tip, vec3f(1e-3)), vec3f(1.0), 0.7);
    }
  }

  let tint = seed.tint * mix(0.75 + 0.5 * b.y, 1.0, seed.blended * 0.7);
  let withered = mix(vec3f(1.0), vec3f(1.7, 1.15, 0.9), smoothstep(0.8, 1.0, b.z) * (1.0 - seed.blended));
  let mean = grassFromAfar(grass);
  let top = normalize(UP + rest) * height * seed.size;
  let width = grass.width * mix(0.55, 1.3, fract(a.y * 7.0)) * seed.widening * select(1.0, 0.65, flowering);
  var part = Part(
    SHAPE_BLADE, vec3f(0.0), top, heading(a.z + 0.17 + 0.16 * b.x), width,
    // Short grass shades itself less.
    vec4f(mix(grass.base, mean, seed.blended) * tint, mix(0.75, 0.4, saturate(grass.height.y * 6.0))),
    vec4f(mix(grass.tip * withered, mean, seed.blended * 0.6) * tint, 1.0), normal,
  );
  for (var i = 0u; i < frame.one + u32(flowering); i++) {
    if (i == 1u) { part = flowerHead(seed, grass, top, b.yzxw); }
    emit(seed, part);
  }
}
`,
};
