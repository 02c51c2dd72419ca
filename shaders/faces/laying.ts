import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "../world/volumes.ts";

/**
 * The normal that bricks, boards and images are laid by. `wallFrame` chooses one of eight headings by it, so it must not
 * stray over the border between two. The smooth normal does: it bends towards every edge, and on a turned wall it wavers
 * by six degrees either way. A few of the voxels round the point settle both.
 */
export const laying: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
// A face that runs on flat for so many cells is the surface itself, and no step of a slope.
const FLAT_CELLS = 4;
// The border between two headings is a wall that steps out one cell in two. It is sighted along for so many steps.
const SIGHTED_STEPS = 8;
// A curve keeps close to its tangent for so many cells each way.
const CURVE_CELLS = 7.0;

fn isSolidAt(volume: u32, cell: vec3i) -> bool {
  let id = voxelAt(volume, cell);
  return id != 0u && voxelTypes[id].optics == OPTICS_SOLID;
}

// Takes the bend out of a normal along each axis on which the face runs on flat.
fn squaredUp(volume: u32, cell: vec3i, face: u32, normal: vec3f) -> vec3f {
  let outward = faceNormal(face);
  var squared = normal;
  // Two ways along two axes, and at each first the cell in the face's own layer and then the one over it.
  for (var i = 0u; i < 8u; i++) {
    let along = axisMask(((face >> 1u) + 1u + (i >> 2u)) % 3u);
    let over = i32(i & 1u);
    let there = cell + vec3i(along) * select(FLAT_CELLS, -FLAT_CELLS, (i & 2u) != 0u) + vec3i(outward) * over;
    if (isSolidAt(volume, there)) { continue; }
    if (over == 1) { squared = select(squared, vec3f(0.0), along); }
    i |= select(1u, 3u, over == 1);
  }
  return normalize(squared + outward * 1e-3);
}

// Moves a normal that is near the border between two headings to the side of it that the wall is really on.
fn sighted(volume: u32, cell: vec3i, normal: vec3f) -> vec3f {
  let lean = abs(normal.xz);
  let ratio = min(lean.x, lean.y) / max(max(lean.x, lean.y), 1e-6);
  if (ratio < 0.3 || ratio > 0.75 || abs(normal.y) > 0.8) { return normal; }
  let alongX = lean.x > lean.y;
  let major = vec3i(sign(normal)) * select(vec3i(0, 0, 1), vec3i(1, 0, 0), alongX);
  let minor = vec3i(sign(normal)) * select(vec3i(1, 0, 0), vec3i(0, 0, 1), alongX);
  // How far the wall stands out from that border at each end, from -4 to 3 cells, found by halving.
  var ends = vec2i(-4);
  for (var i = 0u; i < 6u; i++) {
    let end = i / 3u;
    let out = ends[end] + (4 >> (i % 3u));
    let way = select(SIGHTED_STEPS, -SIGHTED_STEPS, end == 1u);
    if (isSolidAt(volume, cell + (major - 2 * minor) * way + major * out)) { ends[end] = out; }
  }
  // An end that is out of that range has met an opening or another wall.
  let found = (ends > vec2i(-4)) & (ends < vec2i(3));
  if (!any(found)) { return normal; }
  let trusted = select(vec2i(0), ends, found);
  let settled = select(min(ratio, 0.45), max(ratio, 0.55), trusted.x > trusted.y);
  return normalize(normal + vec3f(minor) * (settled - ratio) * max(lean.x, lean.y));
}

// Keeps the bend of a normal only along those axes on which the voxels step along it, as they do round a curve. Beside a
// true edge they part from it within a few cells, and the face keeps its own direction.
fn curvesOnly(at: VoxelFace, position: vec3f, normal: vec3f) -> vec3f {
  let outward = faceNormal(at.face);
  var kept = normal;
  // Two axes, and on each the two ways along the slope, first under it and then over it.
  for (var i = 0u; i < 8u * frame.one; i++) {
    let along = axisMask(((at.face >> 1u) + 1u + (i >> 2u)) % 3u);
    let lean = normalize(vec2f(dot(normal, vec3f(along)), dot(normal, outward) + 1e-4));
    let over = (i & 2u) != 0u;
    let probe = select(-2.4, 1.8, over) * lean + select(CURVE_CELLS, -CURVE_CELLS, (i & 1u) != 0u) * vec2f(lean.y, -lean.x);
    let there = position + toWorldDirection(at.volume, vec3f(along) * probe.x + outward * probe.y) * volumes[at.volume].cellSize;
    if (abs(lean.x) > 0.02 && isSolidAt(at.volume, cellAt(at.volume, there)) != over) { continue; }
    kept = select(kept, vec3f(0.0), along);
    i |= 3u;
  }
  return normalize(kept + outward * 1e-3);
}

fn layingNormal(at: VoxelFace, position: vec3f, smoothNormal: vec3f) -> vec3f {
  let inward = toWorldDirection(at.volume, faceNormal(at.face)) * volumes[at.volume].cellSize * -0.5;
  let cell = cellAt(at.volume, position + inward);
  return sighted(at.volume, cell, squaredUp(at.volume, cell, at.face, smoothNormal));
}
`,
};
