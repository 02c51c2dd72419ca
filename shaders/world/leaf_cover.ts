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
// Leaves are longer than wide, so most need only this share of their radius clear round them.
const LEAF_BREADTH = 0.62;
// The cosines at which the leaves of a sheet that is seen at a slant have shrunk to nothing, and at which they begin to.
const EDGE_ON = vec2f(0.14, 0.44);
// Two texels whose leaves' centres are within this many tiles of each other show one leaf.
const SAME_LEAF = 0.02;
const GRAINS_ACROSS_CELL = 2;

struct LeafPoint {
  uv: vec2f,
  // The mip level whose texels are as wide as the ray, and the one to read.
  level: f32,
  readLevel: f32,
  // The volume's directions of increasing u and v.
  alongU: vec3f,
  alongV: vec3f,
  // A random word for the grain of the sheet that it is in, which stands for leaves that are too small to tell apart.
  grain: u32,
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
  // Frames are averaged, which blurs too. So leaves that can be told apart are read finer, or they would lose their points.
  point.readLevel = max(point.level - saturate(LEAF_BLURRED_LEVEL - point.level), 0.0);
  var grain = own;
  // A far ring's cells are a few pixels wide, and would show as squares if each were one grain.
  if (volumes[volume].cellVoxels > 1.0) {
    let cells = volumes[volume].cameraFraction + local * volumes[volume].cellsPerMetre;
    let within = vec3i(floor(cells * f32(GRAINS_ACROSS_CELL)));
    grain = select((volumes[volume].cameraCell + volumes[volume].corner) * GRAINS_ACROSS_CELL + within, own, axisMask(axis));
  }
  point.grain = hashPoint(grain);
  return point;
}

fn leafCovers(volume: u32, leaves: Leaves, point: LeafPoint) -> bool {
  let coverage = textureSampleLevel(leafColour, repeatSampler, point.uv, leaves.layer, point.readLevel).a;
  let stacked = 1.0 - pow(max(1.0 - coverage, 1e-4), volumes[volume].leafSheets);
  // Blurred leaves become whole grains, kept by a fixed lottery: the share is right, and nothing flickers.
  let lottery = f32(point.grain >> 24u) / 260.0 + 0.01;
  return stacked > mix(0.5, lottery, square(saturate(point.readLevel / LEAF_BLURRED_LEVEL)));
}

// Whether foliage fills a brick, apart from any wood in it. Only such clumps have sheets broad enough to be seen as sheets.
fn isClump(brick: u32) -> bool {
  if (!isDetail(brick)) { return true; }
  return (heapWord(addressOf(brick) + MASK_COUNTS) & heapWord(addressOf(brick) + MASK_COUNTS + 1u)) == 0x40404040u;
}

// Cells from a leaf's centre to the nearest brick on its sheet that has no foliage, up to "reach", which is at most half
// a brick. The centre is measured from the corner of the brick that holds "cell".
fn leafRoom(volume: u32, point: LeafPoint, cell: vec3i, centre: vec2f, reach: f32) -> f32 {
  let corner = round(centre / f32(BRICK_CELLS));
  let apart = centre - corner * f32(BRICK_CELLS);
  var room = reach;
  // The four bricks round the corner that is nearest to the centre.
  for (var i = 0u; i < 4u * frame.one; i++) {
    let high = vec2((i & 1u) != 0u, i >= 2u);
    let step = corner - vec2f(!high);
    let gap = length(max(select(apart, -apart, high), vec2f(0.0)));
    if (gap >= room || all(step == vec2f(0.0))) { continue; }
    let brick = brickAt(volume, cell + vec3i(abs(point.alongU) * step.x + abs(point.alongV) * step.y) * i32(BRICK_CELLS));
    if (isEmpty(brick) || !isMixed(brick)) { room = gap; }
  }
  return room;
}

// Whether the leaf at this point still covers it, once it has shrunk to fit. A leaf shrinks where the foliage ends, which
// gives a crown leaf-shaped edges in place of the straight ones of its bricks, and as its sheet turns edge on, where it
// would be a streak. It does so by degrees, so that none pops as the wind or the eye moves. The point is "within" cells
// from the cell's centre, and "facing" is the cosine of the angle that the sheet is seen at.
fn fittedLeafCovers(volume: u32, leaves: Leaves, point: LeafPoint, cell: vec3i, within: vec3f, facing: f32) -> bool {
  let fading = saturate(point.level - LEAF_TRIM_LEVEL + 1.0);
  var size = smoothstep(EDGE_ON.x, EDGE_ON.y, facing);
  if (size + fading == 0.0) { return false; }
  let toCentre = textureSampleLevel(leafShape, repeatSampler, point.uv, leaves.layer, 0.0).ba - 0.5;
  if (leaves.radius > 0.0) {
    let tileCells = 1.0 / (volumes[volume].cellSize * leaves.tilesPerMetre);
    let centre = vec3f(cell & vec3i(7)) + 0.5 + within + (point.alongU * toCentre.x + point.alongV * toCentre.y) * tileCells;
    let reach = min(LEAF_BREADTH * leaves.radius * tileCells, 0.5 * f32(BRICK_CELLS));
    size = min(size, leafRoom(volume, point, cell, vec2f(dot(centre, abs(point.alongU)), dot(centre, abs(point.alongV))), reach) / reach);
  }
  // The smallest go sooner, or they would hang in the air as crumbs.
  size = mix(size * smoothstep(0.2, 0.5, size), 1.0, fading);
  if (size > 0.97) { return true; }
  // The point of the whole leaf that has been drawn in to this one must lie on that same leaf.
  let wholeToCentre = toCentre / max(size, 0.02);
  let uv = point.uv + toCentre - wholeToCentre;
  let found = textureSampleLevel(leafShape, repeatSampler, uv, leaves.layer, 0.0).ba - 0.5;
  return distance(found, wholeToCentre) < SAME_LEAF && textureSampleLevel(leafColour, repeatSampler, uv, leaves.layer, point.readLevel).a > 0.5;
}
`,
};
