import type { ShaderModule } from "../link.ts";
import { pairInput } from "./formats.ts";
import { geometryInput, surfaces } from "./surfaces.ts";

/**
 * What a pixel sees, before any pattern or light. Rays write `rayHits`, and `clearHits` only where they meet water or
 * glass. Fragment shaders write a `packRelief` or a `packLiteral` to `rasterHits`. A literal is a surface that carries
 * its own colour, having no voxel type, and its shader writes its `details` too.
 *
 * ```text
 *             x                                y
 *  rayHits    distance (28) | volume (4)       has a clear hit (1) | voxel
 *  clearHits  distance (28) | volume (4)       0 | voxel
 *  relief     displacement (28) | volume (4)   0 | voxel, with the seam in place of the id
 *  drape      displacement (28) | volume (4)   0 | voxel, whose face is DRAPE_FACE, with the normal in place of the id
 *  horizon    normal                           0 | voxel, whose face is HORIZON_FACE
 *  literal    as in materials                  1 | flags (5) | the rest as in materials
 *
 *  voxel      the volume's low bits (12) | face (3) | id (16)
 * ```
 */
export const hits: ShaderModule = {
  uses: [surfaces],
  code: /* wgsl */ `
const LITERAL = 0x80000000u;
const CLEAR_HIT = 0x80000000u;
const LITERAL_FLAGS_SHIFT = 26u;
const DRAPE_FACE = 6u;
const HORIZON_FACE = 7u;
// So many cells under the smooth surface, there is a voxel wherever the steps fall.
const UNDER_DRAPE_CELLS = 1.3;
// So many under it is the outermost layer of voxels, or else the air in the crook of a step.
const TOP_LAYER_CELLS = 0.6;

struct VoxelFace { volume: u32, face: u32, id: u32 }

// A float has more digits than a hit needs, so it lends its last four bits to the volume.
fn packHit(metres: f32, at: VoxelFace) -> vec2u {
  return vec2u(insertBits(bitcast<u32>(metres), at.volume >> 12u, 0u, 4u), ((at.volume & 0xfffu) << 19u) | (at.face << 16u) | at.id);
}

fn hitMetres(hit: vec2u) -> f32 { return bitcast<f32>(hit.x & ~15u); }

fn hitFace(hit: vec2u) -> VoxelFace {
  return VoxelFace(((hit.x & 15u) << 12u) | ((hit.y >> 19u) & 0xfffu), (hit.y >> 16u) & 7u, hit.y & 0xffffu);
}

// "flags" may hold those from IS_LEAF to IS_ACTOR. They take the place of the occlusion, which is 1.
fn packLiteral(material: Material, flags: u32) -> vec2u {
  let bits = packMaterial(material);
  return vec2u(bits.x, LITERAL | (flags << LITERAL_FLAGS_SHIFT) | extractBits(bits.y, 0u, LITERAL_FLAGS_SHIFT));
}

// The small term keeps opposite normals, once blended, from cancelling to nothing.
fn withNormal(literal: vec2u, normal: vec3f) -> vec2u {
  return vec2u(literal.x, insertBits(literal.y, packNormalIn(normal + vec3f(0.0, 1e-12, 0.0), 10u), 0u, 20u));
}

fn literalSurface(material: Material, flags: u32, distance: f32) -> Surface {
  return Surface(Geometry(distance, material.normal, clearance(distance) * 20.0, flags), material, vec3f(0.0));
}

fn unpackLiteral(bits: vec2u, distance: f32) -> Surface {
  var material = unpackMaterial(bits);
  material.ambientOcclusion = 1.0;
  return literalSurface(material, (bits.y & ~LITERAL) >> LITERAL_FLAGS_SHIFT, distance);
}

// A voxel face, pushed out by "displacement" metres. "seam" is how much of the pixel its glowing border covers.
fn packRelief(volume: u32, face: u32, displacement: f32, seam: f32) -> vec2u {
  return packHit(displacement, VoxelFace(volume, face, pack2x16unorm(vec2f(seam, 0.0))));
}

// The same for the smooth surface, whose normal is in the volume's axes.
fn packDrape(volume: u32, normal: vec3f, displacement: f32) -> vec2u {
  return packHit(displacement, VoxelFace(volume, DRAPE_FACE, packNormalIn(normal, 8u)));
}
`,
};

/** Reads the water or glass in front of a pixel that `HAS_CLEAR_LAYER`. */
export const clearInput: ShaderModule = {
  uses: [hits, geometryInput],
  bindings: { clearHits: pairInput, clearLooks: pairInput },
  code: /* wgsl */ `
struct ClearLayer { distance: f32, id: u32, look: ClearLook }

fn clearLayerAt(pixel: vec2u) -> ClearLayer {
  let hit = textureLoad(clearHits, pixel, 0).xy;
  let look = textureLoad(clearLooks, pixel, 0);
  let tint = unpackAlbedo(look.y);
  return ClearLayer(hitMetres(hit), hitFace(hit).id, ClearLook(unpackNormal(look.x), tint.rgb, tint.a));
}

// The distance of whatever mirrors at a pixel, or FAR.
fn mirrorDistanceAt(pixel: vec2u) -> f32 {
  let shape = geometryAt(pixel);
  if (has(shape, HAS_CLEAR_LAYER)) { return clearLayerAt(pixel).distance; }
  return select(FAR, shape.distance, has(shape, IS_POLISHED));
}
`,
};
