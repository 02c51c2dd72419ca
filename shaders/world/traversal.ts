import { hits } from "../gbuffer.ts";
import { waterAbsorption } from "../light/water.ts";
import type { ShaderModule } from "../link.ts";
import { leafCover } from "./leaf_cover.ts";
import { walk } from "./walk.ts";

/** `fn trace(ray: Ray) -> Hit`: one ray through every volume. Keep to one call site, as each is compiled anew. */
export const traversal: ShaderModule = {
  uses: [hits, walk, leafCover, waterAbsorption],
  code: /* wgsl */ `
// After this many sheets of leaves the foliage counts as closed.
const MAX_LEAF_SHEETS = 14u;
// Enough steps for any ray but one through kilometres of fine clutter.
const ANY_STEPS = 4096u;

struct Ray {
  origin: vec3f,
  direction: vec3f,
  far: f32,
  // The ray is a cone: this wide at its origin, and wider by "spread" each metre.
  width: f32,
  spread: f32,
  // A pass takes as long as its longest ray, so rays that matter less are given fewer. One that runs out is dark.
  steps: u32,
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
  clear: VoxelFace,
  // How far the water that the ray started in reaches.
  submergedDistance: f32,
}

// "clump" is true in foliage made of whole bricks, which alone has sheets broad enough to be seen as sheets.
fn meetsLeaf(ray: Ray, volume: u32, leaves: Leaves, axis: u32, cell: vec3i, t: f32, clump: bool) -> bool {
  if (leaves.layer < 0) { return true; }
  let local = volumes[volume].toLocal * (ray.origin + ray.direction * t);
  let point = leafPoint(volume, leaves, axis, cell, local, ray.width + ray.spread * t);
  if (!leafCovers(volume, leaves, point, cell)) { return false; }
  if (!ray.view || !clump || point.level >= LEAF_TRIM_LEVEL) { return true; }
  let facing = abs(dot(volumes[volume].toLocal * ray.direction, vec3f(axisMask(axis))));
  return !leafSeenEdgeOn(volume, point, cell, facing) && !leafOverhangs(volume, leaves, point, cell, local);
}

// What a ray has passed through in one volume.
struct Passage {
  // The optics of the last span, air counting as solid.
  optics: u32,
  sheets: u32,
}

// Deals with a span that is not air, which the ray leaves at "exit". Returns whether it stops the ray.
fn meet(
  ray: Ray, volume: u32, span: Span, exit: f32,
  walk: ptr<function, Walk>, passage: ptr<function, Passage>, hit: ptr<function, Hit>,
) -> bool {
  let cell = (*walk).cell ^ (*walk).flip;
  let t = (*walk).t;
  let axis = (*walk).axis;
  let id = voxelInBrick(span.brick, cell);
  let face = axis * 2u + u32(any(((*walk).flip != vec3i(0)) & axisMask(axis)));
  var optics = OPTICS_SOLID;
  if (!span.solid) { optics = voxelTypes[id].optics; }
  let entering = t > 0.0 && optics != (*passage).optics;
  (*passage).optics = optics;

  var stops = optics == OPTICS_SOLID || (optics == OPTICS_SHADOWLESS && ray.view);
  if (optics == OPTICS_LEAVES) {
    if (entering || (t > 0.0 && (*walk).changed >= (1u << BRICK_SHIFT))) {
      (*passage).sheets++;
      let leaves = voxelTypes[id].faces[face].leaves;
      let closed = (*passage).sheets > MAX_LEAF_SHEETS;
      stops = closed || meetsLeaf(ray, volume, leaves, axis, cell, t, !isDetail(span.brick));
    }
    (*walk).pastLeaves = (span.brick & ENTRY_CLEAR) == 0u;
  } else if (optics >= OPTICS_WATER) {
    if (entering && t < (*hit).clearDistance) {
      (*hit).clearDistance = t;
      (*hit).clear = VoxelFace(volume, face, id);
    }
    if (optics == OPTICS_WATER) {
      (*hit).transmittance *= waterTransmittance(id, exit - t);
      if (t <= (*hit).submergedDistance * 1.0001) { (*hit).submergedDistance = exit; }
    } else if (entering) {
      (*hit).transmittance *= voxelTypes[id].albedo;
    }
  }
  if (stops) {
    (*hit).distance = t;
    (*hit).id = id;
    (*hit).face = face;
    (*hit).volume = volume;
  }
  return stops;
}

// Returns the steps that are left. Air and matter share one loop: with an inner loop for air, rays that have found
// something wait for all that have not, which costs shadow rays a quarter more.
fn traceVolume(ray: Ray, volume: u32, steps: u32, hit: ptr<function, Hit>) -> u32 {
  var walk = startWalk(volume, ray.origin, ray.direction, (*hit).distance);
  var passage = Passage(OPTICS_SOLID, 0u);
  var left = steps;
  for (; walk.t < walk.end && left != 0u; left--) {
    let span = spanAt(&walk, volume);
    let exits = crossings(&walk, span.corner);
    if (span.brick == 0u) {
      passage.optics = OPTICS_SOLID;
    } else if (meet(ray, volume, span, clamp(min3(exits), walk.t, walk.end), &walk, &passage, hit)) {
      break;
    }
    leaveSpan(&walk, span.corner, exits);
  }
  return left;
}

// False for most rays and most volumes: the ray misses the volume's box, or never leaves its hole.
fn mayMeet(ray: Ray, inverse: vec3f, volume: u32, far: f32) -> bool {
  let lows = (volumes[volume].lowMetres - ray.origin) * inverse;
  let highs = (volumes[volume].highMetres - ray.origin) * inverse;
  let exit = min(min3(max(lows, highs)), far);
  let end = ray.origin.xz + ray.direction.xz * exit;
  let hole = volumes[volume].holeMetres;
  let hollow = all(min(ray.origin.xz, end) > hole.xy) && all(max(ray.origin.xz, end) < hole.zw);
  return max(max3(min(lows, highs)), 0.0) <= exit && !hollow;
}

fn trace(ray: Ray) -> Hit {
  var hit = Hit(ray.far, 0u, 0u, 0u, vec3f(1.0), FAR, VoxelFace(), 0.0);
  var steps = ray.steps;
  let inverse = 1.0 / select(ray.direction, vec3f(1e-20), abs(ray.direction) < vec3f(1e-20));
  for (var volume = 0u; volume < frame.volumeCount; volume++) {
    if (mayMeet(ray, inverse, volume, hit.distance)) { steps = traceVolume(ray, volume, steps, &hit); }
  }
  if (steps == 0u && hit.id == 0u) { hit.transmittance = vec3f(0.0); }
  return hit;
}
`,
};
