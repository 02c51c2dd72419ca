import type { ShaderModule } from "../link.ts";
import { voxelLookup } from "./volumes.ts";

/** The direction of the surface that the voxels stand for, rather than of their faces. */
export const smoothing: ShaderModule = {
  uses: [voxelLookup],
  code: /* wgsl */ `
// The weights of a group of 4³ voxels whose centre is "offset" groups away: for blurring along an axis, and for the
// difference along it. They are matched, so that a plane gets the same normal wherever it cuts the groups. With a
// B-spline and its derivative, a slope's normal swings threefold, which shows as contour lines.
fn blurWeight(offset: vec3f) -> vec3f { return 0.5 * saturate(1.5 - abs(offset)); }
fn differenceWeight(offset: vec3f) -> vec3f { return sign(offset) * saturate(1.0 - abs(abs(offset) - 1.0)); }

fn weighted(blur: vec3f, difference: vec3f) -> vec3f { return difference * blur.yzx * blur.zxy; }

// What one brick adds to the gradient. "offset" is that of its lowest group.
fn brickGradient(brick: u32, offset: vec3f, soft: bool) -> vec3f {
  let blur = mat2x3f(blurWeight(offset), blurWeight(offset + 1.0));
  let difference = mat2x3f(differenceWeight(offset), differenceWeight(offset + 1.0));
  let full = !isDetail(brick) && !isEmpty(brick) && (soft || !isMixed(brick));
  var sum = weighted(blur[0] + blur[1], difference[0] + difference[1]) * f32(full);
  for (var group = 0u; group < select(0u, 8u, isDetail(brick)); group++) {
    let upper = ((vec3u(group) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) == vec3u(1u);
    var mask = maskAround(addressOf(brick), vec3i(upper) * 4);
    if (soft && isMixed(brick)) { mask |= maskAround(addressOf(brick) + MASK_WORDS, vec3i(upper) * 4); }
    let count = countOneBits(mask);
    let weight = weighted(select(blur[0], blur[1], upper), select(difference[0], difference[1], upper));
    sum += weight * f32(count.x + count.y) / 64.0;
  }
  return sum;
}

// The way that the share of solid voxels falls (with "soft", of all but air), in the volume's axes. It is continuous,
// and spans 16 voxels, enough to level the steps of a gentle slope. Its length is about 1 on a broad surface, and near
// 0 where a twig or thin sheet gives it no direction.
fn surfaceGradient(volume: u32, position: vec3f, soft: bool) -> vec3f {
  let base = volumes[volume].cameraCell;
  let groups = (toCells(volume, position) + vec3f(base & vec3i(7))) / 4.0;
  let first = floor((groups - 1.5) / 2.0);
  let counts = vec3u(floor((groups + 1.5) / 2.0) - first) + 1u;
  var gradient = vec3f(0.0);
  var step = vec3u(0u);
  while (step.z < counts.z) {
    let brick = first + vec3f(step);
    gradient -= brickGradient(brickAt(volume, (base & vec3i(~7)) + vec3i(brick) * 8), brick * 2.0 + 0.5 - groups, soft);
    step.x++;
    if (step.x == counts.x) { step = vec3u(0u, step.y + 1u, step.z); }
    if (step.y == counts.y) { step = vec3u(0u, 0u, step.z + 1u); }
  }
  return gradient;
}
`,
};
