import { AirLayout } from "./air/layout.ts";
import type { ShaderModule } from "./link.ts";
import { maths } from "./maths.ts";

/** The most point lights that one frame takes. */
export const MAX_LIGHTS = 64;

/** The edge of the square of pixels that one workgroup of a screen pass covers. */
export const TILE_PIXELS = 8;

/** The structs of the frame's uniform buffer. Every position on the GPU is in metres from the camera. */
export const frameTypes: string = /* wgsl */ `
struct Lens {
  right: vec3f,
  // The tangents of half the field of view.
  halfWidth: f32,
  up: vec3f,
  halfHeight: f32,
  forward: vec3f,
  // Shears the view, in halves of the picture, when a still looks through a point off the middle of its lens.
  shift: vec2f,
}

struct Atmosphere {
  // Towards the sun, and towards whichever of sun and moon lights the scene.
  sunDirection: vec3f,
  lightDirection: vec3f,
  // The tangent of that light's angular radius.
  lightTanRadius: f32,
  lightColour: vec3f,
  zenith: vec3f,
  // The share of light that a metre of air scatters.
  haze: f32,
  horizon: vec3f,
  clouds: f32,
  glow: vec3f,
  stars: f32,
  // The share of the sun's light that a cloud takes.
  cloudShadows: f32,
  // The share of light that a metre of fog scatters below its level, and the metres over which it thins above.
  fog: f32,
  fogLevel: f32,
  fogHeight: f32,
  fogColour: vec3f,
  // The same share for the dust that shows shafts.
  shafts: f32,
  // These multiply the daylight that comes through glass, and the slopes of waves.
  windows: f32,
  waves: f32,
}

// The air as this frame's camera and quality have it.
struct Air {
  // The camera's place in the world, and among the drifting clouds. Their x and z wrap.
  place: vec3f,
  cloudEffort: f32,
  cloudPlace: vec3f,
  shaftEffort: f32,
  // The axes of the sun maps, which are square to the light, and their edge in texels, or 0 if there are none.
  across: vec3f,
  sunMapTexels: u32,
  up: vec3f,
  // How many workgroups trace rays that start in the air.
  rayGroups: u32,
  // For each map, its corner along those axes, the width of a texel, and the reciprocal of that.
  sunMaps: array<vec4f, ${AirLayout.SUN_MAPS}>,
  // How far the wind has carried the air since time 0.
  blown: vec3f,
  // Multiplies the glow round bright things.
  glow: f32,
}

// What lies beyond the voxels.
struct Horizon {
  // Low x and z, then high x and z, of the voxels' rectangle.
  edges: vec4f,
  // Its low corner, at altitude 0.
  origin: vec3f,
  // The voxel id of the water, or 0.
  water: u32,
  waterLevel: f32,
  // How far its highest crests stand above that level.
  swell: f32,
  // The voxel id of the rock on far slopes, or 0, and how steep they must be.
  crags: u32,
  cragGradient: f32,
}

struct PointLight {
  position: vec3f,
  radius: f32,
  colour: vec3f,
  // It lights nothing further off than this.
  reach: f32,
}

struct Frame {
  lens: Lens,
  previousLens: Lens,
  // How far the camera has moved since the previous frame.
  cameraShift: vec3f,
  // The angle that one traced pixel spans, and one pixel of the output. Detail is drawn as fine as the second.
  pixelAngle: f32,
  outputPixelAngle: f32,
  // Multiplies how much patterns are blurred, and how far bounce and reflection rays may go.
  patternBlur: f32,
  rayEffort: f32,
  near: f32,
  exposure: f32,
  // The pixels that are traced, which fill a corner of the frame's textures, and those of the output.
  size: vec2u,
  outputSize: vec2u,
  // The previous frame's traced size, in texels of bounce light.
  previousBounceSize: vec2f,
  // The row of threads that a dispatch starts at. A large still is drawn in bands.
  firstRow: u32,
  // Where in each pixel this frame's ray passes, from the pixel's centre.
  jitter: vec2f,
  // Frames since history was last dropped.
  index: u32,
  // Sky and bounce light is traced for one pixel in each square this wide.
  bounceStride: u32,
  // 1 if shadows and reflections are traced for every other pixel, and 0 if for all.
  checkered: u32,
  // 1 for a still, and 0 for a live frame.
  still: u32,
  // 1 for a still that leaves out the sky.
  transparent: u32,
  // How many frames will be averaged afterwards: a still's samples, or 1.
  samples: f32,
  // Whether anything was rasterised, and whether grass was drawn.
  rasterised: u32,
  grassy: u32,
  // Whether any actor was drawn by rays.
  farActors: u32,
  // Metres a second.
  wind: vec3f,
  time: f32,
  // Light from earlier frames is not trusted inside this box, where voxels have just changed.
  changedMin: vec3f,
  previousTime: f32,
  changedMax: vec3f,
  // The first so many volumes are land, and the rest are pieces, under a hierarchy of that many nodes.
  landCount: u32,
  pieceNodeCount: u32,
  // How many actors may be in view.
  actorCount: u32,
  // Where in "forms" their instances and their hierarchy start, and how many nodes it has.
  formInstances: u32,
  formNodes: u32,
  formNodeCount: u32,
  // The voxel id of the water that the camera is in, or 0.
  submergedIn: u32,
  // The metres of that water over the camera.
  submergedBy: f32,
  lightCount: u32,
  // Metres within which every blade of grass is drawn.
  grassRadius: f32,
  // Metres within which relief shades itself, and within which leaves move.
  reliefReach: f32,
  swayReach: f32,
  // 1 if the wind bends trees, and 0 if not.
  crownsBend: u32,
  // Always 1. Mesa unrolls a loop with constant bounds, and then compiles its whole body once for each turn.
  one: u32,
  atmosphere: Atmosphere,
  air: Air,
  horizon: Horizon,
  lights: array<PointLight, ${MAX_LIGHTS}>,
}
`;

