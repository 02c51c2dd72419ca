import type { ShaderModule } from "../link.ts";
import { blade } from "./blade.ts";
import { clumps } from "./clumps.ts";
import { field } from "./field.ts";

/** What every kind of plant starts from, and how its parts become blades. */
export const seed: ShaderModule = {
  uses: [blade, clumps, field],
  bindings: {
    blades: { kind: "mutable", type: "array<Blade>" },
    // Of far blades, and of near ones.
    bladeCounts: { kind: "mutable", type: "array<atomic<u32>, 2>" },
  },
  code: /* wgsl */ `
struct Seed {
  root: vec3f,
  // Its pattern position.
  place: vec2f,
  key: u32,
  distance: f32,
  // Multiplies its height as it fades out, and its width as its neighbours do.
  size: f32,
  widening: f32,
  // From 0 to 1: how well plants grow here, and how far its look has given way to the ground's.
  vigour: f32,
  blended: f32,
  tint: vec3f,
  // Now, and a frame ago.
  lean: mat2x3f,
}

fn seedOf(id: u32, root: vec3f, place: vec2f, key: u32, size: f32, widening: f32) -> Seed {
  let grass = voxelTypes[id].grass;
  let drift = grassDrift(place);
  let phase = unpack4x8unorm(hash(key + 2u)).x;
  let gust = windGust(place, frame.time);
  let blown = mat2x3f(
    windLean(gust, frame.time, phase), windLean(windGust(place, frame.previousTime), frame.previousTime, phase),
  );
  let stiffness = max(grass.stiffness, 0.05);
  // A walker pushes aside even what no wind could move.
  let lean = blown * (1.0 / stiffness) + partedLean(root, grass.height.y) * max(min(1.0, 2.0 / stiffness), 0.3);
  let tint = drift.rgb * voxelTypes[id].faces[2].tint * gustSheen(grass, gust);
  let blended = square(grassBlending(length(root) / fadeStretch(grass.height.y)));
  return Seed(root, place, key, length(root), size, widening, drift.a, blended, tint, lean);
}

// One strip of a plant at rest.
struct Part {
  shape: u32,
  // From the plant's root.
  start: vec3f,
  end: vec3f,
  // The direction of its width; zero turns that to the camera.
  across: vec3f,
  width: f32,
  // Albedo, and how much light reaches it.
  base: vec4f,
  tip: vec4f,
  // That of the plant as a whole.
  normal: vec3f,
}

fn bent(offset: vec3f, lean: vec3f) -> vec3f {
  let leaning = offset + lean * offset.y;
  return leaning * sqrt(dot(offset, offset) / max(dot(leaning, leaning), 1e-12));
}

// Bends a part with its plant, and adds it to the blades.
fn emit(seed: Seed, part: Part) {
  let start = bent(part.start, seed.lean[0]);
  let end = bent(part.end, seed.lean[0]);
  let reach = end - start;
  let random = hash(seed.key + bitcast<u32>(part.end.x));
  // Grass is drawn in pieces to show its arch, and other shapes to share their pixels among threads.
  let nearRadii = select(8.0 * sqrt(length(reach) * part.width), 0.5 + 0.3 * unpack4x8unorm(random).x, part.shape == SHAPE_BLADE);
  let near = seed.distance < frame.grassRadius * nearRadii;
  let slot = atomicAdd(&bladeCounts[u32(near)], 1u);
  if (slot >= select(FAR_BLADES, NEAR_BLADES, near)) { return; }
  // A far blade of grass turns to the camera too, so that none is lost.
  let whole = part.shape == SHAPE_BLADE && !near;
  let facing = cross(select(reach, UP, whole), seed.root + start) + vec3f(1e-9, 0.0, 0.0);
  let across = normalize(select(part.across, facing, whole || all(part.across == vec3f(0.0))));
  let rootShare = saturate(part.start.y / max(part.end.y, 1e-6));
  blades[slot + select(NEAR_BLADES, 0u, near)] = Blade(
    seed.root + start, packAlbedo(part.base.rgb, part.base.a),
    packHalves(vec4f(reach, part.width * select(0.5, 0.6, whole))), packHalves(vec4f(end - bent(part.end, seed.lean[1]), rootShare)),
    packAlbedo(part.tip.rgb, part.tip.a), packNormal(across), packNormal(part.normal),
    (u32(seed.blended * 255.0) << 24u) | (random & 0xffff00u) | part.shape,
  );
}

fn onGround(v: vec2f) -> vec3f { return vec3f(v.x, 0.0, v.y); }
fn heading(turns: f32) -> vec3f { return vec3f(cos(turns * 2.0 * PI), 0.0, sin(turns * 2.0 * PI)); }
`,
};
