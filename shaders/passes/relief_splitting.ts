import type { ShaderModule } from "../link.ts";
import { reliefQuad } from "../world/relief_quad.ts";

/** Splits each quad in view into patches of about one size on screen, and counts them for the next two steps. */
export const reliefSplittingShader: ShaderModule = {
  uses: [reliefQuad],
  bindings: {
    reliefPatches: { kind: "mutable", type: "array<Patch>" },
    // The arguments of an indexed draw.
    reliefWork: { kind: "mutable", type: "array<atomic<u32>, 5>" },
  },
  code: /* wgsl */ `
// The angle that a patch may span: so many pixels, but never so little that the patches could run out.
const PATCH_PIXELS = 7.0 * f32(PATCH_CELLS);
const LEAST_PATCH_ANGLE = 0.026;
const DEEPEST_SPLIT = 12u;
// Patterns stand out by less than half their depth on average, so relief shallower than this moves no outline.
const SHALLOWEST_PIXELS = 3.0;

fn emit(it: Patch) {
  let slot = atomicAdd(&reliefWork[0], PATCH_INDICES) / PATCH_INDICES;
  if (slot >= MAX_PATCHES) {
    atomicSub(&reliefWork[0], PATCH_INDICES);
    return;
  }
  reliefPatches[slot] = it;
}

@compute @workgroup_size(RELIEF_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u) {
  if (thread.x >= reliefSettings.quadCount) { return; }
  let quad = reliefQuads[thread.x];
  let cellSize = volumes[quad.volume].cellSize;
  let depth = reliefDepth(quad) * cellSize;
  let outward = toWorldDirection(quad.volume, faceNormal(quad.face));
  let corner = pointOnQuad(quad, vec2f(0.0));
  // The bumps of a face that is turned a little away still show over its edge.
  if (dot(corner, outward) > 0.3 * length(corner) * sign(depth)) { return; }
  let size = quadSize(quad);
  let nearest = length(corner) - length(size) * cellSize;
  if (depth < nearest * frame.pixelAngle * SHALLOWEST_PIXELS && (quad.look & LOOK_SEAM) == 0u) { return; }
  let rootSize = exp2(ceil(log2(max(size.x, size.y))));
  let angle = clamp(PATCH_PIXELS * frame.pixelAngle, LEAST_PATCH_ANGLE, 3.0 * LEAST_PATCH_ANGLE);

  // A walk of the quadtree that needs no stack: a node's number says where its siblings and parent are.
  var level = 0u;
  var node = vec2u(0u);
  loop {
    let edge = rootSize / f32(1u << level);
    let low = vec2f(node) * edge;
    let high = min(low + edge, size);
    let centre = pointOnQuad(quad, (low + high) * 0.5);
    let radius = 0.5 * length(high - low) * cellSize + depth;
    if (all(low < size) && length(centre) - radius < reliefSettings.reach * cellSize && sphereInView(centre, radius)) {
      if (depth > 0.0 && level < DEEPEST_SPLIT && edge * cellSize > angle * max(length(centre), depth)) {
        level++;
        node *= 2u;
        continue;
      }
      emit(Patch(thread.x, low, high));
    }
    while (level > 0u && all((node & vec2u(1u)) == vec2u(1u))) {
      level--;
      node /= 2u;
    }
    if (level == 0u) { break; }
    node = select(node + vec2u(1u, 0u), vec2u(node.x - 1u, node.y + 1u), (node.x & 1u) == 1u);
  }
}
`,
};
