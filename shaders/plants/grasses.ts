import type { ShaderModule } from "../link.ts";
import { seed } from "./seed.ts";

/** Blades of grass, alone or in tussocks, and the flowers among them. */
export const grasses: ShaderModule = {
  uses: [seed],
  code: /* wgsl */ `
// The shares of long grass that have run to seed, and that have died.
const SEEDING_SHARE = 0.022;
const DEAD_SHARE = 0.16;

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

// The colour of a blade that has died.
fn strawOf(grass: Grass) -> vec3f { return mix(grass.tip, luminance(grass.tip) * vec3f(1.65, 1.3, 0.7), 0.8); }

// The slender head of a stalk that has run to seed, which nods the way that the stalk leans.
fn seedHead(seed: Seed, grass: Grass, stalk: Part, random: vec4f) -> Part {
  let colour = mix(strawOf(grass) * mix(vec3f(0.6, 0.62, 0.65), vec3f(0.95, 1.05, 1.1), random.x), grassFromAfar(grass), seed.blended) * seed.tint;
  let end = stalk.end + stalk.end * vec3f(2.4, 0.9, 2.4) * (0.07 + 0.07 * random.y);
  return Part(SHAPE_SPRIG, stalk.end * 0.97, end, vec3f(0.0), stalk.width * 2.0, vec4f(colour * 0.8, 1.0), vec4f(colour, 1.0), UP);
}

// How long a grass is, from 0 for a lawn to 1 for hay.
fn longness(grass: Grass) -> f32 { return smoothstep(0.15, 0.4, grass.height.y); }

// A blade at rest, and the normal of the tuft that it belongs to.
struct Stance { height: f32, lean: vec3f, normal: vec3f }

// Most blades fan out from the middle of a tuft, which draws their seeds in and tints them. The rest make a shorter sward
// between. A tussock is a tighter tuft.
fn stanceOf(seed: ptr<function, Seed>, grass: Grass, clump: Clump, stalk: bool) -> Stance {
  let a = unpack4x8unorm((*seed).key);
  let flop = unpack4x8unorm(hash((*seed).key)).x;
  let tight = select(0.55 * longness(grass), 1.0, grass.form == FORM_TUSSOCK);
  let share = saturate((*seed).vigour * 0.6 + (a.x - 0.4) * 0.7 + (clump.random.z - 0.4) * 0.7 * tight);
  let height = mix(grass.height.x, grass.height.y, share);
  let lean = onGround(pointOnDisc(a.zw)) * (0.55 + 1.5 * flop * flop * flop);
  // The gaps between tufts are dark, which shows their shapes even in the shade.
  (*seed).tint *= mix(1.0, 0.6 + 0.75 * clump.dome, tight);
  if (clump.dome <= 0.35 || (a.y >= 0.68 && !stalk)) { return Stance(mix(height, 0.8 * grass.height.x, 0.55 * tight), lean, UP); }
  (*seed).root -= (onGround(clump.offset) * 0.7 + UP * length(clump.offset) * 0.1) * tight;
  (*seed).tint *= mix(vec3f(1.0), clumpTint(clump), sqrt(tight));
  return Stance(
    mix(height, grass.height.y, 0.45 * clump.random.z * tight),
    lean * (1.0 - 0.45 * tight) + onGround(clump.outward) * tight * (0.6 + 1.3 * flop * flop),
    normalize(mix(UP, clumpNormal(clump), tight)),
  );
}

fn growBlade(sown: Seed, grass: Grass) {
  var seed = sown;
  let a = unpack4x8unorm(seed.key);
  let b = unpack4x8unorm(hash(seed.key));
  // Flowers keep company, and hold their heads above the grass. So do the stalks of long grass that has run to seed.
  let company = 1.0 + sin(dot(seed.place, vec2f(2.0, 1.25) * PI) + 9.0 * seed.vigour) * min(1.0, 1.0 / max(grass.flowers, 1e-6) - 1.0);
  let flowering = b.w < grass.flowers * company;
  let long = longness(grass);
  let clump = clumpAt(seed.place, grass.clumps);
  let seeding = !flowering && 1.0 - b.w < SEEDING_SHARE * long * 2.0 * clump.random.w * (1.0 - saturate(4.0 * grass.flowers));
  let stalk = flowering || seeding;

  let stance = stanceOf(&seed, grass, clump, stalk);
  var rest = stance.lean;
  var height = stance.height;
  if (stalk) {
    height = mix(height, grass.height.y, select(0.5, 0.9, seeding)) * select(1.0, 0.95 + 0.3 * a.x, seeding);
    rest = 0.2 * rest + 0.25 * onGround(pointOnDisc(b.yx));
  }

  // Far off, blades differ less, or each would stand out like a straw.
  let evened = max(seed.blended, 0.7 - 0.7 / seed.widening);
  let tint = seed.tint * mix(0.75 + 0.5 * b.y, 1.0, evened);
  let dead = select(smoothstep(0.0, 0.1, b.z - 1.0 + DEAD_SHARE * 2.0 * clump.random.y * (0.4 + 0.6 * long)), 0.7, seeding) * (1.0 - evened);
  let mean = grassFromAfar(grass);
  // A short blade lies in the shade of the rest, and is as green as their feet. Short grass shades itself less.
  let risen = saturate(1.25 * height / max(grass.height.y, 1e-6));
  let base = mix(grass.base * mix(1.0, 0.65, long), strawOf(grass) * 0.45, dead);
  let tip = mix(mix(grass.base, grass.tip * 1.15, 0.5 + 0.5 * risen), strawOf(grass), dead);
  let light = mix(vec2f(0.75, 1.0), vec2f(0.4, 0.8 + 0.2 * risen), saturate(grass.height.y * 5.0));
  // One that arches is longer, so that the sward keeps its height.
  let top = normalize(UP + rest) * height * seed.size * (1.0 + 0.25 * saturate(length(rest)));
  let width = grass.width * mix(0.45, 1.0, fract(a.y * 7.0)) * seed.widening * select(1.0, 0.6, stalk);
  var part = Part(
    SHAPE_BLADE, vec3f(0.0), top, cross(UP, rest) + heading(b.y * 5.0) * 0.3, width,
    vec4f(mix(base, mean, seed.blended) * tint, light.x), vec4f(mix(tip, mean, seed.blended * 0.6) * tint, light.y), stance.normal,
  );
  // Near the camera, where the gaps between fine blades would show, a second and shorter one grows from the same root.
  let second = withinDetail(seed.distance, 0.75);
  for (var i = 0u; i < frame.one + u32(stalk || second > 0.0); i++) {
    if (i == 1u) {
      if (flowering) {
        part = flowerHead(seed, grass, top, b.yzxw);
      } else if (seeding) {
        part = seedHead(seed, grass, part, b.yzxw);
      } else {
        let way = heading(b.z * 9.0) * (0.4 + a.w) + rest * 0.5;
        part.end = normalize(UP + way) * height * seed.size * second * (0.45 + 0.35 * b.y);
        part.across = cross(UP, way) + heading(a.x * 5.0) * 0.3;
        part.tip = mix(part.base, part.tip, 0.7);
      }
    }
    emit(seed, part);
  }
}
`,
};
