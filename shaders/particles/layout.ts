import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";

/**
 * A frame's particles arrive sorted, nearest first, in the texture `particles`. It is not a buffer because tracing rays
 * takes all eight that a shader may bind. Each has three texels:
 *
 * ```text
 *  position (3 floats) | size     colour (3 floats) | alpha     stretch (3 floats) | look
 *
 *  look   seed, in 256ths (24) | unused (3) | outdoors (1) | additive (1) | shape (3)
 * ```
 *
 * `tileLines` has a row of bits for each column of tiles, and then for each row of them: one bit for each particle,
 * set if it touches that line. A tile's particles are those of both its lines. So no list can overflow, nothing needs
 * clearing, and each tile finds them still in order.
 */
export const ParticleLayout = {
  PARTICLE_TEXELS: 3,
  PARTICLES_A_ROW: 512,
  /** The particles in one `vec4u` of a line. */
  PARTICLES_A_GROUP: 128,
  /** The edge of a tile, in the output's pixels. */
  PARTICLE_TILE: 16,
  /** The rays of one particle. */
  PARTICLE_RAYS: 4,
  LOOK_SHAPE: 7,
  LOOK_ADDITIVE: 8,
  LOOK_OUTDOORS: 16,
  LOOK_SEED_SHIFT: 8,
  SEED_STEPS: 256,
} as const;

/** The number of each shape. */
export const ShapeId = { soft: 0, cloud: 1, flame: 2, chip: 3, leaf: 4, spray: 5 } as const;

/** The structs that TypeScript writes or makes room for. */
export const particleTypes: string = /* wgsl */ `
struct ParticleField {
  count: u32,
  // The length of one line of "tileLines".
  groups: u32,
  // Tiles across and down.
  tiles: vec2u,
  // 1 if rays were traced for them.
  traced: u32,
}

// A particle on the screen.
struct Sprite {
  // The columns of the matrix from pixels about its centre to its own space, where it fills the unit circle.
  toOwn: vec4f,
  centre: vec2f,
  distance: f32,
  // The share of it that shows for each metre that it lies in front of what is solid.
  hardness: f32,
  // Its exposed light and its alpha, as halves.
  paint: vec2u,
  look: u32,
  // The share of what lies behind it that it hides, where it is whole.
  hides: f32,
}
`;

/** The layout above, and the frame's counts. */
export const particleField: ShaderModule = {
  uses: [frame],
  bindings: { particleField: { kind: "uniform", type: "ParticleField" } },
  code: constants(ParticleLayout) + particleTypes +
    constants(Object.fromEntries(Object.entries(ShapeId).map(([name, id]) => [`SHAPE_${name.toUpperCase()}`, id]))),
};

/** Reads `particles`. */
export const particleInput: ShaderModule = {
  uses: [particleField],
  bindings: { particles: { kind: "texture", sample: "uint" } },
  code: /* wgsl */ `
// What each of a particle's rays looks for. They lie side by side in "particleRays".
const RAY_TO_SUN = 0u;
const RAY_TO_LAMP = 1u;
const RAY_OVERHEAD = 2u;
const RAY_ASLANT = 3u;

struct Particle { position: vec3f, size: f32, colour: vec3f, alpha: f32, stretch: vec3f, look: u32 }

fn particleTexel(index: u32, texels: u32, which: u32) -> vec2u {
  return vec2u(index % PARTICLES_A_ROW * texels + which, index / PARTICLES_A_ROW);
}

fn particleAt(index: u32) -> Particle {
  let place = bitcast<vec4f>(textureLoad(particles, particleTexel(index, PARTICLE_TEXELS, 0u), 0));
  let paint = bitcast<vec4f>(textureLoad(particles, particleTexel(index, PARTICLE_TEXELS, 1u), 0));
  let rest = textureLoad(particles, particleTexel(index, PARTICLE_TEXELS, 2u), 0);
  return Particle(place.xyz, place.w, paint.rgb, paint.a, bitcast<vec3f>(rest.xyz), rest.w);
}
`,
};
