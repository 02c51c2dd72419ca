import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "./volumes.ts";

/** Where the leaves are on a sheet of foliage. A sheet is a face of the foliage, or a brick boundary inside it. */
export const leafCover: ShaderModule = {
  uses: [voxelLookup],
  bindings: {
    leafColour: { kind: "texture", sample: "float", array: true },
    leafShape: { kind: "texture", sample: "float", array: true },
    repeatSampler: { kind: "sampler" },
  },
  code: /* wgsl */ `
// Past this mip level a leaf is under a pixel wide, and only its share of the sheet matters.
const LEAF_BLURRED_LEVEL = 5.0;

struct LeafPoint {
  uv: vec2f,
  level: f32,
  // The volume's directions of increasing u and v.
  alongU: vec3f,
  alongV: vec3f,
  tileMetres: f32,
}

fn leafPoint(volume: u32, face: Face, axis: u32, cell: vec3i, position: vec3f, footprint: f32) -> LeafPoint {
  // Each layer of bricks shifts and mirrors the sheet, so that gaps do not line up through a crown.
  let layer = dot((cell + volumes[volume].corner) >> vec3u(BRICK_SHIFT), vec3i(axisMask(axis)));
  let random = unpack4x8unorm(hashPoint(vec3i(layer, i32(axis), 0)));
  var point: LeafPoint;
  point.alongU = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), axis == 0u) * sign(random.z - 0.5);
  point.alongV = select(UP, vec3f(0.0, 0.0, sign(random.w - 0.5)), axis == 1u);
  let p = patternPosition(volume, position, face.frequency) / face.leafTile;
  point.uv = vec2f(dot(p, point.alongU), dot(p, point.alongV)) + random.xy;
  point.tileMetres = face.leafTile / frequencyScale(max(face.frequency, 1u));
  point.level = log2(max(footprint / point.tileMetres * f32(textureDimensions(leafColour).x), 1.0));
  return point;
}

fn leafCovers(volume: u32, face: Face, point: LeafPoint, cell: vec3i) -> bool {
  let coverage = textureSampleLevel(leafColour, repeatSampler, point.uv, face.leafLayer, point.level).a;
  // A brick of a coarse ring stands for several layers of sheets.
  let stacked = 1.0 - pow(max(1.0 - coverage, 1e-4), volumes[volume].cellVoxels);
  // Blurred leaves become whole voxels, kept by a fixed lottery: the share is right, and nothing flickers.
  let lottery = unpack4x8unorm(hashPoint(cell + volumes[volume].corner)).x * 0.98 + 0.01;
  return stacked > mix(0.5, lottery, saturate(point.level / LEAF_BLURRED_LEVEL));
}

// Whether the leaf at this point would be cut off where the foliage ends. Leaving such leaves out gives a crown
// leaf-shaped edges in place of the straight ones of its bricks.
fn leafOverhangs(volume: u32, face: Face, point: LeafPoint, cell: vec3i, position: vec3f) -> bool {
  let within = (fract(toCells(volume, position)) - 0.5) * abs(point.alongU + point.alongV);
  let toCentre = textureSampleLevel(leafShape, repeatSampler, point.uv, face.leafLayer, 0.0).ba - 0.5;
  let tileCells = point.tileMetres / volumes[volume].cellSize;
  // Leaves are longer than wide, so most of one lies well inside its radius.
  let reach = 0.6 * face.leafRadius;
  var outside = 0u;
  for (var corner = 0u; corner < 4u * frame.one; corner++) {
    let offset = (toCentre + reach * (vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0)) * tileCells;
    let probe = cell + vec3i(round(within + point.alongU * offset.x + point.alongV * offset.y));
    outside += u32(isEmpty(brickAt(volume, probe)));
  }
  return outside > 0u;
}
`,
};
