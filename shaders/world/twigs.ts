import { smoothedSurfaces } from "../faces/smoothed.ts";
import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "./volumes.ts";

/**
 * Rounds off the steps of near twigs and limbs. A blur would wipe out a twig, but the centre of the solid round a point
 * is as far from it at the skin of a twig as at that of a trunk: about a cell. So a ray that passes every such centre
 * by nearly that much has met only the corners of steps, and goes on.
 */
export const twigs: ShaderModule = {
  uses: [hits, voxelLookup, smoothedSurfaces],
  code: /* wgsl */ `
// Bark is rounded while a cell is wider than so many pixels, and fully so from that many.
const ROUNDED_PIXELS = vec2f(1.1, 1.5);
// The furthest that a ray may pass from the centre and still hit, in cells. Lower sinks the skin further under the steps.
const SKIN_CELLS = 0.8;
// The same for the thinnest twigs, in times the root of their volume.
const SKIN_OF_TWIGS = 0.24;
// A ray looks so many cells past its hit, and then at most so many more times, that many cells apart.
const FIRST_LOOK_CELLS = 0.8;
const MORE_LOOKS = 4u;
const LOOK_CELLS = 1.6;

fn hasFineCells(volume: u32) -> bool { return volumes[volume].cellSize <= FINE_VOXEL * volumes[volume].cellVoxels; }

// Bark that nobody has built with. Voxels that are meant as blocks are left as they are.
fn isGrownBark(at: VoxelFace) -> bool {
  return hasFineCells(at.volume) && voxelTypes[at.id].faces[at.face].laying == ALONG_LIMB && voxelTypes[at.id].dressed == 0u;
}

// From 0 to 1: how far bark at this distance is rounded.
fn roundness(at: VoxelFace, metres: f32) -> f32 {
  let pixels = volumes[at.volume].cellSize / (metres * frame.outputPixelAngle * square(frame.patternBlur));
  if (pixels <= ROUNDED_PIXELS.x || volumes[at.volume].cellVoxels > 2.0 || !isGrownBark(at)) { return 0.0; }
  return smoothstep(ROUNDED_PIXELS.x, ROUNDED_PIXELS.y, pixels);
}

// Which of the 4³ voxels round a cell are solid.
fn solidsAround(volume: u32, cell: vec3i) -> vec2u {
  let brick = brickAt(volume, cell);
  if (!isDetail(brick)) { return vec2u(select(~0u, 0u, isEmpty(brick) || isMixed(brick))); }
  return maskAround(addressOf(brick) + select(0u, SOLID_MASK, isMixed(brick)), placeOf(cell));
}

// The middle and the width of what lies within two cells of a point, of a cell that starts so far from it.
fn partWithin(start: f32) -> vec2f {
  let ends = clamp(vec2f(start, start + 1.0), vec2f(-2.0), vec2f(2.0));
  return vec2f(0.5 * (ends.x + ends.y), ends.y - ends.x);
}

// The solid within two cells of a point along each axis: the way to its centre, and in w its volume. All are in cells.
fn solidNear(volume: u32, cells: vec3f) -> vec4f {
  let first = volumes[volume].cameraCell + vec3i(floor(cells)) - 2;
  let start = -2.0 - fract(cells);
  let skipped = vec3u(first & vec3i(3));
  var sum = vec4f(0.0);
  var groups: array<vec2u, 4>;
  for (var z = 0u; z < 5u * frame.one; z++) {
    // Five cells always lie in two groups along each axis.
    let layer = (skipped.z + z) & 3u;
    if (z == 0u || layer == 0u) {
      for (var i = 0; i < 4; i++) { groups[i] = solidsAround(volume, first + vec3i(4 * (i & 1), 2 * (i & 2), i32(z))); }
    }
    let lower = vec4u(groups[0].x, groups[1].x, groups[2].x, groups[3].x);
    let upper = vec4u(groups[0].y, groups[1].y, groups[2].y, groups[3].y);
    let squares = (select(lower, upper, layer >= 2u) >> vec4u(16u * (layer & 1u))) & vec4u(0xffffu);
    let rows = (squares.xy | (squares.zw << vec2u(16u))) >> vec2u(4u * skipped.y);
    var sheet = vec3f(0.0);
    for (var y = 0u; y < 5u; y++) {
      let halves = (rows >> vec2u(4u * y)) & vec2u(15u);
      let row = (halves.x | (halves.y << 4u)) >> skipped.x;
      var line = vec2f(0.0);
      for (var x = 0u; x < 5u; x++) {
        let part = partWithin(start.x + f32(x));
        if ((row & (1u << x)) != 0u) { line += vec2f(part.x, 1.0) * part.y; }
      }
      let part = partWithin(start.y + f32(y));
      sheet += vec3f(line.x, line.y * part.x, line.y) * part.y;
    }
    let part = partWithin(start.z + f32(z));
    sum += vec4f(sheet.xy, sheet.z * part.x, sheet.z) * part.y;
  }
  return vec4f(sum.xyz / max(sum.w, 1e-6), sum.w);
}

// If a ray from the camera has only grazed bark at this distance, how many metres further it is clear of it; or else 0.
fn grazedFor(at: VoxelFace, direction: vec3f, metres: f32) -> f32 {
  let rounded = roundness(at, metres);
  if (rounded == 0.0) { return 0.0; }
  let heading = volumes[at.volume].toLocal * direction;
  let entry = toCells(at.volume, direction * metres);
  for (var look = 0u; look <= MORE_LOOKS * frame.one; look++) {
    let along = FIRST_LOOK_CELLS + LOOK_CELLS * f32(look);
    let solid = solidNear(at.volume, entry + heading * along);
    let ahead = dot(solid.xyz, heading);
    let skin = min(SKIN_CELLS, SKIN_OF_TWIGS * sqrt(solid.w)) + 0.6 * (1.0 - rounded);
    if (solid.w > 0.5 && distance(solid.xyz, heading * ahead) < skin) { break; }
    if (ahead <= 0.0) { return (along + 0.5 * LOOK_CELLS) * volumes[at.volume].cellSize; }
  }
  return 0.0;
}
`,
};
