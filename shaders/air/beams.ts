import { frame, screenPass } from "../frame.ts";
import { pairInput } from "../gbuffer/formats.ts";
import { constants, type ShaderModule } from "../link.ts";
import { AirLayout } from "./layout.ts";

/** The struct of a beam. Each square of `BEAM_TEXELS` in the middle sun map has room for one. */
export const beamTypes: string = /* wgsl */ `
struct Beam {
  // Metres along the sun maps' axes.
  centre: vec2f,
  // How far towards the sun it leaves the canopy, and where it ends.
  top: f32,
  bottom: f32,
  radius: f32,
  // Multiplies the dust in it; 0 if there is no beam.
  dust: f32,
  seed: f32,
}
`;

const beamLayout: ShaderModule = {
  uses: [frame],
  code: beamTypes + /* wgsl */ `
const BEAM_MAP = 1u;

fn beamsAcross() -> u32 { return frame.air.sunMapTexels / BEAM_TEXELS; }
`,
};

/** Finds in each square of the sun map the gap that light goes furthest through, and makes a beam of it if leaves ring it. */
export const beamFindingShader: ShaderModule = {
  uses: [screenPass, beamLayout],
  bindings: { airRays: pairInput, beams: { kind: "mutable", type: "array<Beam>" } },
  code: constants(AirLayout) + /* wgsl */ `
// A beam is at least so many metres long.
const SHORTEST_BEAM = 3.0;
// How many times dustier than the rest of the air the brightest is, and the share of gaps that show one.
const BEAM_DUST = 60.0;
const BEAM_SHARE = 0.5;

// How far towards the sun its light stops, and 1 if leaves stop it.
fn stopAt(texel: vec2i) -> vec2f {
  let within = clamp(texel, vec2i(0), vec2i(i32(frame.air.sunMapTexels) - 1));
  let bits = textureLoad(airRays, within + vec2i(i32(BEAM_MAP * SUN_MAP_TEXELS), 0), 0);
  return vec2f(bitcast<f32>(bits.x), f32(bits.y));
}

fn run(at: vec2u) {
  if (any(at >= vec2u(beamsAcross()))) { return; }
  const EDGE = i32(BEAM_TEXELS);
  let corner = vec2i(at) * EDGE;
  var bottom = FAR;
  for (var i = 0; i < EDGE * EDGE; i++) { bottom = min(bottom, stopAt(corner + vec2i(i % EDGE, i / EDGE)).x); }
  var canopy = vec2f(0.0);
  for (var i = 0; i < EDGE * EDGE; i++) {
    let stop = stopAt(corner - EDGE / 2 + 2 * vec2i(i % EDGE, i / EDGE) + (i & 1));
    canopy += vec2f(stop.x, 1.0) * stop.y * f32(stop.x > bottom + SHORTEST_BEAM);
  }
  let map = frame.air.sunMaps[BEAM_MAP];
  let metres = map.z * f32(EDGE);
  let low = map.xy + vec2f(at) * metres;
  let inWorld = round((low + frame.air.place * mat2x3f(frame.air.across, frame.air.up)) / metres);
  let random = unpack4x8unorm(hashPoint(vec3i(vec2i(inWorld), 0)));
  // It stays within its square, so that a line of sight need ask only those that it crosses.
  let radius = mix(0.14, 0.42, random.x * random.x);
  let centre = low + mix(vec2f(radius), vec2f(1.0 - radius), random.yz) * metres;
  let ringed = smoothstep(0.1, 0.4, canopy.y / f32(EDGE * EDGE));
  // Those near the map's edge fade, as the map moves with the camera.
  let inside = saturate(f32(min(min(at.x, at.y), beamsAcross() - 1u - max(at.x, at.y))) / (0.15 * f32(beamsAcross())));
  let dust = BEAM_DUST * ringed * inside * saturate(1.0 - random.w / BEAM_SHARE);
  let top = canopy.x / max(canopy.y, 1.0);
  beams[at.x + beamsAcross() * at.y] = Beam(centre, top, bottom, radius * metres, dust, 40.0 * random.y);
}
`,
};

/** The beams that come through a canopy. Each is a round rod of dusty air, which a line of sight crosses in closed form. */
export const canopyBeams: ShaderModule = {
  uses: [beamLayout],
  bindings: { beams: { kind: "storage", type: "array<Beam>" } },
  code: /* wgsl */ `
// A beam that is seen along its length counts as at most so many metres thick.
const THICKEST_BEAM = 1.2;
// Seen across, beams are too dim to read as light and would only smear the trees, so they keep this share of their dust.
const SIDE_SHARE = 0.4;
// Beams fade in between these distances, as one that passes close by the eye has no outline, and out between those.
const BEAMS_FROM = vec2f(2.0, 6.0);
const BEAMS_TO = vec2f(22.0, 36.0);

// "heading" is along the sun maps' axes, and towards the sun.
fn throughBeam(beam: Beam, heading: vec3f, distance: f32) -> f32 {
  let slant = max(length(heading.xy), 1e-3);
  let aside = (beam.centre.x * heading.y - beam.centre.y * heading.x) / (slant * beam.radius);
  if (abs(aside) >= 1.0) { return 0.0; }
  let t = dot(beam.centre, heading.xy) / (slant * slant);
  let inner = 1.0 - aside * aside;
  let half = beam.radius * sqrt(inner) / slant;
  let seen = saturate((distance - t) / (2.0 * half) + 0.5);
  let along = (t * heading.z - beam.bottom) / (beam.top - beam.bottom);
  let lengthwise = smoothstep(-0.05, 0.65, along) * (1.0 - smoothstep(0.7, 1.1, along));
  let streaks = 0.65 + 0.35 * sin(aside * 6.0 + beam.seed + 0.4 * frame.time);
  let range = smoothstep(BEAMS_FROM.x, BEAMS_FROM.y, t) * (1.0 - smoothstep(BEAMS_TO.x, BEAMS_TO.y, t));
  return beam.dust * seen * lengthwise * streaks * range * 1.2 * inner * sqrt(inner) / (0.5 / half + 1.0 / THICKEST_BEAM);
}

// The metres of ordinary dusty air that would scatter as much as the beams on a line of sight.
fn beamsAlong(direction: vec3f, distance: f32) -> f32 {
  let heading = direction * mat3x3f(frame.air.across, frame.air.up, frame.atmosphere.lightDirection);
  let map = frame.air.sunMaps[BEAM_MAP];
  let start = -map.xy * map.w / f32(BEAM_TEXELS);
  let pace = f32(BEAM_TEXELS) * map.z * reciprocal(heading).xy;
  let step = vec2i(sign(pace));
  var at = vec2i(floor(start));
  var exits = (floor(start) + vec2f(step > vec2i(0)) - start) * pace;
  var sum = 0.0;
  for (var t = 0.0; t < min(distance, BEAMS_TO.y) && all(vec2u(at) < vec2u(beamsAcross()));) {
    let index = u32(at.x) + beamsAcross() * u32(at.y);
    if (beams[index].dust > 0.0) { sum += throughBeam(beams[index], heading, distance); }
    t = min(exits.x, exits.y);
    let crossed = exits == vec2f(t);
    at += select(vec2i(0), step, crossed);
    exits += select(vec2f(0.0), abs(pace), crossed);
  }
  return sum * mix(SIDE_SHARE, 1.0, smoothstep(0.0, 0.7, heading.z));
}
`,
};
