import { NEUTRAL } from "@coppice/voxel";
import { frame } from "../frame.ts";
import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule, ShaderVariant } from "../link.ts";
import { patternsInUse } from "../patterns/registry.ts";
import { voxelLookup } from "./volumes.ts";
import { waves } from "./waves.ts";

const types: ShaderModule = {
  uses: [hits, voxelLookup],
  code: /* wgsl */ `
struct Flowing {
  normal: vec3f,
  // How much of the water is hidden by foam, and how thick that foam is, each from 0 to 1.
  cover: f32,
  thickness: f32,
}
`,
};

const still: ShaderModule = {
  uses: [types],
  code: /* wgsl */ `
fn hasCurrent(id: u32) -> bool { return false; }
fn flowingAt(at: VoxelFace, position: vec3f, normal: vec3f) -> Flowing { return Flowing(normal, 0.0, 0.0); }
`,
};

const moving: ShaderModule = {
  uses: [types, frame, waves, patternsInUse],
  code: /* wgsl */ `
// Seconds for which each of two copies of the noise is carried along, while the other fades in to take its place.
const CURRENT_CYCLE = 1.4;
const SHORE_PROBES = 10u;
const GOLDEN_ANGLE = 2.39996;

fn hasCurrent(id: u32) -> bool { return any(voxelTypes[id].current != vec4f(0.0)) || voxelTypes[id].surf > 0.0; }

// Four fields of noise that move with the water. Neighbouring voxels may flow different ways, so the noise is carried
// only so far before it starts again (Vlachos, "Water Flow in Portal 2", 2010).
fn carriedNoise(place: vec3f, velocity: vec3f, lowest: vec3f, footprint: f32, stagger: f32) -> vec4f {
  let cycles = frame.time / CURRENT_CYCLE + stagger;
  let level = vec3f(velocity.x, 0.0, velocity.z);
  var sum = vec4f(0.0);
  var power = 0.0;
  // Three octaves of two copies. In a stream each is read twice a little way apart, which draws it out.
  let reads = 1u + u32(any(level != vec3f(0.0)));
  for (var i = 0u; i < 6u * reads; i++) {
    let cycle = cycles + 0.5 * f32(i & 1u);
    let age = fract(cycle) - 0.5;
    let octave = f32((i >> 1u) % 3u);
    let frequency = lowest * pow(3.0, octave);
    let weight = (1.0 - 2.0 * abs(age)) * pow(select(0.7, 0.42, all(velocity == vec3f(0.0))), octave);
    let smear = (f32(i / 6u) - 0.5) * 0.8 / frequency.x * level / max(length(level), 0.6);
    let restart = (floor(cycle) % 8.0) * vec3f(7.25, 3.5, 5.75) + f32(i & 1u) * 17.0;
    sum += noiseScaled(place - velocity * age * CURRENT_CYCLE + smear + restart, frequency, weight * noiseFade(footprint, frequency.x));
    power += weight * weight;
  }
  return sum * inverseSqrt(power * 0.5 * f32(reads));
}

// From 1 against a rock or a shore to 0 in open water. The probes lie upstream, so that a rock has a wake.
fn shoreNearness(at: VoxelFace, position: vec3f, velocity: vec3f, turn: f32) -> f32 {
  let reach = voxelTypes[at.id].surf;
  var nearness = 0.0;
  for (var i = 0u; i < select(0u, SHORE_PROBES * frame.one, reach > 0.0); i++) {
    // Most lie near, so that a small rock is not missed.
    let even = (f32(i) + 0.5) / f32(SHORE_PROBES);
    let share = even * (0.55 + 0.45 * even);
    let angle = turn + GOLDEN_ANGLE * f32(i);
    let offset = (vec3f(cos(angle), -0.04, sin(angle)) - velocity / max(length(velocity), 1.0) * 1.2) * reach * share;
    let id = voxelAt(at.volume, cellAt(at.volume, position + offset - UP * 0.5 * volumes[at.volume].cellSize));
    if (id != 0u && voxelTypes[id].optics == OPTICS_SOLID) { nearness += (1.0 - nearness) * 0.6 * (1.0 - share * 0.6); }
  }
  return nearness;
}

// "normal" is that of the same water if it were still.
fn flowingAt(at: VoxelFace, position: vec3f, normal: vec3f) -> Flowing {
  let current = voxelTypes[at.id].current;
  let footprint = length(position) * frame.outputPixelAngle;
  let place = patternPosition(at.volume, position, ${NEUTRAL}u);
  let falling = current.y < 0.0;
  let running = any(current.xyz != vec3f(0.0));
  let broad = noiseValue(place - waterDrift() + UP * (0.3 * frame.time * f32(!running)), vec3f(0.75, 0.75, 0.5));
  var white = current.w;
  if (!falling) {
    let shore = shoreNearness(at, position, current.xyz, 5.0 * broad.x);
    // The lee sides of steep waves break, and they break sooner near a shore. Between them, rings of old foam spread out.
    let breaking = max(dot(normal.xz, frame.wind.xz), 0.0) / max(length(frame.wind.xz), 1.0);
    let surge = 1.0 + 0.2 * sin(frame.time * 1.1 + 9.0 * shore + 2.0 * broad.z) + breaking;
    let gale = smoothstep(3.0, 11.0, length(frame.wind.xz) * frame.atmosphere.waves);
    let whitecap = 0.7 * saturate(3.0 * breaking + 3.0 * broad.w + 0.8 * ruffling(position) - 1.8) * gale * noiseFade(footprint, 1.0);
    white = max(white, select(max(shore * surge, whitecap), shore * 0.5, running));
  }
  if (!running && white == 0.0) { return Flowing(normal, 0.0, 0.0); }

  let velocity = select(current.xyz, vec3f(0.0, current.y, 0.0), falling);
  let lowest = select(vec3f(2.0, 0.5, 2.0) * select(0.5, 1.0, running), vec3f(2.5, 0.375, 2.5), falling);
  let noise = carriedNoise(place, velocity, lowest, footprint, select(0.5 * broad.y, 0.0, falling));
  if (falling) {
    // The sheet's voxels face along the axes, and the sheet itself the way that it was thrown.
    let thickness = saturate(white * (0.8 + 0.9 * noise.x) + 0.25 * noise.x - 0.03);
    let facing = normalize(vec3f(current.x, 0.45, current.z) + 0.7 * noise.yzw);
    return Flowing(facing, thickness, 0.35 + 0.65 * thickness);
  }
  // Foam is a lace along the zero lines of two noises. Its strands thicken, in clots, until only holes are left.
  let clotted = white * max(1.0 + 0.7 * noise.z, 0.2);
  let strand = saturate(1.0 - min(abs(noise.x), 0.03 + abs(noise.y)) / (0.16 * clotted + 0.54 * clotted * clotted + 1e-4));
  let thickness = saturate(strand * (0.25 + 0.6 * clotted) + 0.2 * noise.w) * smoothstep(0.0, 0.15, white);
  let choppy = (0.07 * min(length(velocity), 2.0) + 0.22 * white) * vec3f(noise.z, 0.0, noise.w);
  // A slope of water is a flight of voxels, whose risers must not show.
  let level = select(normal, UP, running && normal.y > -0.5);
  // Between the strands, bubbles leave surf milky.
  return Flowing(normalize(level + choppy), max(sqrt(strand) * saturate(1.7 * clotted), select(0.45 * clotted * white, 0.0, running)), thickness);
}
`,
};

/** The ripples and foam of water that has a current. They are compiled in only if the world has any. */
export function currents(variant: ShaderVariant): ShaderModule {
  return variant.currents ? moving : still;
}
