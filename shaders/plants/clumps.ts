import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { grassTint } from "./grass_tint.ts";

/** Where tufts, tussocks and shrubs stand, and how one differs from the next. */
export const clumps: ShaderModule = {
  uses: [grassTint],
  code: /* wgsl */ `
struct Clump {
  // From its middle, in metres, and the same in its radii.
  offset: vec2f,
  outward: vec2f,
  // Its height here, from 0 at its edge to at most 1.
  dome: f32,
  random: vec4f,
}

// Each cell of a grid holds one, of its own place and size, in cells. They repeat after "count".
const CLUMP_RADII = vec2f(0.45, 0.75);
fn clumpRandom(cell: vec2f, count: f32) -> vec4f {
  return unpack4x8unorm(hashPoint(vec3i(vec2i(cell - count * floor((cell + 0.5) / count)), 3)));
}
fn clumpMiddle(cell: vec2f, random: vec4f) -> vec2f { return cell + (random.xy - 0.5) * 0.7; }
fn clumpRadius(random: vec4f) -> f32 { return mix(CLUMP_RADII.x, CLUMP_RADII.y, random.z); }

// The clump that stands highest at a pattern position.
fn clumpAt(place: vec2f, clumps: f32) -> Clump {
  let spacing = ${PATTERN_PERIOD}.0 / clumps;
  // Lobes keep them from being round.
  let waves = round(vec2f(1.31, 1.73) * clumps) * (2.0 * PI / ${PATTERN_PERIOD}.0);
  let p = place / spacing + 0.09 * sin(place.yx * waves + 1.5 * sin(place * waves));
  var best = Clump(vec2f(0.0), vec2f(0.0), -FAR, vec4f(0.0));
  for (var corner = 0; corner < 4; corner++) {
    let cell = floor(p) + vec2f(vec2i(corner & 1, corner >> 1u));
    let random = clumpRandom(cell, clumps);
    let offset = p - clumpMiddle(cell, random);
    let outward = offset / clumpRadius(random);
    let dome = (1.0 - dot(outward, outward)) * mix(0.45, 1.0, random.z);
    if (dome > best.dome) { best = Clump(offset * spacing, outward, dome, random); }
  }
  best.dome = sqrt(saturate(best.dome));
  return best;
}

// The share of a shrub's sprigs that flower. Some bushes are all bloom and some have none, and the mean is "flowers".
fn clumpFlowers(clump: Clump, flowers: f32) -> f32 {
  return saturate(flowers + (clump.random.w - 0.5) * 1.9 * min(flowers, 1.0 - flowers));
}

// The colour of its flowers, which are bluer on one bush and paler on the next. On some they have gone over, and
// "lateness", from 0 to 1, says how long a sprig outlasts the rest of its bush.
fn clumpBloom(clump: Clump, flower: vec3f, lateness: f32) -> vec3f {
  let own = fract(clump.random.xyz * 37.3 + clump.random.wzx * 11.7);
  let fresh = mix(flower, vec3f(max3(flower)), 0.22 * own.y * own.y) * (1.0 + (own.x - 0.5) * vec3f(-0.2, 0.0, 0.3));
  return mix(fresh, spent(flower), smoothstep(0.66, 1.0, 0.7 * own.z + 0.4 * (1.0 - lateness)));
}

// Multiplies its colour.
fn clumpTint(clump: Clump) -> vec3f {
  return (0.8 + 0.4 * clump.random.x) * (1.0 + (clump.random.y - 0.5) * vec3f(0.16, 0.0, -0.12));
}

fn clumpNormal(clump: Clump) -> vec3f { return normalize(vec3f(clump.outward * 0.9, 0.25 + clump.dome).xzy); }
`,
};
