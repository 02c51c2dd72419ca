import { frame } from "../frame.ts";
import { constants, type ShaderModule } from "../link.ts";
import { FAR } from "../maths.ts";
import { pairInput } from "./formats.ts";

/** What a pixel's `geometry` says of it, so that most passes need read nothing else. */
const SurfaceFlag = {
  /** Lit softly from both sides. */
  IS_LEAF: 1,
  /** Shown in its albedo whatever the light. */
  IS_UNLIT: 2,
  /** It has an emission in `details`. */
  IS_GLOWING: 4,
  /** It is crossing what lies behind it, and so would leave a trail in history. */
  IS_MOVING: 8,
  /** A prop or an actor. */
  IS_ACTOR: 16,
  IS_TRANSLUCENT: 32,
  /** Smooth enough for a traced reflection. */
  IS_POLISHED: 64,
  /** There is water or glass in front of it, in `clearHits` and `clearLooks`. */
  HAS_CLEAR_LAYER: 128,
  /** Grass or another low plant, which rays do not meet. */
  IS_BLADE: 256,
} as const;

/** The distance and voxel id of each pixel of a still, from its `geometry` and `details`. The sky is at `Infinity`. */
export function unpackDepths(
  geometry: ArrayBufferLike,
  details: ArrayBufferLike,
): { distances: Float32Array; voxelIds: Uint16Array } {
  const floats = new Float32Array(geometry), words = new Uint32Array(details), pixels = { length: words.length / 2 };
  return {
    distances: Float32Array.from(pixels, (_, i) => floats[2 * i]! < FAR ? floats[2 * i]! : Infinity),
    voxelIds: Uint16Array.from(pixels, (_, i) => words[2 * i]!),
  };
}

/**
 * A pixel's surface, ready to light. Each word is drawn from its high bits to its low ones.
 *
 * ```text
 *              x                                           y
 *  geometry    distance                                    flags (9) | lift (7) | smoothed normal (16)
 *  materials   metal (4) | translucency (4) | albedo (24)  occlusion (6) | roughness (6) | normal (20)
 *  details     motion (32), or a still's id (16)           emission
 *  clearLooks  normal                                      roughness (8) | tint (24)
 * ```
 */
