import { TILE_CELLS } from "@coppice/voxel/streaming";
import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "../world/volumes.ts";

/** The direction of the surface that the voxels stand for, rather than of their faces. */
export const gradient: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
// The weights of a brick's two groups of 4 voxels along an axis, the first of which is centred "offset" groups away:
// for blurring (xy), and for the difference (zw). They are matched, so that a plane gets the same normal wherever it
// cuts the groups. With a B-spline and its derivative, a slope's normal swings threefold, which draws contour lines.
fn groupWeights(offset: f32) -> vec4f {
  let both = vec2f(offset, offset + 1.0);
  return vec4f(0.5 * saturate(1.5 - abs(both)), sign(both) * saturate(1.0 - abs(abs(both) - 1.0)));
}

// A byte for each of a brick's eight groups: how many of its 64 voxels are solid or, with "soft", are not air.
fn groupCounts(brick: u32, soft: bool) -> vec2u {
  const FULL = 0x40404040u;
  if (!isDetail(brick)) { return vec2u(select(0u, FULL, !isEmpty(brick) && (soft || !isMixed(brick)))); }
  let address = addressOf(brick) + select(0u, SOLID_MASK, isMixed(brick) && !soft) + MASK_COUNTS;
  return vec2u(heapWord(address), heapWord(address + 1u));
}

// Where one ring ends and the next carries on, the ground would seem to fall away. That happens only between tiles, so
// a point near a tile's side, past which there is nothing even well below it, is moved a brick back from it.
fn clearOfRingEdges(volume: u32, cells: vec3f) -> vec3f {
  const TILE_CELLS = ${TILE_CELLS};
  let cell = volumes[volume].cameraCell + vec3i(floor(cells));
  let toSide = ((cell + TILE_CELLS / 2) & vec3i(-TILE_CELLS)) - cell;
  let near = (toSide > vec3i(-8)) & (toSide <= vec3i(8));
  var moved = cells;
  for (var axis = 0u; axis < select(0u, 3u, frame.landCount > 1u && volume < frame.landCount && (near.x || near.z)); axis += 2u) {
    let along = axisMask(axis) & near;
    let beyond = cell + select(vec3i(0), toSide - vec3i(toSide <= vec3i(0)), along) - vec3i(0, 16, 0);
    if (!isEmpty(brickAt(volume, beyond))) { continue; }
    if (isEmpty(brickAt(volume, cell - vec3i(0, 16, 0)))) { break; }
    moved = select(moved, floor(cells) + vec3f(toSide + select(vec3i(-8), vec3i(8), toSide <= vec3i(0))), along);
  }
  return moved;
}

// The way that the share of solid voxels falls (with "soft", of all but air), in the volume's axes, and in w that
// share. It is continuous, and spans 16 voxels, enough to level the steps of a gentle slope. Its length is about 1 on a
// broad surface, and near 0 where a twig or thin sheet gives it no direction.
fn surfaceGradient(volume: u32, position: vec3f, soft: bool) -> vec4f {
  let base = volumes[volume].cameraCell;
  let groups = (clearOfRingEdges(volume, toCells(volume, position)) + vec3f(base & vec3i(7))) / 4.0;
  let first = floor((groups - 1.5) / 2.0);
  let bricks = vec3i(floor((groups + 1.5) / 2.0) - first) + 1;
  let offset = first * 2.0 + 0.5 - groups;
  let corner = (base & vec3i(~7)) + vec3i(first) * 8;

  var sum = vec4f(0.0);
  var blockCell = ~corner;
  var block = 0u;
  for (var z = 0; z < bricks.z; z++) {
    let wz = groupWeights(offset.z + 2.0 * f32(z));
    for (var y = 0; y < bricks.y; y++) {
      let wy = groupWeights(offset.y + 2.0 * f32(y));
      // A brick counts only if it is blurred in along two axes at least.
      let across = select(bricks.x, 0, wy.x + wy.y + wz.x + wz.y == 0.0);
      for (var x = 0; x < across; x++) {
        let cell = corner + vec3i(x, y, z) * 8;
        let changes = vec3u(cell ^ blockCell);
        if ((changes.x | changes.y | changes.z) >= (1u << BLOCK_SHIFT)) { block = blockAt(volume, cell); }
        blockCell = cell;
        var brick = block;
        if (isDetail(block)) { brick = brickEntry(block, placeOf(cell)); }
        if (isEmpty(brick)) { continue; }

        let counts = groupCounts(brick, soft);
        let near = unpack4x8unorm(counts.x);
        let far = unpack4x8unorm(counts.y);
        let wx = groupWeights(offset.x + 2.0 * f32(x));
        let blurred = near * wz.x + far * wz.y;
        let differed = near * wz.z + far * wz.w;
        let row = blurred.xy * wy.x + blurred.zw * wy.y;
        sum += vec4f(
          -dot(row, wx.zw),
          -dot(blurred.xy * wy.z + blurred.zw * wy.w, wx.xy),
          -dot(differed.xy * wy.x + differed.zw * wy.y, wx.xy),
          dot(row, wx.xy),
        );
      }
    }
  }
  return sum * (255.0 / 64.0);
}

// How many cells outside the smooth surface the point of such a gradient is. Past two cells it falls short.
fn cellsOutside(field: vec4f) -> f32 { return (0.5 - field.w) * 8.0; }
`,
};
