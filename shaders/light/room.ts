import { AirLayout } from "../air/layout.ts";
import { weather } from "../air/weather.ts";
import { pairInput } from "../gbuffer/formats.ts";
import type { ShaderModule } from "../link.ts";

/** The struct of `room`, which says what the rays of a probe at the camera have found round it. */
export const roomTypes: string = /* wgsl */ `
// A window, a door or a patch of sun. All three are sums over rays, weighted by the light that each stands for.
struct Opening {
  position: vec3f,
  power: f32,
  @size(16) squares: f32,
}

struct Wall { @size(16) distance: f32 }

struct Room {
  // The light that has bounced round it, any number of times.
  fill: vec3f,
  // From 0 out of doors to 1 within walls.
  enclosed: f32,
  // The mean light that the rays brought back, and the mean albedo that they met.
  light: vec3f,
  albedo: f32,
  // The share of the rays that met walls, and their mean distance.
  walled: f32,
  size: f32,
  // How much of the brightness of "light" came from openings.
  bright: f32,
  @align(16) openings: array<Opening, 16>,
  // Its plan: how far off the walls are, for each column of the probe.
  plan: array<Wall, ${AirLayout.PROBE_TEXELS}>,
}
`;

/** The directions of the probe's rays. */
export const roomProbe: ShaderModule = {
  uses: [weather],
  code: roomTypes + /* wgsl */ `
const PROBE_CORNER = vec2u(SUN_MAPS * SUN_MAP_TEXELS, 0u);
const OPENINGS = 16u;
// Walls further off than this many metres do not make a room.
const LARGEST_ROOM = 24.0;

// Each texel has an equal part of the sphere: x goes round, and y upwards.
fn probeDirection(texel: vec2u) -> vec3f {
  let place = (vec2f(texel) + pixelRandom(texel, 7u)) / f32(PROBE_TEXELS);
  let y = 2.0 * place.y - 1.0;
  let level = pointOnDisc(vec2f(place.x, 1.0 - y * y));
  return vec3f(level.x, y, level.y);
}
`,
};

/** Reads `room`. */
export const roomInput: ShaderModule = {
  uses: [roomProbe],
  bindings: { room: { kind: "uniform", type: "Room" } },
  code: /* wgsl */ `
// How far a line of sight goes before it leaves the room's plan.
fn toWalls(direction: vec3f) -> f32 {
  let column = (atan2(direction.z, direction.x + 1e-9) / (2.0 * PI) + 1.0) * f32(PROBE_TEXELS) - 0.5;
  let walls = vec2f(room.plan[u32(column) % PROBE_TEXELS].distance, room.plan[(u32(column) + 1u) % PROBE_TEXELS].distance);
  return mix(walls.x, walls.y, fract(column)) / max(length(direction.xz), 1e-3) + 1e-3;
}

// From 0 in the room to 1 for what is seen through its door.
fn beyondWalls(position: vec3f) -> f32 { return smoothstep(1.1, 1.4, length(position) / toWalls(normalize(position))); }
`,
};

/** A room's openings as lights. */
export const roomOpenings: ShaderModule = {
  uses: [roomInput],
  code: /* wgsl */ `
// What turns the strength of a cone into the light on a surface: the solid angle of one of the probe's rays, over pi.
const OPENING_LIGHT = 4.0 / f32(PROBE_TEXELS * PROBE_TEXELS);

// The cone that holds an opening, with the sine of half its angle. "depth" is 1 less the cosine.
struct Cone { axis: vec3f, sine: f32, depth: f32, strength: f32 }

fn coneTo(opening: Opening, origin: vec3f) -> Cone {
  let power = max(opening.power, 1e-20);
  let middle = opening.position / power;
  let radiusSquared = 2.2 * max(opening.squares / power - dot(middle, middle), 0.0) + square(0.05 * room.size);
  let offset = middle - origin + UP * 1e-6;
  let squared = dot(offset, offset) + radiusSquared;
  let wide = radiusSquared / squared;
  return Cone(normalize(offset), sqrt(wide), max(1.0 - sqrt(1.0 - wide), 1e-5), opening.power / squared);
}

fn coneLight(cone: Cone, normal: vec3f) -> f32 { return cone.strength * saturate(dot(cone.axis, normal) + 0.5 * cone.sine); }
`,
};

