import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "./volumes.ts";

/** The direction of the surface that the voxels stand for, rather than of their faces. */
export const smoothing: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
// The share of the 4³ voxels round a cell that are solid or, with "soft", that are anything but air.
fn fullness(volume: u32, cell: vec3i, soft: bool) -> f32 {
  let brick = brickAt(volume, cell);
  if (!isDetail(brick)) { return f32(!isEmpty(brick) && (soft || !isMixed(brick))); }
  var mask = maskAround(addressOf(brick), cell);
  if (soft && isMixed(brick)) { mask |= maskAround(addressOf(brick) + MASK_WORDS, cell); }
  let count = countOneBits(mask);
  return f32(count.x + count.y) / 64.0;
}

// The way that fullness falls, in the volume's axes: the gradient of a quadratic B-spline through 3³ groups of 4³
// voxels. It is continuous, and spans 12 voxels, enough to level the steps of a gentle slope. Its length is about 1 on
// a broad surface, and near 0 where a twig or thin sheet gives it no direction.
fn surfaceGradient(volume: u32, position: vec3f, soft: bool) -> vec3f {
  let base = volumes[volume].cameraCell;
  let groups = (toCells(volume, position) + vec3f(base & vec3i(3))) / 4.0;
  let middle = (base & vec3i(~3)) + vec3i(floor(groups)) * 4;
  let within = fract(groups) - 0.5;
  var gradient = vec3f(0.0);
  for (var i = 0u; i < 27u * frame.one; i++) {
    let offset = vec3i(vec3u(i % 3u, (i / 3u) % 3u, i / 9u)) - 1;
    let centre = offset == vec3i(0);
    let side = within + 0.5 * vec3f(offset);
    let weight = select(0.5 * side * side, 0.75 - within * within, centre);
    let slope = select(side, -2.0 * within, centre);
    gradient -= fullness(volume, middle + offset * 4, soft) * slope * weight.yzx * weight.zxy;
  }
  return gradient * 1.3;
}
`,
};
