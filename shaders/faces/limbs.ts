import type { ShaderModule } from "../link.ts";
import { gradient } from "./gradient.ts";

/**
 * The way that a limb runs, which bark follows. Voxels do not record it, but it is square to the way in which the
 * surface is most convex. A pattern cannot turn by degrees without tearing, so it takes one of thirteen lines:
 * those through the faces, edges and corners of a cube.
 */
export const limbs: ShaderModule = {
  uses: [gradient],
  code: /* wgsl */ `
// Points in one box so many cells wide share their answer. Normals are taken so many cells from its middle.
const LIMB_BOX_CELLS = 16.0;
const LIMB_SPAN_CELLS = 10.0;
// Bark that is finer than this on screen, in metres a pixel, has a direction that can be seen.
const LIMB_FOOTPRINT = 0.013;
// The tangent of the angle by which a limb may lean and still count as upright.
const UPRIGHT_LEAN = 0.7;
// A surface whose normal turns by fewer radians than this over that span, or as much one way as the other, is no limb.
const LEAST_TURNING = 0.17;

// From a point to the middle of its box, along the surface, in cells. The boxes are bent, so that their sides do not show.
fn toLimbBox(volume: u32, position: vec3f, normal: vec3f) -> vec3f {
  const REPEAT = 16 * i32(LIMB_BOX_CELLS);
  let cells = toCells(volume, position) + vec3f((volumes[volume].cameraCell + volumes[volume].corner) % REPEAT);
  let bent = cells + 2.0 * sin((cells.yzx + cells.zxy) * (2.0 * PI / LIMB_BOX_CELLS));
  let apart = (floor(bent / LIMB_BOX_CELLS) + 0.5) * LIMB_BOX_CELLS - cells;
  return apart - normal * dot(apart, normal);
}

// Whether wood goes on straight up and down from just under the bark. Most bark in view is on such trunks.
fn isTrunk(volume: u32, position: vec3f, toMiddle: vec3f, normal: vec3f) -> bool {
  const DEPTH_CELLS = 4.0;
  const SPAN_CELLS = 18;
  let cell = volumes[volume].cameraCell + vec3i(floor(toCells(volume, position) + toMiddle - normal * DEPTH_CELLS));
  var solid = abs(normal.y) < 0.4;
  for (var y = -SPAN_CELLS; solid && y <= SPAN_CELLS; y += 2 * SPAN_CELLS) {
    let id = voxelAt(volume, cell + vec3i(0, y, 0));
    solid = id != 0u && voxelTypes[id].optics == OPTICS_SOLID;
  }
  return solid;
}

fn limbLine(volume: u32, position: vec3f, normal: vec3f) -> vec3f {
  if (volumes[volume].cellVoxels > 2.0 || length(position) * frame.outputPixelAngle * square(frame.patternBlur) > LIMB_FOOTPRINT) { return UP; }
  let middle = toLimbBox(volume, position, normal);
  if (isTrunk(volume, position, middle, normal)) { return UP; }
  let basis = basisAround(normal);
  // How the normal turns for a step along each tangent, and its mean.
  var turning = mat2x2f();
  var mean = vec3f(0.0);
  for (var i = 0u; i < 3u * frame.one; i++) {
    let angle = f32(i) * 2.0 * PI / 3.0;
    let way = vec2f(cos(angle), sin(angle));
    let probe = middle + basis * vec3f(way * LIMB_SPAN_CELLS, -2.0);
    let field = surfaceGradient(volume, position + toWorldDirection(volume, probe) * volumes[volume].cellSize, false);
    // Beside a thin limb there may be no gradient, and the surface has surely turned that way.
    let found = normalize(field.xyz + basis * vec3f(way * 0.02 * step(field.w, 0.5), 0.005));
    turning += mat2x2f((found * basis).xy * way.x, (found * basis).xy * way.y) * (2.0 / 3.0);
    mean += found;
  }
  // The principal curvatures are "even" plus and minus the length of "uneven", whose angle is twice that of the greater.
  let even = 0.5 * (turning[0].x + turning[1].y);
  let uneven = 0.5 * vec2f(turning[0].x - turning[1].y, turning[0].y + turning[1].x);
  if (min(even + length(uneven), 2.0 * length(uneven)) < LEAST_TURNING) { return UP; }
  let angle = 0.5 * atan2(uneven.y, uneven.x);
  let line = cross(mean + normal * 0.3, basis * vec3f(cos(angle), sin(angle), 0.0));
  if (length(line.xz) <= UPRIGHT_LEAN * abs(line.y)) { return UP; }
  let steps = sign(line) * step(vec3f(0.45 * max3(abs(line))), abs(line));
  return normalize(steps * sign(dot(steps, vec3f(1.0, 4.0, 2.0))));
}
`,
};

/** `alongLimb`, which turns a pattern's upright to a line from `limbLine`. It needs the patterns' types. */
export const limbFrame: ShaderModule = {
  code: /* wgsl */ `
// The line is given in place of the point's normal. Packing has rounded it, which must not move the pattern.
fn alongLimb(at: PatternPoint, normal: vec3f) -> PatternPoint {
  let line = normalize(round(at.normal / max3(abs(at.normal))));
  if (line.y == 1.0) { return PatternPoint(at.position, at.footprint, normal); }
  let across = normalize(cross(line, UP));
  let axes = mat3x3f(across, line, cross(across, line));
  return PatternPoint(fract(at.position * axes / PATTERN_PERIOD) * PATTERN_PERIOD, at.footprint, normal * axes);
}
`,
};
