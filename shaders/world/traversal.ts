import { hits } from "../gbuffer/hits.ts";
import { waterAbsorption } from "../light/water.ts";
import type { ShaderModule } from "../link.ts";
import { hierarchySearch } from "./hierarchy.ts";
import { horizonWater } from "./horizon_water.ts";
import { leafCover } from "./leaf_cover.ts";
import { leafSway } from "./leaf_sway.ts";
import { ray } from "./ray.ts";
import { twigs } from "./twigs.ts";
import { walk } from "./walk.ts";

/** `fn trace(ray: Ray) -> Hit`: one ray through every volume. Keep to one call site, as each is compiled anew. */
const tracing: ShaderModule = {
  uses: [
    hits,
    ray,
    walk,
    leafCover,
    leafSway,
    twigs,
    waterAbsorption,
    horizonWater,
    hierarchySearch("nextPiece", "pieceNodes", "0u", "frame.pieceNodeCount"),
  ],
  code: /* wgsl */ `
// After this many sheets of leaves the foliage counts as closed.
const MAX_LEAF_SHEETS = 14u;
// No cell of a far ring looks wider than this many radians.
const WIDEST_CELL_ANGLE = 0.01;

struct Hit {
  found: bool,
  // If it found nothing, the ray's "far", or where it ran out of steps.
  distance: f32,
  voxel: VoxelFace,
  // What the water and glass on the way let through.
  transmittance: vec3f,
  // The first water or glass that the ray entered, from packHit.
  clear: vec2u,
  // How far the water that the ray started in reaches.
  submergedDistance: f32,
}

fn meetsLeaf(ray: Ray, volume: u32, leaves: Leaves, walk: ptr<function, Walk>, brick: u32) -> bool {
  if (leaves.layer < 0) { return true; }
  let cell = walkCell(walk);
  let t = (*walk).t;
  let heading = unmirrored(walk, (*walk).direction) * volumes[volume].cellSize;
  var local = volumes[volume].toLocal * ray.origin + heading * t;
  if (SEEING) { local -= leafShift(volume, leaves.sway, local, frame.time); } else { local -= ray.blown * leaves.sway; }
  let point = leafPoint(volume, leaves, enteredAxis(walk), cell, local, ray.width + ray.coneAngle * t);
  if (!leafCovers(volume, leaves, point)) { return false; }
  if (!SEEING || point.level >= LEAF_TRIM_LEVEL || !isClump(brick)) { return true; }
  let within = (*walk).origin + (*walk).direction * t - vec3f(splitAxes((*walk).place));
  return fittedLeafCovers(volume, leaves, point, cell, unmirrored(walk, within), abs(onAxis(heading, enteredAxis(walk))));
}

// Takes a ray through a span of water or glass, and returns the span's corner, which may now be further off.
fn crossClear(
  ray: Ray, id: u32, entering: bool, span: Span, walk: ptr<function, Walk>, hit: ptr<function, Hit>,
) -> u32 {
  let t = (*walk).t;
  let oneSoft = isDetail(span.brick) && (heapWord(headerOf(span.brick)) & HEADER_ONE_SOFT) != 0u;
  // The eye sees only the first layer, and needs to know no more unless it is under water.
  if (SEEING && frame.submergedIn == 0u && hitMetres((*hit).clear) <= t) {
    (*walk).passedBrick = select(0u, span.brick, oneSoft);
    return span.corner;
  }
  var corner = span.corner;
  if (oneSoft) {
    let place = ownPlace(walk);
    let others = ~maskAround(addressOf(span.brick), place) | maskAround(addressOf(span.brick) + SOLID_MASK, place);
    corner = (*walk).place & clearBox(others, place);
  }
  if (voxelTypes[id].optics == OPTICS_WATER) {
    let exit = clamp(min3(crossings(walk, corner)), t, (*walk).end);
    (*hit).transmittance *= waterTransmittance(id, exit - t);
    if (t <= (*hit).submergedDistance * 1.0001) { (*hit).submergedDistance = exit; }
  } else if (entering) {
    (*hit).transmittance *= voxelTypes[id].albedo;
  }
  return corner;
}

// What a ray has passed through in one volume.
struct Passage {
  // The optics of the last span, air counting as solid.
  optics: u32,
  sheets: u32,
}

// Deals with a span of a brick that has soft voxels, and may widen it. Returns whether it stops the ray.
fn meet(
  ray: Ray, volume: u32,
  span: ptr<function, Span>, walk: ptr<function, Walk>, passage: ptr<function, Passage>, hit: ptr<function, Hit>,
) -> bool {
  let brick = (*span).brick;
  let t = (*walk).t;
  let id = voxelInBrick(brick, ownPlace(walk));
  let optics = voxelTypes[id].optics;
  let entering = t > 0.0 && optics != (*passage).optics;
  (*passage).optics = optics;

  if (optics == OPTICS_LEAVES) {
    // Light meets sheets as close together in a far ring as at full detail, or a bush within one brick would not shade itself.
    let apart = select(max(BRICK_CELLS >> firstTrailingBit(u32(volumes[volume].cellVoxels)), 1u), BRICK_CELLS, SEEING);
    (*walk).passedBrick = select(0u, brick, (brick & ENTRY_CLEAR) == 0u && apart == BRICK_CELLS);
    if (!entering && (t == 0.0 || ((*walk).changed & ((CHUNK_CELLS - apart) * EACH_AXIS)) == 0u)) { return false; }
    (*passage).sheets++;
    if ((*passage).sheets > MAX_LEAF_SHEETS) { return true; }
    return meetsLeaf(ray, volume, voxelTypes[id].faces[enteredFace(walk)].leaves, walk, brick);
  }
  if (optics == OPTICS_SOLID || optics == OPTICS_SHADOWLESS) { return optics == OPTICS_SOLID || SEEING; }

  if (entering && t < hitMetres((*hit).clear)) { (*hit).clear = packHit(t, VoxelFace(volume, enteredFace(walk), id)); }
  (*span).corner = crossClear(ray, id, entering, *span, walk, hit);
  return false;
}

// Returns the steps that are left. Air and matter share one loop: with an inner loop for air, rays that have found
// something wait for all that have not, which costs shadow rays a quarter more.
fn traceVolume(ray: Ray, volume: u32, steps: u32, hit: ptr<function, Hit>) -> u32 {
  var walk = startWalk(volume, ray.origin, ray.direction, (*hit).distance);
  var passage = Passage(OPTICS_SOLID, 0u);
  var left = steps;
  var struck = 0u;
  var graze: Graze;
  for (; walk.t < walk.end && left != 0u; left--) {
    var span = spanAt(&walk, volume);
    if (span.brick == 0u) {
      passage.optics = OPTICS_SOLID;
    } else if (!isMixed(span.brick) || meet(ray, volume, &span, &walk, &passage, hit)) {
      let solid = !isMixed(span.brick) || passage.optics == OPTICS_SOLID;
      if (!(SEEING && solid && mayGraze(&graze, volume, span.brick, &walk))) {
        struck = span.brick;
        break;
      }
    }
    leaveSpan(&walk, span.corner);
  }
  // After the loop, rays that run in lockstep look their voxels up together, whichever step each stopped at.
  if (SEEING && hitLimb(graze, volume, ray.direction)) {
    (*hit).found = true;
    (*hit).distance = graze.metres;
    (*hit).voxel = grazedVoxel(graze, volume);
  } else if (struck != 0u) {
    (*hit).found = true;
    (*hit).distance = walk.t;
    (*hit).voxel = VoxelFace(volume, enteredFace(&walk), voxelInBrick(struck, ownPlace(&walk)));
  }
  if (left == 0u && !(*hit).found) { (*hit).distance = min(walk.t, (*hit).distance); }
  return left;
}

// False for most rays and most of the land: the ray misses the volume's box, or never leaves its hole.
fn mayMeet(ray: Ray, volume: u32, far: f32) -> bool {
  let inverse = reciprocal(ray.direction);
  let lows = (volumes[volume].lowMetres - ray.origin) * inverse;
  let highs = (volumes[volume].highMetres - ray.origin) * inverse;
  let exit = min(min3(max(lows, highs)), far);
  let end = ray.origin.xz + ray.direction.xz * exit;
  let hole = volumes[volume].holeMetres;
  let margins = vec4f(min(ray.origin.xz, end) - hole.xy, hole.zw - max(ray.origin.xz, end));
  return max(max3(min(lows, highs)), 0.0) <= exit && min(min3(margins.xyz), margins.w) <= 0.0;
}

fn crossHorizonWater(ray: Ray, hit: ptr<function, Hit>) {
  let wading = wadingOf(ray.origin, ray.direction, (*hit).distance);
  // A far ring's water may lie up to a cell lower than this, and what is mirrored where they meet must not be dimmed.
  let shallow = frame.horizon.waterLevel - ray.origin.y < WIDEST_CELL_ANGLE * length(ray.origin);
  let skims = ray.purpose == TO_GATHER && ray.direction.y > 0.0 && shallow;
  if (wading.enters >= wading.leaves || skims) { return; }
  (*hit).transmittance *= waterTransmittance(frame.horizon.water, wading.metres);
  if (ray.origin.y < frame.horizon.waterLevel) {
    (*hit).submergedDistance = wading.leaves;
  } else if (wading.enters < hitMetres((*hit).clear)) {
    (*hit).clear = packHit(wading.enters, VoxelFace(0u, nearestFace(UP), frame.horizon.water));
  }
}

fn trace(ray: Ray) -> Hit {
  var hit = Hit(false, ray.far, VoxelFace(), vec3f(1.0), packHit(FAR, VoxelFace()), 0.0);
  var steps = ray.steps;
  var node = 0u;
  let fromCamera = length(ray.origin);
  // First the land and then the pieces, in one loop, so that traceVolume has one call site.
  for (var turn = 0u; steps != 0u && !(hit.found && ray.purpose >= TO_SUN); turn++) {
    var volume = turn;
    if (turn >= frame.landCount) {
      let piece = nextPiece(ray.origin, ray.direction, hit.distance, &node);
      if (piece == NO_ITEM) { break; }
      volume = frame.landCount + piece;
    } else if (fromCamera + hit.distance < volumes[turn].nearestMetres || !mayMeet(ray, turn, hit.distance)) {
      continue;
    }
    steps = traceVolume(ray, volume, steps, &hit);
  }
  if (frame.horizon.water != 0u) { crossHorizonWater(ray, &hit); }
  if (steps == 0u && !hit.found) { hit.transmittance = vec3f(0.0); }
  return hit;
}
`,
};

/** `trace` for rays that look for light. It is compiled without what only the eye needs, which frees registers. */
export const traversal: ShaderModule = { uses: [tracing], code: "const SEEING = false;" };

/** `trace` for the camera's rays. */
export const sightTraversal: ShaderModule = { uses: [tracing], code: "const SEEING = true;" };
