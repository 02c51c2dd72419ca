import { NEUTRAL } from "@coppice/voxel";
import type { ShaderModule } from "../link.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { wind } from "../world/wind.ts";
import { stand } from "./stand.ts";

/** A whole hillside is in view at once, so what grows on it repeats only after this many periods of a pattern. */
const HILLSIDE_PERIODS = 32;

/** Ground that plants grow on. Near the camera it lies in their shade, and further off it has to pass for them. */
export const overgrowth: ShaderModule = {
  uses: [stand, wind, patternsInUse],
  code: /* wgsl */ `
const HILLSIDE_PERIODS = ${HILLSIDE_PERIODS}.0;
const HILLSIDE_FREQUENCY = ${NEUTRAL / HILLSIDE_PERIODS}u;
// Clumps give way to thickets of twice their size when they are this many blurs wide.
const NARROWEST_CLUMP = 4.0;
// The least pixels across a spray of one, and the most metres.
const SPRAY_PIXELS = 1.3;
const WIDEST_SPRAY = 1.0;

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

// Numbers from -1 to 1 for the spray of a clump that a pixel shows. Sprays are as small as can be seen, and far off fade to 0.
fn spraysOf(clump: Clump, stand: Stand, distance: f32, dither: f32) -> vec2f {
  let width = exp2(ceil(log2(SPRAY_PIXELS * distance * frame.outputPixelAngle) + 0.4 * dither));
  let within = vec3f(clump.outward * 0.6 * stand.spacing, clump.dome * stand.height * 0.8) / width;
  let random = unpack4x8snorm(hashPoint(vec3i(floor(within + 64.0 * clump.random.xyz))));
  return clamp(random.xy * vec2f(1.0, 2.0), vec2f(-1.0), vec2f(1.0)) * saturate(1.15 - width / WIDEST_SPRAY);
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

  if (standingIn > 0.02) {
    // Broad swathes take over from them: rank or thin, green or dry, in flower or not.
    let hillside = PatternPoint(ground.hillside, ground.blur / HILLSIDE_PERIODS, UP);
    let swathe = noiseFractal(hillside, 0.7, 6.0, 0.85) * smoothstep(20.0, 70.0, distance) * cover;
    drift *= (1.0 + 0.5 * swathe.x) * (1.0 + swathe.y * vec3f(0.45, 0.1, 0.1));

    // Neighbouring pixels change size at different distances, so that no line shows.
    let dither = unpack4x8unorm(hashPoint(bitcast<vec3i>(ground.position))).x;
    let widths = NARROWEST_CLUMP * ground.blur * grass.clumps / PATTERN_PERIOD;
    let doublings = clamp(ceil(log2(widths) + 0.4 * dither), 0.0, 5.0);
    let size = exp2(doublings);
    let stand = Stand(size * PATTERN_PERIOD / grass.clumps, size * grass.height.y + 1e-3, grass.clumps * select(1.0, HILLSIDE_PERIODS / size, size > 1.0));
    let rising = max(dot(toEye, ground.normal), 0.03) / max(ground.normal.y, 0.3);
    let clump = clumpBefore(place, vec3f(toEye.x, rising, toEye.z), stand);
    // Tall plants cast deeper shade than short ones, grass has less, and a thicket is mostly blurred away.
    let upright = standingIn * saturate(0.25 + 1.6 * grass.height.y);
    let shade = select(select(0.4, 0.8, grass.form == FORM_TUSSOCK), 1.0, grass.form >= FORM_SHRUB);
    let bold = upright * shade / (1.0 + 0.55 * doublings);
    let sprays = spraysOf(clump, stand, distance, dither) * upright;
    let lit = 0.22 + 1.28 * clump.dome;
    let flowers = clumpFlowers(clump, saturate(grass.flowers * (1.0 + 1.2 * swathe.z))) * (0.45 + clump.dome);
    plants.flowers = mix(grass.flowers, flowers, sqrt(bold)) * (1.0 + sprays.y);
    drift *= 1.0 + 0.6 * sprays.x;
    if (grass.form == FORM_SHRUB) { plants.flower = mix(grass.flower, clumpBloom(clump, grass.flower, 0.5), sqrt(bold)); }
    drift *= mix(vec3f(1.0), clumpTint(clump) * lit, bold);
    material.normal += (clumpNormal(clump) - UP) * bold * 0.75 + vec3f(swathe.z, 0.0, swathe.w) * 0.3;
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
