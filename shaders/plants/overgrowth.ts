import { NEUTRAL } from "@coppice/voxel";
import type { ShaderModule } from "../link.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { wind } from "../world/wind.ts";
import { clumps } from "./clumps.ts";
import { tufts } from "./tufts.ts";

/** A whole hillside is in view at once, so what grows on it repeats only after this many periods of a pattern. */
const HILLSIDE_PERIODS = 32;

/** Ground that plants grow on. Near the camera it lies in their shade, and further off it has to pass for them. */
export const overgrowth: ShaderModule = {
  uses: [clumps, tufts, wind, patternsInUse],
  code: /* wgsl */ `
const HILLSIDE_PERIODS = ${HILLSIDE_PERIODS}.0;
const HILLSIDE_FREQUENCY = ${NEUTRAL / HILLSIDE_PERIODS}u;
// Tufts give way to thickets of twice their size when they are this many pixels tall.
const LOWEST_TUFT = 3.0;
// The least pixels across a strand.
const STRAND_PIXELS = 0.9;

struct Overgrown {
  position: vec3f,
  // Its pattern position at HILLSIDE_FREQUENCY, and the metres that a pixel blurs.
  hillside: vec3f,
  blur: f32,
  normal: vec3f,
  // What its pattern and its face have multiplied its albedo by.
  pattern: vec3f,
  tint: vec3f,
}

// What stands between a place on the ground and the eye.
struct Growth {
  // Multiplies the plants' colour, and is added to their normal.
  tint: vec3f,
  tilt: vec3f,
  // The share of them that is in flower, and its colour.
  flowers: f32,
  flower: vec3f,
}

fn growthOn(ground: Overgrown, grass: Grass, flowers: f32, cover: f32, blended: f32) -> Growth {
  let distance = length(ground.position);
  let toEye = -ground.position / max(distance, 1e-6);
  let pixel = distance * frame.outputPixelAngle;
  // Neighbouring pixels change size at different distances, so that no line shows.
  let dither = unpack4x8snorm(hashPoint(bitcast<vec3i>(ground.position)));
  // Among blades that are drawn, it is only the short growth between them.
  let height = max(grass.height.y * mix(0.3, 1.0, saturate(2.0 * blended)), 0.01);
  let doublings = clamp(ceil(log2(LOWEST_TUFT * pixel / height) + 0.2 * dither.x), 0.0, 6.0);
  let size = exp2(doublings);
  let leafy = grass.form >= FORM_SHRUB;
  let strand = exp2(ceil(log2(STRAND_PIXELS * pixel) + 0.2 * dither.y)) * select(1.0, 1.6, grass.form == FORM_FROND);
  let lean = frame.wind.xz * (0.12 * height / max(grass.stiffness, 0.5) * inverseSqrt(1.0 + 0.1 * length(frame.wind)));
  let width = size * min(PATTERN_PERIOD / grass.clumps, 2.0 * height);
  let stand = Stand(width, size * height, strand, select(0.6, 0.4, leafy), lean, PATTERN_PERIOD * HILLSIDE_PERIODS);
  let rising = max(dot(toEye, ground.normal), 0.02) / max(ground.normal.y, 0.3);
  let tuft = tuftBefore(ground.hillside.xz * HILLSIDE_PERIODS, vec3f(toEye.x, rising, toEye.z), stand, dither.z);

  // A blade is one colour all the way up, but sprigs and leaflets break a strand into flecks.
  let flecks = stand.height / strand * select(0.2, select(0.6, 1.3, grass.form == FORM_FROND), leafy);
  let fleck = unpack4x8snorm(hash(tuft.strandKey + u32(tuft.level * flecks + unpack4x8unorm(tuft.strandKey).y)));
  let clump = Clump(vec2f(0.0), tuft.outward, tuft.along, unpack4x8unorm(hash(tuft.key)));
  // Tall plants cast deeper shade than short ones, grass has less, and a thicket is mostly blurred away.
  let upright = cover * saturate(0.5 + 1.6 * grass.height.y) / (1.0 + 0.3 * doublings);
  let bold = upright * select(0.6, 1.0, leafy);
  let lit = 0.2 + 1.1 * tuft.level + 0.75 * tuft.along;
  // Tips are paler and drier than the leaves below them.
  let bleached = 1.0 + (tuft.level - 0.3 + 0.25 * fleck.z) * vec3f(0.4, 0.0, 0.1);
  var growth: Growth;
  growth.tint = mix(vec3f(1.0), clumpTint(clump) * lit * bleached, bold) * (1.0 + select(0.42, 0.6, leafy) * fleck.x * upright);
  growth.tilt = (vec3f(0.2 * tuft.outward + 0.35 * fleck.zw, 0.0) * bold).xzy;
  let crowning = clumpFlowers(clump, flowers) * (0.15 + 1.7 * tuft.along) * saturate(1.0 + 2.0 * fleck.y) * (1.0 + 0.6 * fleck.y);
  growth.flowers = mix(flowers, crowning, upright);
  growth.flower = mix(grass.flower, clumpBloom(clump, grass.flower, 0.5), f32(grass.form == FORM_SHRUB) * bold);
  return growth;
}

fn overgrown(bare: Material, grass: Grass, ground: Overgrown) -> Material {
  if (grass.form == FORM_MOSS) { return bare; }
  let distance = length(ground.position);
  let toEye = -ground.position / max(distance, 1e-6);
  let place = ground.hillside.xz * HILLSIDE_PERIODS;
  let blended = select(1.0, grassBlending(distance * inverseSqrt(fadeStretch(grass.height.y))), frame.grassy != 0u);
  let cover = grassCover(grass, ground.normal.y);
  let standingIn = cover * blended;
  var plants = grass;
  var material = bare;
  // From far enough to take in several repeats, the drifts and the gusts would look like stripes.
  var drift = mix(grassDrift(place).rgb, vec3f(1.0), smoothstep(40.0, 160.0, distance));
  let gusty = standingIn * (1.0 - smoothstep(50.0, 150.0, distance));
  if (gusty > 0.0) { drift *= mix(1.0, gustSheen(grass, windGust(place, frame.time)), gusty); }

  // Near by, shrubs and fronds have litter under them, and a tuft's strands would be wider than the blades.
  let tufted = cover * max(saturate(3.0 * blended), f32(grass.form < FORM_SHRUB) * smoothstep(2.0, 4.5, distance));
  if (tufted > 0.02) {
    // Broad swathes take over from them: rank or thin, green or dry, in flower or not.
    let hillside = PatternPoint(ground.hillside, ground.blur / HILLSIDE_PERIODS, UP);
    var swathe = vec4f(0.0);
    if (distance > 15.0) { swathe = noiseFractal(hillside, 1.3, 10.0, 0.95) * smoothstep(15.0, 50.0, distance) * cover; }
    let dry = max(swathe.y + 0.12, 0.3 * swathe.y);
    let growth = growthOn(ground, grass, saturate(grass.flowers * (1.0 + 2.0 * swathe.z)), tufted, blended);
    drift *= (1.0 + 0.8 * swathe.x) * (1.0 + dry * vec3f(0.6, 0.05, 0.2)) * growth.tint;
    plants.flowers = growth.flowers;
    plants.flower = growth.flower;
    material.normal += growth.tilt + vec3f(swathe.z, 0.0, swathe.w) * 0.4;
  }
  // What is seen of upright plants faces the eye, so they are bright with the sun behind it. Against the sun, they glow.
  let toSun = frame.atmosphere.lightDirection;
  let turned = toEye * 0.1 + toSun * 1.2 * square(saturate(-dot(toEye, toSun))) * (1.0 - smoothstep(60.0, 200.0, distance));
  material.normal = normalize(material.normal + turned * saturate(grass.height.y * 2.5) * standingIn);
  material.roughness = mix(bare.roughness, 1.0, cover);
  let mottled = mix(vec3f(1.0), ground.pattern, 0.5) * drift * ground.tint;
  material.albedo = grassedAlbedo(plants, bare.albedo / max(mottled, vec3f(1e-4)), ground.normal.y, blended) * mottled;
  return material;
}
`,
};
