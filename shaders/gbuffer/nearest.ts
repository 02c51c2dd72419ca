import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "../world/volumes.ts";
import { rasterInput } from "./raster.ts";

/** `findNearest`, which weighs a pixel's ray against what was rasterised there. */
export const nearestHit: ShaderModule = {
  uses: [rasterInput, voxelLookup],
  code: /* wgsl */ `
// The nearest thing in a pixel that is not water or glass: a voxel, a literal, a blade or else the sky.
struct Nearest {
  distance: f32,
  voxel: VoxelFace,
  // From the voxel's face, or from the smooth surface under the drape, to where relief stands.
  displacement: vec3f,
  seam: f32,
  literal: bool,
  onHorizon: bool,
  onDrape: bool,
}

fn plainHit(distance: f32, voxel: VoxelFace) -> Nearest {
  return Nearest(distance, voxel, vec3f(0.0), 0.0, false, false, false);
}

// The drape sinks within about so many cells of another pattern, so what mingle are colours, as of moss on bark.
const FRAY_CELLS = 2.4;
const GRAINS_A_CELL = 3;

// The id at a point a little aside. Each grain of the surface looks its own way, which frays the edges of patches.
fn frayed(at: VoxelFace, position: vec3f, outward: vec3f) -> u32 {
  let cell = cellAt(at.volume, position) + volumes[at.volume].corner;
  let grain = cell * GRAINS_A_CELL + vec3i(fract(toCells(at.volume, position)) * f32(GRAINS_A_CELL));
  let way = unpack4x8snorm(hashPoint(grain)).xyz;
  let aside = (way - outward * dot(way, outward)) * FRAY_CELLS * volumes[at.volume].cellSize;
  let id = voxelAt(at.volume, cellAt(at.volume, position + aside));
  return select(at.id, id, voxelTypes[id].draped != 0u && id != 0u);
}

fn findNearest(pixel: vec2u, direction: vec3f, ray: vec2u) -> Nearest {
  let traced = plainHit(hitMetres(ray), hitFace(ray));
  let distance = rasterDistance(pixel, direction);
  // Relief sinks to the face itself at its edges, where it must still win to draw its seam.
  if (distance >= min(traced.distance * 1.0005, FAR)) { return traced; }
  let raster = textureLoad(rasterHits, pixel, 0).xy;
  var it = plainHit(distance, VoxelFace());
  it.literal = raster.y >= LITERAL;
  if (it.literal) { return it; }
  it.voxel = hitFace(raster);
  it.onHorizon = it.voxel.face == HORIZON_FACE;
  if (it.onHorizon) {
    it.voxel = VoxelFace(0u, nearestFace(UP), it.voxel.id);
    return it;
  }

  it.onDrape = it.voxel.face == DRAPE_FACE;
  let normal = select(faceNormal(it.voxel.face), unpackNormalIn(raster.y, 8u), it.onDrape);
  let volume = it.voxel.volume;
  let outward = toWorldDirection(volume, normal);
  it.displacement = outward * hitMetres(raster);
  // Relief spans voxels of many tints, so the id is looked up under the pixel.
  let under = direction * distance - it.displacement - outward * volumes[volume].cellSize * select(0.5, UNDER_DRAPE_CELLS, it.onDrape);
  it.voxel = VoxelFace(volume, nearestFace(normal), voxelAt(volume, cellAt(volume, under)));
  if (it.voxel.id == 0u || voxelTypes[it.voxel.id].optics != OPTICS_SOLID) { return traced; }
  if (it.onDrape && voxelTypes[it.voxel.id].dressed == 0u) {
    let top = under + outward * volumes[volume].cellSize * (UNDER_DRAPE_CELLS - TOP_LAYER_CELLS);
    it.voxel.id = frayed(it.voxel, top, outward);
  }
  it.distance = min(distance, traced.distance);
  it.seam = select(unpack2x16unorm(raster.y).x, 0.0, it.onDrape);
  return it;
}
`,
};
