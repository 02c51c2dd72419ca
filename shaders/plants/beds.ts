import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "../world/volumes.ts";

/** Finds beds: the open, up-facing faces of the land on which something grows. */
export const beds: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
// A bit for each land volume that has grassy blocks in the workgroup's plot. Then how far the highest of those stands above
// the bottom of the field, and the lowest below its top, as floats: those above 0 sort as their bits do.
var<workgroup> plot: array<atomic<u32>, 3>;

// The height of the floor of a layer of cells.
fn floorOf(volume: u32, y: i32) -> f32 {
  return (f32(y - volumes[volume].cameraCell.y) - volumes[volume].cameraFraction.y) * volumes[volume].cellSize;
}

// A workgroup's threads share out the blocks over a rectangle, within "reach" of the camera's height. Each seed then looks
// only where they have found grassy ones, and not all the way from the sky down to the bedrock.
fn surveyPlot(edges: vec4f, reach: f32, thread: u32, threads: u32) {
  for (var volume = 0u; volume < frame.landCount; volume++) {
    if (volumes[volume].nearestMetres > reach) { continue; }
    let low = max(cellAt(volume, vec3f(edges.x, -reach, edges.y)), volumes[volume].low);
    let high = min(cellAt(volume, vec3f(edges.z, reach, edges.w)), volumes[volume].high);
    if (any(low > high) || (all(low.xz >= volumes[volume].hole.xy) && all(high.xz < volumes[volume].hole.zw))) { continue; }
    let first = low >> vec3u(BLOCK_SHIFT);
    let size = vec3u((high >> vec3u(BLOCK_SHIFT)) - first + 1);
    for (var i = thread; i < size.x * size.y * size.z; i += threads) {
      let column = i / size.y;
      let cell = (first + vec3i(vec3u(column % size.x, i % size.y, column / size.x))) << vec3u(BLOCK_SHIFT);
      if (!isGrassy(blockAt(volume, cell))) { continue; }
      atomicOr(&plot[0], 1u << volume);
      atomicMax(&plot[1], bitcast<u32>(reach + min(floorOf(volume, cell.y + (1 << BLOCK_SHIFT)), reach)));
      atomicMax(&plot[2], bitcast<u32>(reach - max(floorOf(volume, cell.y), -reach)));
    }
  }
}

fn plotLands() -> u32 { return atomicLoad(&plot[0]); }

// The lowest and the highest that a bed in the plot may lie.
fn plotHeights(reach: f32) -> vec2f {
  return vec2f(reach - bitcast<f32>(atomicLoad(&plot[2])), bitcast<f32>(atomicLoad(&plot[1])) - reach);
}

fn isGrassy(entry: u32) -> bool { return (entry & ENTRY_GRASS) != 0u; }

// The height in its brick of the first voxel, from a cell downwards, that has none on top of it in that brick; or -1.
fn nextTop(brick: u32, cell: vec3i) -> i32 {
  if (!isDetail(brick)) { return select(-1, 7, (cell.y & 7) == 7); }
  // Every fourth bit is a voxel of the column.
  var column = 0u;
  for (var group = 0; group < 2; group++) {
    let place = placeOf(vec3i(cell.x, 4 * group, cell.z));
    let mask = maskAround(addressOf(brick), place);
    let bit = tableIndex(place, 0u, 2u);
    column |= ((select(mask.x, mask.y, bit >= 32u) >> (bit & 31u)) & 0x1111u) << u32(16 * group);
  }
  let tops = column & ~(column >> 4u) & ((2u << u32(4 * (cell.y & 7))) - 1u);
  return i32(firstLeadingBit(tops)) >> 2u;
}

// Moves a cell down its column, by blocks and bricks that are flagged as grassy, to the next open face that takes a seed
// of this rank. Returns its id, or 0 if there is none down to "bottom".
fn nextBed(volume: u32, at: ptr<function, vec3i>, bottom: i32, rank: f32) -> u32 {
  while ((*at).y >= bottom) {
    var cell = *at;
    var entry = chunkAt(volume, cell);
    var shift = CHUNK_SHIFT;
    if (isDetail(entry) && isGrassy(entry)) {
      entry = blockEntry(entry, placeOf(cell));
      shift = BLOCK_SHIFT;
      if (isDetail(entry) && isGrassy(entry)) {
        entry = brickEntry(entry, placeOf(cell));
        shift = BRICK_SHIFT;
      }
    }
    if (isGrassy(entry)) {
      let top = nextTop(entry, cell);
      if (top >= 0) {
        cell.y = (cell.y & ~7) | top;
        let id = voxelInBrick(entry, placeOf(cell));
        let wanted = rank < max(voxelTypes[id].grass.density, voxelTypes[id].litter.upTo.z);
        (*at).y = cell.y;
        if (wanted && (top < 7 || voxelAt(volume, cell + vec3i(0, 1, 0)) == 0u)) { return id; }
        if (isDetail(entry)) { shift = 0u; }
      }
    } else if (isEmpty(entry) && shift != CHUNK_SHIFT) {
      // Straight to the floor of the empty box.
      let table = select(CHUNK_SHIFT, BLOCK_SHIFT, shift == BRICK_SHIFT);
      cell.y = (cell.y & (-1 << table)) | i32(extractBits(entry, AXIS_SHIFTS.y, GAP_BITS) << shift);
    }
    (*at).y = (cell.y & (-1 << shift)) - 1;
  }
  return 0u;
}
`,
};
