import { smoothedSurfaces } from "../faces/smoothed.ts";
import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule } from "../link.ts";
import { walk } from "./walk.ts";

/**
 * Rounds off the steps of near twigs and limbs. A blur would wipe out a twig, but the centre of the solid round a point
 * is as far from it at the skin of a twig as at that of a trunk: about a cell. So a ray that passes every such centre
 * by nearly that much has met only the corners of steps, and goes on.
 */
export const twigs: ShaderModule = {
  uses: [hits, walk, smoothedSurfaces],
  code: /* wgsl */ `
// Bark is rounded where a pixel is under so many cells wide, and fully so under that many.
const ROUNDED_FOOTPRINT = vec2f(0.52, 0.42);
// Nothing is rounded at a quality that blurs patterns this much or more.
const MOST_ROUNDED_BLUR = 1.0 / 0.75;
// The furthest that a ray may pass from the centre and still hit, in cells. Lower sinks the skin further under the steps.
const SKIN_CELLS = 0.8;
// For the thinnest twigs it is less: this times the square root of the solid's volume there.
const SKIN_OF_TWIGS = 0.24;
// A ray that has met so many solid cells has surely hit the limb. One that meets none for that many cells is past it.
const SURE_SPANS = 7u;
const GAP_CELLS = 8.0;
// The most cells between the points at which a ray looks for the centre.
const LOOK_CELLS = 2.0;

// Bark that nobody has built with. Voxels that are meant as blocks are left as they are.
fn isGrownBark(at: VoxelFace) -> bool {
  return hasFineCells(at.volume) && voxelTypes[at.id].faces[at.face].laying == ALONG_LIMB && voxelTypes[at.id].dressed == 0u;
}

// From 0 to 1: how far bark at this distance is rounded.
fn roundness(volume: u32, metres: f32) -> f32 {
  let wanted = volumes[volume].cellVoxels <= 2.0 && frame.patternBlur < MOST_ROUNDED_BLUR;
  let pixel = metres * frame.outputPixelAngle * square(frame.patternBlur) * volumes[volume].cellsPerMetre;
  return saturate((ROUNDED_FOOTPRINT.x - pixel) / (ROUNDED_FOOTPRINT.x - ROUNDED_FOOTPRINT.y)) * f32(wanted);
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

// The moments along x and y, and the area, of a layer of five cells by five. Each word holds four bits of each row.
fn sheetSum(rows: vec2u, skipped: u32, start: vec2f) -> vec3f {
  var sum = vec3f(0.0);
  for (var y = 0u; y < 5u; y++) {
    let halves = (rows >> vec2u(4u * y)) & vec2u(15u);
    let row = (halves.x | (halves.y << 4u)) >> skipped;
    var line = vec2f(0.0);
    for (var x = 0u; x < 5u; x++) {
      let part = partWithin(start.x + f32(x));
      if ((row & (1u << x)) != 0u) { line += vec2f(part.x, 1.0) * part.y; }
    }
    let part = partWithin(start.y + f32(y));
    sum += vec3f(line.x, line.y * part.x, line.y) * part.y;
  }
  return sum;
}

// The solid within two cells of a point along each axis: the way to its centre, and in w its volume. All are in cells.
fn solidNear(volume: u32, cells: vec3f) -> vec4f {
  let first = volumes[volume].cameraCell + vec3i(floor(cells)) - 2;
  let start = -2.0 - fract(cells);
  let skipped = vec3u(first & vec3i(3));
  var sum = vec4f(0.0);
  // Five cells always lie in two groups along each axis.
  for (var half = 0u; half < 2u * frame.one; half++) {
    let corner = first + vec3i(0, 0, 4 * i32(half));
    let a = solidsAround(volume, corner);
    let b = solidsAround(volume, corner + vec3i(4, 0, 0));
    let c = solidsAround(volume, corner + vec3i(0, 4, 0));
    let d = solidsAround(volume, corner + vec3i(4, 4, 0));
    for (var z = max(4u * half, skipped.z); z < min(4u * half + 4u, skipped.z + 5u); z++) {
      let words = select(vec4u(a.x, b.x, c.x, d.x), vec4u(a.y, b.y, c.y, d.y), (z & 2u) != 0u);
      let squares = (words >> vec4u(16u * (z & 1u))) & vec4u(0xffffu);
      let sheet = sheetSum((squares.xy | (squares.zw << vec2u(16u))) >> vec2u(4u * skipped.y), skipped.x, start.xy);
      let part = partWithin(start.z + f32(z - skipped.z));
      sum += vec4f(sheet.xy, sheet.z * part.x, sheet.z) * part.y;
    }
  }
  return vec4f(sum.xyz / max(sum.w, 1e-6), sum.w);
}

// The first limb that a ray from the camera has touched. The ray goes on meanwhile, and is judged at its end: rays run
// in lockstep, so to stop and judge would hold up the rest. It is packed, as every register slows the whole walk.
struct Graze {
  // Where the ray entered it.
  metres: f32,
  // half cells from there to the last solid cell (8) | solid cells met (5) | face (3) | id (16); 0 until it is touched
  bits: u32,
}

fn grazedVoxel(graze: Graze, volume: u32) -> VoxelFace { return VoxelFace(volume, (graze.bits >> 16u) & 7u, graze.bits & 0xffffu); }
fn grazedSpans(graze: Graze) -> u32 { return (graze.bits >> 19u) & 31u; }
fn grazedCells(graze: Graze) -> f32 { return 0.5 * f32(graze.bits >> 24u); }

// Notes a solid span, and returns whether the ray should go on through it.
fn mayGraze(graze: ptr<function, Graze>, volume: u32, brick: u32, walk: ptr<function, Walk>) -> bool {
  let t = (*walk).t;
  if ((*graze).bits == 0u) {
    // A brick that grows grass is the ground, which need not be looked up.
    if ((brick & ENTRY_GRASS) != 0u || roundness(volume, t) == 0.0) { return false; }
    let voxel = VoxelFace(volume, enteredFace(walk), voxelInBrick(brick, ownPlace(walk)));
    if (!isGrownBark(voxel)) { return false; }
    *graze = Graze(t, (voxel.face << 16u) | voxel.id);
  }
  let cells = (t - (*graze).metres) * volumes[volume].cellsPerMetre;
  if (cells > grazedCells(*graze) + GAP_CELLS) { return false; }
  let spans = select(SURE_SPANS, grazedSpans(*graze) + 1u, isDetail(brick));
  (*graze).bits = insertBits((*graze).bits, (u32(2.0 * cells + 0.5) << 5u) | spans, 19u, 13u);
  return spans < SURE_SPANS;
}

// Whether the ray has touched a limb, and not just the corners of its steps.
fn hitLimb(graze: Graze, volume: u32, direction: vec3f) -> bool {
  if (graze.bits == 0u || grazedSpans(graze) == SURE_SPANS) { return graze.bits != 0u; }
  let heading = volumes[volume].toLocal * direction;
  let entry = toCells(volume, direction * graze.metres);
  let through = grazedCells(graze) + 0.5;
  let looks = ceil(through / LOOK_CELLS);
  let widened = 2.0 - roundness(volume, graze.metres);
  for (var look = 0.5; look < looks; look += 1.0) {
    let solid = solidNear(volume, entry + heading * through * look / looks);
    if (length(cross(solid.xyz, heading)) < min(SKIN_CELLS, SKIN_OF_TWIGS * sqrt(solid.w)) * widened) { return true; }
  }
  return false;
}
`,
};
