import { floatInput } from "../gbuffer/formats.ts";
import { lamps } from "../light/lamps.ts";
import { roomInput } from "../light/room.ts";
import { skyLight } from "../light/sky.ts";
import type { ShaderModule } from "../link.ts";
import { particleInput } from "./layout.ts";

/** Lights each particle, projects it to a sprite, and marks the lines of tiles that it touches. */
export const particleBinningShader: ShaderModule = {
  uses: [particleInput, lamps, skyLight, roomInput],
  bindings: {
    particleRays: floatInput,
    adaptation: { kind: "storage", type: "f32" },
    sprites: { kind: "mutable", type: "array<Sprite>" },
    tileLines: { kind: "mutable", type: "array<vec4u>" },
  },
  code: /* wgsl */ `
// Anything thinner than this many pixels each side of its centre is drawn this wide, and fainter, so as not to twinkle.
const LEAST_RADIUS = 1.0;
// Nearer to the camera than this, in metres, nothing is drawn.
const NEAREST = 0.03;
// What a cloud of specks sends to the eye of a light, from any side, and what it adds when seen against that light.
const SCATTERED = 0.45;
const FORWARD_SCATTERED = 0.8;
// The share of the sky's light that finds its way indoors.
const INDOOR_SKY = 0.06;
// The share of what lies behind a flame that it hides. Without that, it would be lost against a bright day.
const FLAME_COVER = 0.55;
// From under water, particles are seen no further off than this many metres.
const DIVING_SIGHT = 5.0;
// Flames follow the exposure only in part, as they would otherwise be pale by day and burnt out by night.
const FLAME_ADAPTATION = 0.25;

// The first and last column of tiles that each particle of this group touches, and the same for rows.
var<workgroup> spans: array<vec4i, PARTICLES_A_GROUP>;

fn arriving(index: u32, ray: u32) -> vec4f {
  if (particleField.traced == 0u) { return vec4f(1.0); }
  return textureLoad(particleRays, particleTexel(index, PARTICLE_RAYS, ray), 0);
}

fn scattered(away: vec3f, toLight: vec3f) -> f32 {
  return SCATTERED + FORWARD_SCATTERED * square(square(saturate(dot(away, toLight))));
}

fn lightOn(particle: Particle, index: u32, away: vec3f) -> vec3f {
  let air = frame.atmosphere;
  let open = (arriving(index, RAY_OVERHEAD).rgb + arriving(index, RAY_ASLANT).rgb) / 2.0;
  let fromGround = 0.06 * air.lightColour * saturate(air.lightDirection.y);
  var lamplight = vec3f(0.0);
  for (var i = 0u; i < frame.lightCount; i++) {
    let lamp = frame.lights[i];
    lamplight += lampLight(lamp, particle.position) * scattered(away, normalize(lamp.position - particle.position + UP * 1e-9));
  }
  return air.lightColour * pastClouds(particle.position) * arriving(index, RAY_TO_SUN).rgb * scattered(away, air.lightDirection) +
    (0.8 * skyAmbient() + fromGround) * mix(vec3f(INDOOR_SKY), vec3f(1.0), open) + lamplight * arriving(index, RAY_TO_LAMP).rgb;
}

fn exposedLight(particle: Particle, index: u32) -> vec3f {
  let distance = length(particle.position);
  let away = particle.position / distance;
  let exposure = frame.exposure * adaptation;
  let path = AirPath(0.0, away, distance, 1.0);
  if ((particle.look & LOOK_ADDITIVE) == 0u) {
    let open = 1.0 - room.enclosed;
    return throughAir(particle.colour * lightOn(particle, index, away), path, open, open) * exposure;
  }
  let flame = (particle.look & LOOK_SHAPE) == SHAPE_FLAME;
  return particle.colour * airTransmittance(path) * select(exposure, pow(exposure, FLAME_ADAPTATION), flame);
}

// Writes a particle's sprite, and returns its span.
fn project(index: u32) -> vec4i {
  let none = vec4i(0, -1, 0, -1);
  if (index >= particleField.count) { return none; }
  let particle = particleAt(index);
  let seen = throughLens(frame.lens, particle.position);
  let sheltered = (particle.look & LOOK_OUTDOORS) != 0u && arriving(index, RAY_OVERHEAD).a == 0.0;
  let beyondWater = frame.submergedIn != 0u && length(particle.position) > DIVING_SIGHT;
  if (seen.z <= NEAREST || sheltered || beyondWater) { return none; }

  let toPixels = vec2f(0.5, -0.5) * vec2f(frame.outputSize);
  let centre = seen.xy / seen.z * toPixels + abs(toPixels);
  let tip = throughLens(frame.lens, particle.stretch / 2.0);
  let stretch = (tip.xy - seen.xy / seen.z * tip.z) / seen.z * toPixels;
  let along = normalize(stretch - vec2f(0.0, 1e-6));
  let across = vec2f(-along.y, along.x);
  let radii = particle.size / (2.0 * seen.z * frame.outputPixelAngle) + vec2f(0.0, length(stretch));
  let drawn = max(radii, vec2f(LEAST_RADIUS));

  let shape = particle.look & LOOK_SHAPE;
  let softness = particle.size * select(0.5, 0.1, shape == SHAPE_CHIP || shape == SHAPE_LEAF);
  // It thins out as the camera enters it.
  let alpha = particle.alpha * radii.x * radii.y / (drawn.x * drawn.y) * saturate((seen.z - NEAREST) / (softness + 0.1));
  let toOwn = vec4f(across.x, along.x, across.y, along.y) / drawn.xyxy;
  let paint = packHalves(vec4f(max(exposedLight(particle, index), vec3f(0.0)), alpha));
  let hides = select(1.0, FLAME_COVER * f32(shape == SHAPE_FLAME), (particle.look & LOOK_ADDITIVE) != 0u);
  sprites[index] = Sprite(toOwn, centre, length(particle.position), 1.0 / softness, paint, particle.look, hides);

  let reach = sqrt(across * across * drawn.x * drawn.x + along * along * drawn.y * drawn.y);
  let tiles = vec4f(centre - reach, centre + reach) / f32(PARTICLE_TILE);
  return vec4i(floor(clamp(tiles, vec4f(-1.0), vec4f(vec4u(particleField.tiles, particleField.tiles))))).xzyw;
}

fn wordOf(line: u32, word: u32) -> u32 {
  let isRow = line >= particleField.tiles.x;
  let at = i32(line - select(0u, particleField.tiles.x, isRow));
  var bits = 0u;
  for (var bit = 0u; bit < 32u * frame.one; bit++) {
    let span = select(spans[32u * word + bit].xy, spans[32u * word + bit].zw, isRow);
    bits |= u32(at >= span.x && at <= span.y) << bit;
  }
  return bits;
}

@compute @workgroup_size(PARTICLES_A_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  spans[thread] = project(group.x * PARTICLES_A_GROUP + thread);
  workgroupBarrier();
  for (var line = thread; line < particleField.tiles.x + particleField.tiles.y; line += PARTICLES_A_GROUP) {
    tileLines[line * particleField.groups + group.x] = vec4u(wordOf(line, 0u), wordOf(line, 1u), wordOf(line, 2u), wordOf(line, 3u));
  }
}
`,
};
