import type { ShaderModule } from "../link.ts";
import { leafCover } from "./leaf_cover.ts";
import { voxelLookup } from "./volumes.ts";

/** `fn trace(ray: Ray) -> Hit`: one ray through every volume. Each call site costs about a second of Mesa's compiler. */
export const traversal: ShaderModule = {
  uses: [voxelLookup, leafCover],
  code: /* wgsl */ `
// After this many sheets of leaves the foliage counts as closed.
const MAX_LEAF_SHEETS = 14u;
// Every step leaves at least one cell behind for good, so this only ends rays through kilometres of fine clutter.
const MAX_STEPS = 4096u;
// Leaves are trimmed to whole ones only while they are large on screen.
const LEAF_TRIM_LEVEL = 4.5;

struct Ray {
  origin: vec3f,
  direction: vec3f,
  far: f32,
  // The ray is a cone: this wide at its origin, and wider by "spread" each metre.
  width: f32,
  spread: f32,
  // A ray from the camera, rather than one that looks for light.
  view: bool,
}

struct Hit {
  // The ray's "far" if it hit nothing.
  distance: f32,
  // 0 if it hit nothing.
  id: u32,
  face: u32,
  volume: u32,
  // What the water and glass on the way let through.
  transmittance: vec3f,
  // The first water or glass that the ray entered.
  clearDistance: f32,
  clearId: u32,
  clearFace: u32,
  clearVolume: u32,
  // Where the ray first came out of water into air.
  surfaceDistance: f32,
}

// Water is as dark as its albedo after this many metres.
const WATER_DEPTH_SCALE = 2.5;

fn waterTransmittance(id: u32, metres: f32) -> vec3f {
  return pow(max(voxelTypes[id].albedo, vec3f(1e-3)), vec3f(metres / WATER_DEPTH_SCALE));
}

// A box of cells, both corners included, all alike to a ray.
struct Span {
  low: vec3i,
  high: vec3i,
  // Air is 0.
  id: u32,
  solid: bool,
}

fn alignedSpan(cell: vec3i, shift: u32) -> Span {
  let inside = vec3i((1 << shift) - 1);
  return Span(cell & ~inside, cell | inside, 0u, false);
}

fn emptySpan(entry: u32, cell: vec3i, shift: u32, tableShift: u32) -> Span {
  let corner = cell & vec3i(-1 << tableShift);
  let low = vec3i((vec3u(entry) >> vec3u(0u, 4u, 8u)) & vec3u(15u));
  let high = vec3i((vec3u(entry) >> vec3u(12u, 16u, 20u)) & vec3u(15u));
  return Span(corner + (low << vec3u(shift)), corner + ((high + 1) << vec3u(shift)) - 1, 0u, false);
}

fn detailSpan(brick: u32, cell: vec3i) -> Span {
  let solid = maskAround(addressOf(brick), cell);
  var filled = solid;
  if (isMixed(brick)) { filled |= maskAround(addressOf(brick) + MASK_WORDS, cell); }
  let bit = tableIndex(cell, 0u, 2u);
  let word = select(filled.x, filled.y, bit >= 32u);
  // The bits of a 2³ group, and the bits of an index that say which group.
  const GROUP = 0x00330033u;
  const GROUP_INDEX = 10u;
  let groupEmpty = ((word >> (bit & GROUP_INDEX)) & GROUP) == 0u;
  var span = alignedSpan(cell, u32(groupEmpty) + u32((filled.x | filled.y) == 0u));
  if (((word >> (bit & 31u)) & 1u) != 0u) {
    span.solid = ((select(solid.x, solid.y, bit >= 32u) >> (bit & 31u)) & 1u) != 0u;
    span.id = voxelInBrick(brick, cell);
  }
  return span;
}

// The widest span round a cell, given the entries of its chunk and block.
fn spanAt(chunk: u32, block: u32, cell: vec3i) -> Span {
  if (!isDetail(chunk)) { return alignedSpan(cell, CHUNK_SHIFT); }
  var entry = block;
  var shifts = vec2u(BLOCK_SHIFT, CHUNK_SHIFT);
  if (isDetail(block)) {
    entry = brickEntry(block, cell);
    shifts = vec2u(BRICK_SHIFT, BLOCK_SHIFT);
  }
  if (isEmpty(entry)) { return emptySpan(entry, cell, shifts.x, shifts.y); }
  if (isDetail(entry)) { return detailSpan(entry, cell); }
  // Even a uniform block is crossed a brick at a time, as leaves lie on each brick boundary.
  var span = alignedSpan(cell, BRICK_SHIFT);
  span.id = entry & 0xffffu;
  span.solid = !isMixed(entry);
  return span;
}

// "clump" is true in foliage made of whole bricks, which alone has sheets broad enough to be seen as sheets.
fn meetsLeaf(ray: Ray, volume: u32, id: u32, face: u32, cell: vec3i, t: f32, clump: bool) -> bool {
  let params = voxelTypes[id].faces[face];
  if (params.leafLayer < 0) { return true; }
  let position = ray.origin + ray.direction * t;
  let point = leafPoint(volume, params, face >> 1u, cell, position, ray.width + ray.spread * t);
  if (!leafCovers(volume, params, point, cell)) { return false; }
  if (!ray.view || !clump || point.level >= LEAF_TRIM_LEVEL) { return true; }
  // Seen nearly edge on, a sheet's leaves would be streaks. Each brick gives way at an angle of its own.
  let facing = abs(dot(toWorldDirection(volume, faceNormal(face)), ray.direction));
  let own = unpack4x8unorm(hashPoint((cell + volumes[volume].corner) >> vec3u(BRICK_SHIFT))).x;
  if (facing < (0.2 + 0.2 * own) * saturate(LEAF_TRIM_LEVEL - point.level)) { return false; }
  return params.leafRadius == 0.0 || !leafOverhangs(volume, params, point, cell, position);
}

fn nearestAxis(t: vec3f, nearest: f32) -> u32 { return select(select(2u, 1u, t.y == nearest), 0u, t.x == nearest); }

fn traceVolume(ray: Ray, volume: u32, hit: ptr<function, Hit>) {
  let low = volumes[volume].low;
  let high = volumes[volume].high;
  let base = volumes[volume].cameraCell;
  let origin = toCells(volume, ray.origin);
  // Cells a metre. A zero of either sign becomes a tiny positive step, which no plane is ever reached by.
  let exact = volumes[volume].toLocal * ray.direction / volumes[volume].cellSize;
  let direction = select(exact, vec3f(1e-20), abs(exact) < vec3f(1e-20));
  let inverse = 1.0 / direction;
  let forward = direction > vec3f(0.0);

  let entries = (vec3f(select(high + 1, low, forward) - base) - origin) * inverse;
  let exit = min(min3((vec3f(select(low, high + 1, forward) - base) - origin) * inverse), (*hit).distance);
  var t = max(max3(entries), 0.0);
  if (!(t < exit)) { return; }
  var axis = nearestAxis(entries, max3(entries));
  var cell = clamp(base + vec3i(floor(origin + direction * t)), low, high);

  let grid = volumes[volume].grid;
  let gridSize = volumes[volume].gridSize;
  var last = ~cell;
  var chunk = 0u;
  var block = 0u;
  var previous = OPTICS_SOLID;
  var sheets = 0u;
  for (var steps = 0u; steps < MAX_STEPS; steps++) {
    // The highest bit that changed says which levels of the hierarchy were left.
    let changes = vec3u(cell ^ last);
    let changed = changes.x | changes.y | changes.z;
    if ((changed >> CHUNK_SHIFT) != 0u) { chunk = chunkEntry(grid, gridSize, cell); }
    if ((changed >> BLOCK_SHIFT) != 0u && isDetail(chunk)) { block = blockEntry(chunk, cell); }
    let span = spanAt(chunk, block, cell);

    let end = select(span.low, span.high, forward);
    let exits = (vec3f(end + vec3i(forward) - base) - origin) * inverse;
    let next = max(min3(exits), t);

    var optics = OPTICS_SOLID;
    if (span.id != 0u) {
      let face = axis * 2u + u32(any(forward & axisMask(axis)));
      var stops = span.solid;
      if (!stops) {
        optics = voxelTypes[span.id].optics;
        let entering = optics != previous && t > 0.0;
        if (optics == OPTICS_LEAVES) {
          if (entering || (t > 0.0 && (changed >> BRICK_SHIFT) != 0u)) {
            sheets++;
            stops = sheets > MAX_LEAF_SHEETS || meetsLeaf(ray, volume, span.id, face, cell, t, span.high.x > span.low.x);
          }
        } else if (optics == OPTICS_SHADOWLESS) {
          stops = ray.view;
        } else {
          if (entering && t < (*hit).clearDistance) {
            (*hit).clearDistance = t;
            (*hit).clearId = span.id;
            (*hit).clearFace = face;
            (*hit).clearVolume = volume;
          }
          if (optics == OPTICS_WATER) {
            (*hit).transmittance *= waterTransmittance(span.id, min(next, exit) - t);
          } else if (entering) {
            (*hit).transmittance *= voxelTypes[span.id].albedo;
          }
        }
      }
      if (stops) {
        (*hit).distance = t;
        (*hit).id = span.id;
        (*hit).face = face;
        (*hit).volume = volume;
        return;
      }
    } else if (previous == OPTICS_WATER) {
      (*hit).surfaceDistance = min((*hit).surfaceDistance, t);
    }
    previous = optics;

    // Step out of the span. Clamping the other two axes keeps rounding from ever moving the ray backwards or
    // sideways past a cell, which is what makes the surface watertight.
    axis = nearestAxis(exits, min3(exits));
    t = next;
    last = cell;
    let along = clamp(base + vec3i(floor(origin + direction * t)), min(cell, end), max(cell, end));
    cell = select(along, end + select(vec3i(-1), vec3i(1), forward), axisMask(axis));
    if (t >= exit || any(cell < low) || any(cell > high)) { return; }
  }
}

fn trace(ray: Ray) -> Hit {
  var hit = Hit(ray.far, 0u, 0u, 0u, vec3f(1.0), FAR, 0u, 0u, 0u, FAR);
  for (var volume = 0u; volume < frame.volumeCount; volume++) { traceVolume(ray, volume, &hit); }
  return hit;
}
`,
};
