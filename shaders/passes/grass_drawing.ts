import type { ShaderModule } from "../link.ts";
import { outlines } from "../plants/outlines.ts";
import { blade } from "../plants/blade.ts";

/**
 * Draws the sown blades into `bladeHits`. A blade is a pixel or two wide, the worst case for a hardware rasteriser,
 * which shades 2x2 pixels at a time; so each thread scans one piece of one blade. What uses it defines
 * `fn offer(pixel: u32, hit: u32)`, which keeps the nearer hit.
 */
const bladeScanning: ShaderModule = {
  uses: [blade, outlines],
  bindings: {
    blades: { kind: "storage", type: "array<Blade>" },
    bladeCounts: { kind: "storage", type: "array<u32, 2>" },
    bladeHits: { kind: "mutable", type: "array<atomic<u32>>" },
  },
  code: /* wgsl */ `
// In pixels, with pixel centres at whole numbers, and z the depth.
fn onScreen(position: vec3f) -> vec3f {
  let p = throughLens(frame.lens, position);
  return vec3f(screenPlace(p) - 0.5 - frame.jitter, p.z);
}

// The left and right edges of a blade, part of the way along it.
fn rung(blade: Blade, along: f32) -> mat2x3f {
  let middle = blade.root + bladeCurve(blade, along);
  let taper = select(1.0, 1.0 - along * along * along, shapeOf(blade) == SHAPE_BLADE);
  let half = unpackNormal(blade.across) * unpackHalves(blade.reach).w * taper;
  return mat2x3f(onScreen(middle - half), onScreen(middle + half));
}

// Fills the pixels whose centres lie between two rungs and within the outline, a row at a time. A blade that is drawn in
// one piece is curved by sliding its rows: "arch" pixels of its sideways lean are put off until near its tip.
fn fillBetween(low: mat2x3f, high: mat2x3f, index: u32, look: u32, span: vec2f, arch: f32) {
  let xs = vec4f(low[0].x, low[1].x, high[1].x, high[0].x);
  let ys = vec4f(low[0].y, low[1].y, high[1].y, high[0].y);
  if (min(min(low[0].z, low[1].z), min(high[0].z, high[1].z)) < nearestBlade()) { return; }
  let slopes = (xs.yzwx - xs) / (ys.yzwx - ys);
  let start = (low[0] + low[1]) * 0.5;
  let run = (high[0] + high[1]) * 0.5 - start;
  let perPixel = run.xy / max(dot(run.xy, run.xy), 1e-6);
  let perRow = run.y / max(run.y * run.y, 1e-6);
  // These take a pixel to how far along the piece it lies, and how far to its side.
  let side = (low[1] - low[0] + high[1] - high[0]) * 0.25;
  let area = run.x * side.y - run.y * side.x;
  let toPiece = mat2x2f(side.y, -run.y, -side.x, run.x) * (1.0 / select(area, 1e-6, abs(area) < 1e-6));
  let outlined = (look & SHAPE_MASK) > SHAPE_TWIG;
  let last = vec2f(frame.size - 1u);
  let bottom = min(max(max(ys.x, ys.y), max(ys.z, ys.w)), last.y);
  for (var y = max(ceil(min(min(ys.x, ys.y), min(ys.z, ys.w))), 0.0); y <= bottom; y += 1.0) {
    let crossed = (ys <= vec4f(y)) != (ys.yzwx <= vec4f(y));
    let risen = saturate((y - start.y) * perRow);
    let at = xs + (y - ys) * slopes + arch * risen * (risen * risen - 1.0);
    let lefts = select(vec4f(FAR), at, crossed);
    let rights = select(vec4f(-FAR), at, crossed);
    let right = min(max(max(rights.x, rights.y), max(rights.z, rights.w)), last.x);
    for (var x = max(ceil(min(min(lefts.x, lefts.y), min(lefts.z, lefts.w))), 0.0); x <= right; x += 1.0) {
      let offset = vec2f(x, y) - start.xy;
      var depth = start.z + run.z * saturate(dot(offset, perPixel));
      if (outlined) {
        let at = toPiece * offset;
        if (!withinOutline(look, mix(span.x, span.y, at.x), at.y)) { continue; }
        depth = start.z + run.z * at.x + side.z * at.y;
      }
      offer(u32(y) * frame.size.x + u32(x), packBladeHit(depth, index));
    }
  }
}

@compute @workgroup_size(BLADE_GROUP)
fn main(@builtin(global_invocation_id) thread: vec3u, @builtin(num_workgroups) groups: vec3u) {
  // The near blades' pieces come first, as they take longest.
  let nearPieces = min(bladeCounts[1], NEAR_BLADES) * BLADE_SEGMENTS;
  let pieces = nearPieces + min(bladeCounts[0], FAR_BLADES);
  for (var piece = thread.x; piece < pieces; piece += groups.x * BLADE_GROUP) {
    var index = piece / BLADE_SEGMENTS;
    var span = (f32(piece % BLADE_SEGMENTS) + vec2f(0.0, 1.0)) / f32(BLADE_SEGMENTS);
    if (piece >= nearPieces) {
      index = NEAR_BLADES + piece - nearPieces;
      span = vec2f(0.0, 1.0);
    }
    let blade = blades[index];
    let high = rung(blade, span.y);
    var arch = 0.0;
    if (piece >= nearPieces && shapeOf(blade) == SHAPE_BLADE) {
      arch = 0.85 * (high[0].x - onScreen(blade.root + UP * unpackHalves(blade.reach).y).x);
    }
    fillBetween(rung(blade, span.x), high, index, blade.look, span, arch);
  }
}
`,
};

/** Draws a live frame's blades. Of two that are equally near, the one that happened to be sown later wins. */
export const grassDrawingShader: ShaderModule = {
  uses: [bladeScanning],
  code: "fn offer(pixel: u32, hit: u32) { atomicMax(&bladeHits[pixel], hit); }",
};

/** Draws a still's blades. Their places settle a tie, so that the picture is the same every time. */
export const stillGrassDrawingShader: ShaderModule = {
  uses: [bladeScanning],
  code: /* wgsl */ `
// The parts of one plant may share a root, but not a reach as well.
fn rankOf(hit: u32) -> u32 {
  let blade = blades[extractBits(hit, 0u, BLADE_INDEX_BITS)];
  return hashPoint(bitcast<vec3i>(blade.root)) ^ hash(blade.reach.x + hash(blade.reach.y));
}

fn hides(hit: u32, other: u32) -> bool {
  if (((hit ^ other) >> BLADE_INDEX_BITS) != 0u) { return hit > other; }
  return rankOf(hit) > rankOf(other);
}

fn offer(pixel: u32, hit: u32) {
  var held = atomicLoad(&bladeHits[pixel]);
  while (hides(hit, held)) {
    let swap = atomicCompareExchangeWeak(&bladeHits[pixel], held, hit);
    if (swap.exchanged) { return; }
    held = swap.old_value;
  }
}
`,
};