/** The frame's uniforms, with the camera's projection and per-pixel random numbers. */
export const frame: ShaderModule = {
  uses: [maths],
  bindings: { frame: { kind: "uniform", type: "Frame" } },
  code: frameTypes + /* wgsl */ `
fn pixelDirection(pixel: vec2u) -> vec3f {
  let p = (vec2f(pixel) + 0.5 + frame.jitter) / vec2f(frame.size) * 2.0 - 1.0;
  let lens = frame.lens;
  let seen = vec2f(p.x, -p.y) + lens.shift;
  return normalize(lens.forward + lens.right * (seen.x * lens.halfWidth) + lens.up * (seen.y * lens.halfHeight));
}

// x and y run from -z to z across the screen.
fn throughLens(lens: Lens, position: vec3f) -> vec3f {
  let across = vec2f(dot(position, lens.right) / lens.halfWidth, dot(position, lens.up) / lens.halfHeight);
  let ahead = dot(position, lens.forward);
  return vec3f(across - lens.shift * ahead, ahead);
}

// From a point that has been through the lens to pixels from the picture's top left corner.
fn screenPlace(seen: vec3f) -> vec2f { return (seen.xy / seen.z * vec2f(0.5, -0.5) + 0.5) * vec2f(frame.size); }

// The traced pixel whose ray passes nearest to a point. Off the picture, it is not below the frame's size.
fn pixelShowing(position: vec3f) -> vec2u {
  return vec2u(vec2i(floor(screenPlace(throughLens(frame.lens, position)) - frame.jitter)));
}

// For vertex shaders: jittered as the rays are. Depth is near / z, so that greater is nearer.
fn clipPosition(position: vec3f) -> vec4f {
  let p = throughLens(frame.lens, position);
  return vec4f(p.xy + vec2f(-2.0, 2.0) * frame.jitter / vec2f(frame.size) * p.z, frame.near, p.z);
}

fn sphereInView(centre: vec3f, radius: f32) -> bool {
  let p = throughLens(frame.lens, centre);
  let halfSize = vec2f(frame.lens.halfWidth, frame.lens.halfHeight);
  return all((abs(p.xy) - p.z) * halfSize <= radius * sqrt(1.0 + halfSize * halfSize));
}

// In the output's pixels, from where a point is on screen to where it was. "previous" is where it lay a frame ago,
// measured from the camera of this frame.
fn screenMotion(position: vec3f, previous: vec3f) -> vec2f {
  let now = throughLens(frame.lens, position);
  let before = throughLens(frame.previousLens, previous + frame.cameraShift);
  let moved = before.xy / max(before.z, 1e-6) - now.xy / max(now.z, 1e-6);
  return clamp(moved, vec2f(-2.0), vec2f(2.0)) * vec2f(0.5, -0.5) * vec2f(frame.outputSize);
}

// Whether the line of sight to a point touches what was just edited. If so, earlier frames may show what has gone.
fn justChanged(position: vec3f) -> bool {
  if (frame.changedMin.x == frame.changedMax.x) { return false; }
  let inverse = reciprocal(position);
  let lows = frame.changedMin * inverse;
  let highs = frame.changedMax * inverse;
  return max(max3(min(lows, highs)), 0.0) < min(min3(max(lows, highs)), 1.0);
}

// Two random numbers that spread evenly over a pixel's frames. Each use takes a stream of its own.
fn pixelRandom(pixel: vec2u, stream: u32) -> vec2f {
  let key = hashPoint(vec3i(vec2i(pixel), i32(stream)));
  return evenPoint(frame.index, vec2u(key, hash(key)));
}

// Two that also spread evenly over the pixels round this one, so that a small blur takes out most of their noise.
fn latticeRandom(pixel: vec2u) -> vec2f {
  return evenPoint(frame.index, pixel.x * vec2u(2379144507u, 3198787950u) + pixel.y * vec2u(3193878506u, 1906786142u));
}
`,
};

/** The entry point of a pass that has a thread for each pixel or texel. The pass defines `fn run(thread: vec2u)`. */
export const screenPass: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
@compute @workgroup_size(${TILE_PIXELS}, ${TILE_PIXELS})
fn main(@builtin(global_invocation_id) thread: vec3u) { run(thread.xy + vec2u(0u, frame.firstRow)); }
`,
};
