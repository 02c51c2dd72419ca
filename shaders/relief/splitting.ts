import { farTilesInput } from "../gbuffer/far_tiles.ts";
import type { ShaderModule } from "../link.ts";
import { ReliefLayout, reliefQuad } from "./layout.ts";

/** Splits each quad and each square of the drape into patches of about one size on screen, and lists the triangles of those that may show. */
export const reliefSplittingShader: ShaderModule = {
  uses: [reliefQuad, farTilesInput],
  bindings: {
    reliefPatches: { kind: "mutable", type: "array<Patch>" },
    reliefIndices: { kind: "mutable", type: "array<u32>" },
    reliefWork: { kind: "mutable", type: "array<atomic<u32>, 6>" },
  },
  code: /* wgsl */ `
// The angle that a patch may span: so many pixels, but never so little that the patches could run out.
const PATCH_PIXELS = 7.0 * f32(PATCH_CELLS);
const LEAST_PATCH_ANGLE = 0.026;
const DEEPEST_SPLIT = 12u;
// Patterns stand out by less than half their depth on average, so relief shallower than this moves no outline.
const SHALLOWEST_PIXELS = 3.0;
// The levels of a quad's tree at which each of its threads takes a branch of its own.
const SHARED_LEVELS = ${Math.log2(ReliefLayout.QUAD_THREADS) / 2}u;
const MOST_TILES_TRIED = 64u;

fn isHidden(centre: vec3f, radius: f32) -> bool {
  let tiles = tilesCovered(centre, radius);
  let size = tiles.zw - tiles.xy + 1u;
  if (size.x * size.y > MOST_TILES_TRIED) { return false; }
  for (var i = 0u; i < size.x * size.y; i++) {
    if (furthestIn(tiles.xy + vec2u(i % size.x, i / size.x)) >= length(centre) - radius) { return false; }
  }
  return true;
}

fn emit(quad: u32, cells: vec2u, low: vec2f, high: vec2f) {
  let slot = atomicAdd(&reliefWork[WORK_PATCHES], 1u);
  if (slot >= MAX_PATCHES) { return; }
  reliefPatches[slot] = Patch(quad, cells.x | (cells.y << 16u), low, high);
  // One long list of indices, because GPUs draw instances of so few vertices slowly.
  let first = atomicAdd(&reliefWork[0], 6u * cells.x * cells.y);
  for (var cell = 0u; cell < cells.x * cells.y; cell++) {
    let corner = slot * PATCH_VERTICES + cell % cells.x + cell / cells.x * PATCH_SIDE;
    let at = first + 6u * cell;
    reliefIndices[at] = corner;
    reliefIndices[at + 1u] = corner + 1u;
    reliefIndices[at + 2u] = corner + PATCH_SIDE;
    reliefIndices[at + 3u] = corner + PATCH_SIDE;
    reliefIndices[at + 4u] = corner + 1u;
    reliefIndices[at + 5u] = corner + PATCH_SIDE + 1u;
  }
}

// What is split: a quad or a square of the drape, by the places of its corners.
struct Sheet { points: mat4x3f, size: vec2f, cellSize: f32, depth: f32, reach: f32 }

// One of no size if it cannot be seen.
fn quadSheet(quad: Quad) -> Sheet {
  let cellSize = volumes[quad.volume].cellSize;
  let depth = reliefDepth(quad.look) * cellSize;
  let corner = pointOnQuad(quad, vec2f(0.0));
  // The bumps of a face that is turned a little away still show over its edge.
  if (dot(corner, toWorldDirection(quad.volume, faceNormal(quad.face))) > 0.3 * length(corner) * sign(depth)) { return Sheet(); }
  let size = quadSize(quad);
  let nearest = length(corner) - length(size) * cellSize;
  if (depth < nearest * frame.pixelAngle * SHALLOWEST_PIXELS && (quad.look & LOOK_SEAM) == 0u) { return Sheet(); }
  let points = mat4x3f(corner, pointOnQuad(quad, vec2f(size.x, 0.0)), pointOnQuad(quad, vec2f(0.0, size.y)), pointOnQuad(quad, size));
  return Sheet(points, size, cellSize, depth, reliefSettings.reach * cellSize);
}

fn drapeSheet(it: Draped) -> Sheet {
  let look = max(max(it.looks.x, it.looks.y), max(it.looks.z, it.looks.w));
  let outward = toWorldDirection(it.volume, it.normals * vec4f(0.25));
  if (look == 0u || dot(it.points[0], outward) > 0.55 * length(it.points[0])) { return Sheet(); }
  let cellSize = volumes[it.volume].cellSize;
  return Sheet(it.points, vec2f(f32(DRAPE_CELLS)), cellSize, (reliefDepth(look) + 2.0) * cellSize, reliefSettings.drapeReach * cellSize);
}

@compute @workgroup_size(RELIEF_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  let quadThreads = reliefSettings.quadCount * QUAD_THREADS;
  var sheet: Sheet;
  var quad = thread.x / QUAD_THREADS;
  var top = 0u;
  if (thread.x < quadThreads) {
    sheet = quadSheet(reliefQuads[quad]);
    top = SHARED_LEVELS;
  } else if (thread.x < quadThreads + reliefSettings.drapeCount) {
    sheet = drapeSheet(drapedAt(thread.x - quadThreads));
    quad = reliefSettings.quadCount + thread.x - quadThreads;
  }
  // The node at level "top" that this thread takes.
  let own = vec2u(thread.x, thread.x >> top) % (1u << top);
  let size = sheet.size;
  let cellSize = sheet.cellSize;
  let depth = sheet.depth;
  if (size.x == 0.0) { return; }
  let rootSize = exp2(ceil(log2(max(size.x, size.y))));
  let angle = clamp(PATCH_PIXELS * frame.pixelAngle, LEAST_PATCH_ANGLE, 3.0 * LEAST_PATCH_ANGLE);

  // A walk of the quadtree that needs no stack: a node's number says where its siblings and parent are.
  var level = 0u;
  var node = vec2u(0u);
  loop {
    let edge = rootSize / f32(1u << level);
    let low = vec2f(node) * edge;
    let high = min(low + edge, size);
    let centre = sheet.points * cornerWeights((low + high) * 0.5 / size);
    let radius = 0.5 * length(high - low) * cellSize + depth;
    if (all(low < size) && length(centre) - radius < sheet.reach && sphereInView(centre, radius)) {
      let widest = angle * max(length(centre), depth) * sparseness(depth, length(centre)) / cellSize;
      if (depth > 0.0 && level < DEEPEST_SPLIT && edge > widest) {
        level++;
        node = select(node * 2u, own >> vec2u(top - min(level, top)), level <= top);
        continue;
      }
      // A patch above that level belongs to the first of the threads under it.
      if ((level >= top || all(own == node << vec2u(top - level))) && !isHidden(centre, radius)) {
        let cells = select(vec2u(PATCH_CELLS / 2u), vec2u(PATCH_CELLS), high - low > vec2f(widest / 2.0));
        emit(quad, cells, low, high);
      }
    }
    while (level > top && all((node & vec2u(1u)) == vec2u(1u))) {
      level--;
      node /= 2u;
    }
    if (level <= top) { break; }
    node = select(node + vec2u(1u, 0u), vec2u(node.x - 1u, node.y + 1u), (node.x & 1u) == 1u);
  }
}
`,
};
