import type { ShaderModule } from "../link.ts";
import { PATTERN_PERIOD } from "../patterns/types.ts";
import { beds } from "../plants/beds.ts";
import { fronds } from "../plants/fronds.ts";
import { grasses } from "../plants/grasses.ts";
import { litter } from "../plants/litter.ts";
import { shrubs } from "../plants/shrubs.ts";

/** The edge, in squares, of the plots that are sown far from the camera. */
export const FAR_PLOT_SQUARES = 4;

/**
 * Sows grass, low plants and litter on the up-facing faces in view. A workgroup sows a plot. Those of the dispatch's first
 * layer are single squares round the camera. Those of the others lie beyond them, and are wider, as seeds are few there.
 * The layers share such a plot's seeds, because the pass lasts as long as its busiest workgroup.
 */
export const grassSowingShader: ShaderModule = {
  uses: [beds, grasses, shrubs, fronds, litter],
  code: /* wgsl */ `
const SOWERS = 64u;
const FAR_PLOT_SQUARES = ${FAR_PLOT_SQUARES};
// How far aside and how far up a seed looks for shelter. Nothing grazes or treads there, so it grows this much taller.
const SHELTER_METRES = vec2f(0.4, 0.09);
const SHELTERED_GROWTH = 1.5;

// Past the grass radius, seeds thin out as fast as their area on screen shrinks.
fn keptShare(distance: f32) -> f32 { return min(1.0, square(frame.grassRadius / max(distance, 1e-6))); }

// Whether a seed finds rock, a trunk or a wall in the one random place that it looks. The nearer one is, the more seeds do.
fn isSheltered(volume: u32, root: vec3f, key: u32) -> bool {
  let aside = pointOnDisc(unpack4x8unorm(hash(key + 2u)).yz * vec2f(1.0, 0.7) + vec2f(0.0, 0.3)) * SHELTER_METRES.x;
  let id = voxelAt(volume, cellAt(volume, root + vec3f(aside.x, SHELTER_METRES.y, aside.y)));
  let soil = voxelTypes[id].litter.upTo.z > 0.0 || (voxelTypes[id].grass.density > 0.0 && voxelTypes[id].grass.form != FORM_MOSS);
  return id != 0u && !soil && voxelTypes[id].optics == OPTICS_SOLID;
}

// "rank" is the seed's place in its square's order, as a share of the density: those of low rank are the last to go.
fn grow(volume: u32, id: u32, root: vec3f, place: vec2f, rank: f32, key: u32) {
  let grass = voxelTypes[id].grass;
  let distance = length(root);
  if (!sphereInView(root, grass.height.y * 1.5 + LONGEST_LITTER)) { return; }
  if (rank < voxelTypes[id].litter.upTo.z) { strew(id, root, key); }

  // Fronds are few, and so all are kept.
  let kept = select(keptShare(distance), 1.0, grass.form == FORM_FROND);
  if (rank >= grass.density * kept) { return; }
  // Plants shrink into the ground as their turn to go comes, and all of them do towards the edge of the field.
  let leaving = select(saturate((1.0 - rank / (grass.density * kept)) * 4.0), 1.0, kept >= 1.0);
  var fading = smoothstep(0.0, 0.45, 1.0 - distance / (frame.grassRadius * GRASS_FADE * fadeStretch(grass.height.y)));
  if (grass.form == FORM_MOSS) { fading = withinDetail(distance, 0.9); }
  if (leaving * fading <= 0.0) { return; }

  var seed = seedOf(id, root, place, key, leaving * fading, inverseSqrt(kept));
  if (grass.form < FORM_SHRUB && isSheltered(volume, root, key)) {
    seed.size *= SHELTERED_GROWTH;
    seed.vigour = 1.0;
    seed.tint *= vec3f(0.74, 0.84, 0.8);
  }
  switch (grass.form) {
    case FORM_SHRUB, FORM_MOSS: { growSprigs(seed, grass); }
    case FORM_FROND: { growFrond(seed, grass); }
    default: { growBlade(seed, grass); }
  }
}

// Sows each open face in one column of a volume, between two heights. Threads that run in lockstep each find a face, and
// then grow together.
fn sow(volume: u32, spot: vec2f, heights: vec2f, place: vec2f, rank: f32, key: u32) {
  var cell = cellAt(volume, vec3f(spot.x, heights.y, spot.y));
  if (any(cell.xz < volumes[volume].low.xz) || any(cell.xz > volumes[volume].high.xz)) { return; }
  if (all(cell.xz >= volumes[volume].hole.xy) && all(cell.xz < volumes[volume].hole.zw)) { return; }
  let bottom = max(cellAt(volume, UP * heights.x).y - 1, volumes[volume].low.y);
  for (cell.y = min(cell.y, volumes[volume].high.y); cell.y >= bottom; cell.y--) {
    let id = nextBed(volume, &cell, bottom, rank);
    if (id == 0u) { return; }
    grow(volume, id, vec3f(spot.x, floorOf(volume, cell.y + 1), spot.y), place, rank, key);
  }
}

fn fieldRadius() -> f32 { return frame.grassRadius * GRASS_FADE * fadeStretch(grassField.height); }

// Whether a vertical line through this spot, as tall as the field is wide, passes near the view.
fn columnInView(spot: vec2f, radius: f32) -> bool {
  var lens = frame.lens;
  lens.halfWidth *= 1.0 + abs(lens.shift.x);
  lens.halfHeight *= 1.0 + abs(lens.shift.y);
  let tall = fieldRadius();
  let outwards = array(lens.right - lens.forward * lens.halfWidth, -lens.right - lens.forward * lens.halfWidth);
  let level = length(spot) - radius;
  // Whatever is in view lies no further above or below the camera than the steepest ray allows.
  let steepest = abs(lens.forward.y) + abs(lens.up.y) * lens.halfHeight;
  let flattest = length(lens.forward.xz) - length(lens.up.xz) * lens.halfHeight;
  let rise = min(tall, (level + 2.0 * radius) * steepest / max(flattest, 1e-3) + radius);
  let beyond = vec2f(dot(spot, outwards[0].xz), dot(spot, outwards[1].xz)) - abs(outwards[0].y) * rise;
  return level < tall && max(beyond.x, beyond.y) < radius * length(outwards[0]);
}

// Sows every so many of a square's seeds. "offset" is in squares from the camera's.
fn sowSquare(offset: vec2i, first: u32, stride: u32, lands: u32, heights: vec2f) {
  if (lands == 0u) { return; }
  let field = grassField;
  let corner = vec2f(offset) * field.square - field.cameraOffset;
  let which = field.cameraSquare + offset;
  let key = hashPoint(vec3i(which, 1));
  let area = square(field.square);
  let nearest = vec2f(max(length(corner + 0.5 * field.square) - field.square, 0.0), clamp(0.0, heights.x, max(heights.x, heights.y)));
  let count = field.density * area * keptShare(length(nearest));
  let origin = vec2f(which & vec2i(i32(max(${PATTERN_PERIOD}.0 / field.square, 1.0)) - 1)) * field.square;
  // Adding a fixed fraction keeps the density right where a square holds only a few blades.
  let fraction = unpack4x8unorm(key).x;
  for (var i = first; f32(i) + fraction < count; i += stride) {
    let rank = (f32(i) + fraction) / area;
    let bladeKey = hash(key + i);
    let shaken = (unpack4x8unorm(hash(bladeKey + 1u)).xy - 0.5) * inverseSqrt(f32(i) + 1.0);
    let within = fract(evenPoint(i, vec2u(key, hash(key))) + shaken) * field.square;
    for (var left = lands; left != 0u; left &= left - 1u) {
      sow(firstTrailingBit(left), corner + within, heights, origin + within, rank, bladeKey);
    }
  }
}

@compute @workgroup_size(SOWERS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) sower: u32,
) {
  let field = grassField;
  let far = group.z > 0u;
  let edge = select(1, FAR_PLOT_SQUARES, far);
  let half = vec2i(groups.xy / 2u);
  // Both layers are centred on the corner of the far plot that the camera is in.
  let squares = (vec2i(group.xy) - half) * edge;
  let offset = squares - (field.cameraSquare & vec2i(FAR_PLOT_SQUARES - 1));
  let corner = vec2f(offset) * field.square - field.cameraOffset;
  let width = f32(edge) * field.square;
  if (far && all(squares >= -half) && all(squares < half)) { return; }
  if (!columnInView(corner + 0.5 * width, width + field.height * 1.5)) { return; }

  surveyPlot(vec4f(corner, corner + width), fieldRadius(), sower, SOWERS);
  workgroupBarrier();
  let own = i32(sower) % (edge * edge);
  let sharing = SOWERS / u32(edge * edge);
  let first = sower / u32(edge * edge) + sharing * select(0u, group.z - 1u, far);
  let stride = sharing * select(1u, groups.z - 1u, far);
  sowSquare(offset + vec2i(own % edge, own / edge), first, stride, plotLands(), plotHeights(fieldRadius()));
}
`,
};
