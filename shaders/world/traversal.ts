import type { ShaderModule } from "../link.ts";
import { leafCover } from "./leaf_cover.ts";
import { walk } from "./walk.ts";

/** `fn trace(ray: Ray) -> Hit`: one ray through every volume. Keep to one call site, as each is compiled anew. */
export const traversal: ShaderModule = {
  uses: [walk, leafCover],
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
  clearId: u32,
  clearFace: u32,
  clearVolume: u32,
  // How far the water that the ray started in reaches.
  submergedDistance: f32,
}

// Water is as dark as its albedo after this many metres.
const WATER_DEPTH_SCALE = 2.5;

fn waterTransmittance(id: u32, metres: f32) -> vec3f {
  return pow(max(voxelTypes[id].albedo, vec3f(1e-3)), vec3f(metres / WATER_DEPTH_SCALE));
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

// Returns the steps that are left.
fn traceVolume(ray: Ray, volume: u32, steps: u32, hit: ptr<function, Hit>) -> u32 {
  var walk = startWalk(volume, ray.origin, ray.direction, (*hit).distance, steps);
  // What the ray last passed through, and where it left that.
  var previous = OPTICS_SOLID;
  var previousEnd = 0.0;
  var sheets = 0u;
  loop {
    let filled = nextFilled(&walk, volume);
    if (filled.brick == 0u) { break; }
    let cell = walk.cell ^ walk.flip;
    let t = walk.t;
    let id = voxelInBrick(filled.brick, cell);
    let face = walk.axis * 2u + u32(any((walk.flip != vec3i(0)) & axisMask(walk.axis)));
    var optics = OPTICS_SOLID;
    if (!filled.solid) { optics = voxelTypes[id].optics; }
    let entering = t > 0.0 && (optics != previous || t > previousEnd);

    var stops = optics == OPTICS_SOLID || (optics == OPTICS_SHADOWLESS && ray.view);
    if (optics == OPTICS_LEAVES) {
      if (entering || (t > 0.0 && walk.changed >= (1u << BRICK_SHIFT))) {
        sheets++;
        let leaves = voxelTypes[id].faces[face].leaves;
        stops = sheets > MAX_LEAF_SHEETS || meetsLeaf(ray, volume, leaves, walk.axis, cell, t, !isDetail(filled.brick));
      }
      walk.pastLeaves = (filled.brick & ENTRY_CLEAR) == 0u;
    }
    if (stops) {
      (*hit).distance = t;
      (*hit).id = id;
      (*hit).face = face;
      (*hit).volume = volume;
      break;
    }

    leaveBox(&walk, filled.corner);
    previous = optics;
    previousEnd = min(walk.t, walk.end);
    if (optics < OPTICS_WATER) { continue; }
    if (entering && t < (*hit).clearDistance) {
      (*hit).clearDistance = t;
      (*hit).clearId = id;
      (*hit).clearFace = face;
      (*hit).clearVolume = volume;
    }
    if (optics == OPTICS_WATER) {
      (*hit).transmittance *= waterTransmittance(id, previousEnd - t);
      if (t <= (*hit).submergedDistance * 1.0001) { (*hit).submergedDistance = previousEnd; }
    } else if (entering) {
      (*hit).transmittance *= voxelTypes[id].albedo;
    }
  }
  return walk.steps;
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
  var hit = Hit(ray.far, 0u, 0u, 0u, vec3f(1.0), FAR, 0u, 0u, 0u, 0.0);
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