/**
 * What the room does for bounce rays. Most of its light comes from a few small openings, which rays sent at random
 * seldom find, so some are aimed at them (Veach and Guibas, "Optimally Combining Sampling Techniques", 1995).
 */
export const roomGuide: ShaderModule = {
  uses: [roomOpenings],
  code: /* wgsl */ `
const AIMED_SHARE = 0.5;
// The share of the openings' light that fills the room, and the most times its mean that a surface beside one gets.
const OPENINGS_FILL = 0.6;
const NEAREST_FILL = 4.0;

// The room is surveyed after the rays are traced, so the first frame's know nothing of it, and the rest have the last frame's.
fn knownEnclosure() -> f32 { return select(room.enclosed, 0.0, frame.index == 0u); }
fn knownCone(opening: u32, origin: vec3f) -> Cone { return coneTo(room.openings[opening], origin + frame.cameraShift); }

fn lightOfCones(origin: vec3f, normal: vec3f) -> f32 {
  var total = 0.0;
  for (var i = 0u; i < OPENINGS * frame.one; i++) { total += coneLight(knownCone(i, origin), normal); }
  return total;
}

// The light that reaches a surface after more bounces than rays follow. Most goes to those that face an opening.
fn roomFill(position: vec3f, normal: vec3f) -> vec3f {
  if (knownEnclosure() == 0.0) { return vec3f(0.0); }
  let mean = max(luminance(room.light), 1e-9);
  let near = min(lightOfCones(position, normal) * OPENING_LIGHT / mean, NEAREST_FILL);
  let share = saturate(1.0 - room.bright / mean) + near * OPENINGS_FILL;
  return room.fill * share * (1.0 - smoothstep(2.5, 5.0, length(position) / room.size));
}

// A direction, and what its light must be multiplied by. "unaimed" was drawn by its cosine, from "random".
fn aimAtOpenings(origin: vec3f, normal: vec3f, unaimed: vec3f, random: vec2f, choice: f32) -> vec4f {
  let share = AIMED_SHARE * knownEnclosure();
  if (share == 0.0) { return vec4f(unaimed, 1.0); }
  let total = lightOfCones(origin, normal);
  if (total < 1e-12) { return vec4f(unaimed, 1.0); }
  var direction = unaimed;
  var left = choice / share * total;
  for (var i = 0u; i < OPENINGS * frame.one && choice < share && left >= 0.0; i++) {
    let cone = knownCone(i, origin);
    let cosine = 1.0 - cone.depth * random.y;
    left -= coneLight(cone, normal);
    direction = basisAround(cone.axis) * vec3f(pointOnDisc(vec2f(random.x, 1.0 - cosine * cosine)), cosine);
  }
  var aimed = 0.0;
  for (var i = 0u; i < OPENINGS * frame.one; i++) {
    let cone = knownCone(i, origin);
    aimed += f32(1.0 - dot(direction, cone.axis) <= cone.depth + 1e-6) * coneLight(cone, normal) / (2.0 * cone.depth);
  }
  let cosine = saturate(dot(direction, normal));
  return vec4f(direction, cosine / max(mix(cosine, aimed / total, share), 1e-9));
}
`,
};

