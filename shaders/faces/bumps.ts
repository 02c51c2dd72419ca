import type { ShaderModule } from "../link.ts";
import { maths } from "../maths.ts";
import { tileSort } from "../tile_sort.ts";

/**
 * Bump mapping from the heights of neighbouring pixels, which a workgroup shares. Each pixel then samples its pattern
 * once rather than three times, and patterns are the dearest part of shading.
 */
export const bumps: ShaderModule = {
  uses: [maths, tileSort],
  code: /* wgsl */ `
struct Bump {
  // Where the pattern was sampled, and in w its height there, in metres.
  point: vec4f,
  // Heights are compared only between pixels of one kind. 0 is no bump.
  kind: u32,
}

// Two layers: what is clear, and what is behind it.
var<workgroup> bumpPoints: array<array<vec4f, SORTED_THREADS>, 2>;
var<workgroup> bumpKinds: array<array<u32, SORTED_THREADS>, 2>;

fn shareBump(layer: u32, index: u32, bump: Bump) {
  bumpPoints[layer][index] = bump.point;
  bumpKinds[layer][index] = bump.kind;
}

// To whichever neighbour along one screen axis is nearer in space: the step, and in w the rise.
fn bumpStep(layer: u32, index: u32, along: u32, stride: u32) -> vec4f {
  var best = vec4f(FAR, 0.0, 0.0, 0.0);
  for (var side = 0u; side < 2u; side++) {
    let inTile = select(along > 0u, along < SORTED_TILE - 1u, side == 0u);
    let other = select(index, select(index - stride, index + stride, side == 0u), inTile);
    let step = bumpPoints[layer][other] - bumpPoints[layer][index];
    // The first is favoured, so that an even surface takes the same side throughout.
    let alike = inTile && bumpKinds[layer][other] == bumpKinds[layer][index];
    if (alike && 2.0 * length(step.xyz) < length(best.xyz)) { best = step; }
  }
  return best;
}

// A normal, tilted by the bumps round a pixel of the tile. Every thread must have shared its bumps, and met a barrier.
fn bumpedNormal(normal: vec3f, layer: u32, index: u32) -> vec3f {
  if (bumpKinds[layer][index] == 0u) { return normal; }
  let across = bumpStep(layer, index, placeInTile(index).x, 1u);
  let down = bumpStep(layer, index, placeInTile(index).y, SORTED_TILE);
  if (max(across.x, down.x) >= FAR) { return normal; }
  // The slope along the surface that gives both rises (Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU").
  let first = cross(down.xyz, normal);
  let area = dot(across.xyz, first);
  // Where the two steps are nearly in line, as over a voxel's edge, they say little about the slope across them.
  let doubt = 0.02 * dot(across.xyz, across.xyz) * dot(down.xyz, down.xyz) + 1e-30;
  let slope = (first * across.w + cross(normal, across.xyz) * down.w) * area / (area * area + doubt);
  return normalize(normal - slope * inverseSqrt(1.0 + dot(slope, slope) / 4.0));
}
`,
};
