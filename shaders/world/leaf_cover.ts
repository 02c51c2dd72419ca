import type { ShaderModule } from "../link.ts";
import { LEAF_SHEET_SIZE } from "../patterns/leaves.ts";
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
// Before this one, leaves are large enough on screen for it to matter that each is whole.
const LEAF_TRIM_LEVEL = 4.0;

struct LeafPoint {
  uv: vec2f,
  level: f32,
  // The volume's directions of increasing u and v.
  alongU: vec3f,
  alongV: vec3f,
}

// "local" is metres from the camera, along the volume's axes.
fn leafPoint(volume: u32, leaves: Leaves, axis: u32, cell: vec3i, local: vec3f, footprint: f32) -> LeafPoint {
  // Each layer of bricks shifts and mirrors the sheet, so that gaps do not line up through a crown.
  let own = cell + volumes[volume].corner;
  let layer = select(select(own.z, own.y, axis == 1u), own.x, axis == 0u) >> BRICK_SHIFT;
  let random = hash(u32(layer) * 4u + axis + 1u);
  let mirror = select(vec2f(1.0), vec2f(-1.0), (vec2u(random) & vec2u(1u << 23u, 1u << 31u)) == vec2u(0u));
  var point: LeafPoint;
  point.alongU = select(vec3f(mirror.x, 0.0, 0.0), vec3f(0.0, 0.0, mirror.x), axis == 0u);
  point.alongV = select(UP, vec3f(0.0, 0.0, mirror.y), axis == 1u);
  let p = (volumes[volume].leafCamera + local) * leaves.tilesPerMetre;
  point.uv = vec2f(dot(p, point.alongU), dot(p, point.alongV)) + unpack4x8unorm(random).xy;
  point.level = log2(max(footprint * leaves.tilesPerMetre * ${LEAF_SHEET_SIZE}.0, 1.0));
  return point;
}

fn leafCovers(volume: u32, leaves: Leaves, point: LeafPoint, cell: vec3i) -> bool {
  let coverage = textureSampleLevel(leafColour, repeatSampler, point.uv, leaves.layer, point.level).a;
  let stacked = 1.0 - pow(max(1.0 - coverage, 1e-4), volumes[volume].leafSheets);
  // Blurred leaves become whole voxels, kept by a fixed lottery: the share is right, and nothing flickers.
  let lottery = f32(hashPoint(cell + volumes[volume].corner) >> 24u) / 260.0 + 0.01;
  return stacked > mix(0.5, lottery, saturate(point.level / LEAF_BLURRED_LEVEL));
}

// Seen nearly edge on, a sheet's leaves would be streaks. Each brick gives way at an angle of its own.
fn leafSeenEdgeOn(volume: u32, point: LeafPoint, cell: vec3i, facing: f32) -> bool {
  let own = f32(hashPoint((cell + volumes[volume].corner) >> vec3u(BRICK_SHIFT)) >> 24u) / 255.0;
  return facing < (0.2 + 0.2 * own) * saturate(LEAF_TRIM_LEVEL - point.level);
}

// Whether the leaf at this point would be cut off where the foliage ends. Leaving such leaves out gives a crown
// leaf-shaped edges in place of the straight ones of its bricks. The point is "within" cells from the cell's centre.
fn leafOverhangs(volume: u32, leaves: Leaves, point: LeafPoint, cell: vec3i, within: vec3f) -> bool {
  if (leaves.radius == 0.0) { return false; }
  let toCentre = textureSampleLevel(leafShape, repeatSampler, point.uv, leaves.layer, 0.0).ba - 0.5;
  let tileCells = 1.0 / (volumes[volume].cellSize * leaves.tilesPerMetre);
  let inPlane = abs(point.alongU + point.alongV);
  let centre = within * inPlane + (point.alongU * toCentre.x + point.alongV * toCentre.y) * tileCells;
  // Only the corner of the leaf that lies furthest from the brick's middle is tried: it is the one to stick out. Leaves
  // are longer than wide, so that corner is well inside their radius.
  let outwards = select(-inPlane, inPlane, vec3f(cell & vec3i(7)) + centre > vec3f(3.5));
  let probe = cell + nearestWhole(centre + outwards * 0.6 * leaves.radius * tileCells);
  return isEmpty(brickAt(volume, probe));
}
`,
};