export const surfaces: ShaderModule = {
  uses: [frame],
  code: constants(SurfaceFlag) + /* wgsl */ `
// Surfaces at least this rough take all their sheen from the bounce light.
const ROUGHEST_MIRROR = 0.45;
// Lift is stored as its share of the distance, on a log scale that starts at 2^LEAST_LIFT.
const LEAST_LIFT = -16.0;
const LIFT_STEPS_AN_OCTAVE = 6.0;
// The last bit of a motion says that the surface is partly clear, and so is drawn on only some of its pixels.
const STIPPLED = 1u;
// The last bit of its other half says that the wind may bend it.
const OF_TREE = 0x10000u;
const MATERIAL_STEPS = vec4f(15.0, 15.0, 63.0, 63.0);

struct Geometry {
  // FAR for the sky.
  distance: f32,
  // Without the pattern's bumps.
  smoothedNormal: vec3f,
  // How far off the surface, in metres, rays start.
  lift: f32,
  flags: u32,
}

struct Material {
  albedo: vec3f,
  // With the pattern's bumps.
  normal: vec3f,
  // 1 in the open, 0 in a closed crevice.
  ambientOcclusion: f32,
  roughness: f32,
  metal: f32,
  translucency: f32,
}

struct Surface {
  geometry: Geometry,
  material: Material,
  emission: vec3f,
}

// How the water or glass in front of a surface looks.
struct ClearLook {
  normal: vec3f,
  tint: vec3f,
  roughness: f32,
}

fn has(geometry: Geometry, flags: u32) -> bool { return (geometry.flags & flags) != 0u; }

// Far enough from a surface that rounding cannot put a ray's origin back under it.
fn clearance(distance: f32) -> f32 { return 2e-5 + distance * 2e-5; }

fn packGeometry(it: Geometry) -> vec2u {
  let lift = clamp(ceil((log2(max(it.lift / it.distance, 1e-9)) - LEAST_LIFT) * LIFT_STEPS_AN_OCTAVE), 0.0, 127.0);
  return vec2u(bitcast<u32>(it.distance), (it.flags << 23u) | (u32(lift) << 16u) | packNormalIn(it.smoothedNormal, 8u));
}

fn unpackGeometry(bits: vec2u) -> Geometry {
  let distance = bitcast<f32>(bits.x);
  let lift = distance * exp2(f32((bits.y >> 16u) & 127u) / LIFT_STEPS_AN_OCTAVE + LEAST_LIFT);
  return Geometry(distance, unpackNormalIn(bits.y, 8u), lift, bits.y >> 23u);
}

fn packMaterial(it: Material) -> vec2u {
  let steps = vec4u(saturate(vec4f(it.translucency, it.metal, it.roughness, it.ambientOcclusion)) * MATERIAL_STEPS + 0.5);
  return vec2u(
    (steps.y << 28u) | (steps.x << 24u) | packAlbedo(it.albedo, 0.0),
    (steps.w << 26u) | (steps.z << 20u) | packNormalIn(it.normal, 10u),
  );
}

fn unpackMaterial(bits: vec2u) -> Material {
  let shares = vec4f((bits.xxyy >> vec4u(24u, 28u, 20u, 26u)) & vec4u(MATERIAL_STEPS)) / MATERIAL_STEPS;
  return Material(unpackAlbedo(bits.x).rgb, unpackNormalIn(bits.y, 10u), shares.w, shares.z, shares.y, shares.x);
}

// Nothing moves in a still, and only a still is asked for its voxels.
fn packDetails(motion: vec2f, id: u32, emission: vec3f) -> vec2u {
  return vec2u(select(pack2x16float(motion) & ~(STIPPLED | OF_TREE), id, frame.still != 0u), packLight(emission));
}

fn packClearLook(it: ClearLook) -> vec2u { return vec2u(packNormal(it.normal), packAlbedo(it.tint, it.roughness)); }

// Whether a point that lay at "previous" a frame ago has moved by a good part of a pixel against the still world.
fn movingFlag(position: vec3f, previous: vec3f) -> u32 {
  let moved = previous - position;
  return select(0u, IS_MOVING, dot(moved, moved) > dot(position, position) * square(0.5 * frame.outputPixelAngle));
}

// Where a ray that leaves a surface in this direction starts.
fn rayOrigin(position: vec3f, geometry: Geometry, direction: vec3f) -> vec3f {
  // Leaves have two sides, so their rays just step along themselves.
  return position + select(geometry.smoothedNormal, direction, has(geometry, IS_LEAF)) * geometry.lift;
}
`,
};

/** Reads `geometry`. */
export const geometryInput: ShaderModule = {
  uses: [surfaces],
  bindings: { geometry: pairInput },
  code: /* wgsl */ `
fn geometryAt(pixel: vec2u) -> Geometry { return unpackGeometry(textureLoad(geometry, pixel, 0).xy); }
fn distanceAt(pixel: vec2u) -> f32 { return bitcast<f32>(textureLoad(geometry, pixel, 0).x); }
`,
};

/** Reads `materials`. */
export const materialInput: ShaderModule = {
  uses: [surfaces],
  bindings: { materials: pairInput },
  code: /* wgsl */ `
fn materialAt(pixel: vec2u) -> Material { return unpackMaterial(textureLoad(materials, pixel, 0).xy); }
`,
};

/** Reads `details`. */
export const detailsInput: ShaderModule = {
  uses: [surfaces],
  bindings: { details: pairInput },
  code: /* wgsl */ `
// As screenMotion gives it.
fn motionAt(pixel: vec2u) -> vec2f { return unpack2x16float(textureLoad(details, pixel, 0).x); }
fn isStippled(pixel: vec2u) -> bool { return (textureLoad(details, pixel, 0).x & STIPPLED) != 0u; }
fn showsTree(pixel: vec2u) -> bool { return (textureLoad(details, pixel, 0).x & OF_TREE) != 0u; }

fn emissionAt(pixel: vec2u, geometry: Geometry) -> vec3f {
  if (!has(geometry, IS_GLOWING)) { return vec3f(0.0); }
  return unpackLight(textureLoad(details, pixel, 0).y);
}
`,
};