/** Sums up the probe's rays, and averages them with those of earlier frames. It is one workgroup. */
export const roomSurveyShader: ShaderModule = {
  uses: [roomProbe],
  bindings: { airRays: pairInput, room: { kind: "mutable", type: "Room" } },
  code: /* wgsl */ `
// The share of the way that a live frame moves towards what its own rays say. Walls are counted with less noise than light.
const PACE = 0.03;
const WALL_PACE = 0.12;
// Light this many times the mean comes from an opening.
const BRIGHT = 3.0;
// The plan is drawn from rays that rise this steeply, which meet the wall over a door and not the ground beyond it.
const RISING = 0.14;
// Each thread takes a column of half the sphere: the floor, or all above it. Four columns side by side share an opening.
const FLOOR_ROWS = ${Math.round(AirLayout.PROBE_TEXELS / 3)}u;
const THREADS = 2u * PROBE_TEXELS;

struct Tally { light: vec4f, walls: vec2f, opening: vec4f, squares: f32, bright: f32, furthest: f32 }
var<workgroup> tallies: array<Tally, THREADS>;

fn tallyOf(thread: u32) -> Tally {
  var sum: Tally;
  let rows = select(vec2u(0u, FLOOR_ROWS), vec2u(FLOOR_ROWS, PROBE_TEXELS), thread >= PROBE_TEXELS);
  let bright = select(BRIGHT * luminance(room.light), FAR, frame.index == 0u);
  for (var row = rows.x; row < rows.y; row++) {
    let texel = vec2u(thread % PROBE_TEXELS, row);
    let bits = textureLoad(airRays, PROBE_CORNER + texel, 0);
    let light = unpackLight(bits.x);
    let direction = probeDirection(texel);
    let met = unpack2x16float(bits.y);
    let walled = f32(met.y >= 0.0);
    sum.light += vec4f(light, met.y * walled);
    sum.walls += vec2f(1.0, met.x) * walled;
    // An open door is taken to be about as far off as the walls.
    let distance = select(min(met.x, 1.5 * room.size), met.x, met.y >= 0.0);
    let power = select(0.0, luminance(light) * distance * distance, luminance(light) > bright);
    sum.opening += vec4f(direction * distance, 1.0) * power;
    sum.squares += distance * distance * power;
    sum.bright += luminance(light) * f32(power > 0.0);
    sum.furthest = max(sum.furthest, length(direction.xz) * met.x * walled * f32(direction.y > RISING));
  }
  return sum;
}

fn sumOf(first: u32, count: u32) -> Tally {
  var sum: Tally;
  for (var i = first; i < first + count * frame.one; i++) {
    let it = tallies[i];
    sum = Tally(sum.light + it.light, sum.walls + it.walls, sum.opening + it.opening, sum.squares + it.squares, sum.bright + it.bright, 0.0);
  }
  return sum;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
  tallies[thread] = tallyOf(thread);
  workgroupBarrier();
  storageBarrier();
  let even = 1.0 / f32(frame.index + 1u);
  let pace = max(select(PACE, 0.0, frame.still != 0u), even);
  if (thread < OPENINGS) {
    let sum = sumOf(thread * THREADS / OPENINGS, THREADS / OPENINGS);
    var old = Opening();
    if (frame.index > 0u) { old = room.openings[thread]; }
    // Positions are measured from the camera, which has moved.
    let shift = frame.cameraShift;
    let squares = old.squares - 2.0 * dot(old.position, shift) + old.power * dot(shift, shift);
    let blend = mix(vec4f(old.position - shift * old.power, old.power), sum.opening, pace);
    room.openings[thread] = Opening(blend.xyz, blend.w, mix(squares, sum.squares, pace));
  }
  if (thread >= PROBE_TEXELS) {
    let old = room.plan[thread - PROBE_TEXELS].distance * f32(frame.index > 0u);
    room.plan[thread - PROBE_TEXELS].distance = mix(old, tallies[thread].furthest, max(WALL_PACE, even));
  }
  if (thread != OPENINGS) { return; }
  let sum = sumOf(0u, THREADS);
  let rays = f32(PROBE_TEXELS * PROBE_TEXELS);
  let kept = f32(frame.index > 0u);
  let walls = mix(vec2f(room.walled, room.size) * kept, vec2f(sum.walls.x / rays, sum.walls.y / max(sum.walls.x, 1.0)), max(WALL_PACE, even));
  room.walled = walls.x;
  room.size = max(walls.y, 1e-3);
  room.enclosed = smoothstep(0.76, 0.93, walls.x);
  // Daylight must not be carried in through the door, so out of doors nothing is remembered for long.
  let lightPace = max(pace, 0.5 * (1.0 - room.enclosed));
  let mean = mix(vec4f(room.light, room.albedo) * kept, sum.light / rays, lightPace);
  room.bright = mix(room.bright * kept, sum.bright / rays, lightPace);
  room.light = mean.rgb;
  room.albedo = mean.a;
  // Each further bounce keeps the albedo's share of the last, and this is the sum of them all.
  room.fill = mean.rgb / (1.0 - min(mean.a, 0.8)) * room.enclosed;
}
`,
};
