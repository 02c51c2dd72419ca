/**
 * What every leaf is drawn with. A leaf lies within the unit disc of its own frame, its stalk towards -y and its tip
 * towards +y, and all its lengths are in radii of that disc.
 */
export const leafParts: string = /* wgsl */ `
const TAU = 6.2831853;

// One point of a leaf, or of a part of one.
struct Blade {
  // Roughly the distance to the outline, negative inside.
  edge: f32,
  height: f32,
  colour: vec3f,
}

const NO_BLADE = Blade(9.0, 0.0, vec3f(1.0));
const VEIN = vec3f(1.55, 1.4, 1.1);
const TWIG = vec3f(1.15, 0.62, 0.7);

// The side of a texel in leaf radii, which is how soft edges and veins are.
var<private> leafTexel: f32;

// The centre of the part that shows. It stays at the origin unless the leaf is made of leaflets.
var<private> leafCentre: vec2f;

// Four numbers from 0 to 1 for one part of one leaf.
fn leafDice(seed: u32, part: f32) -> vec4f {
  var v = vec4u(seed, bitcast<u32>(i32(part)), seed >> 7u, 77u) * 0x9e3779b1u + 0x7f4a7c15u;
  v += v.yzwx * v.wxyz;
  v ^= v >> vec4u(15u);
  v += v.yzwx * v.zwxy;
  v ^= v >> vec4u(16u);
  return vec4f((v * 0x85ebca6bu) >> vec4u(8u)) / 16777216.0;
}

// Soft blotches from -1 to 1, about one to a unit.
fn blotches(p: vec2f) -> f32 {
  let wave = sin(p * 3.1 + 1.7 * sin(p.yx * 2.3));
  return wave.x * wave.y;
}

// The unit vector that is turned from +y towards +x by an angle.
fn heading(angle: f32) -> vec2f {
  return vec2f(sin(angle), cos(angle));
}

// A point in the frame of a part that grows along a unit vector.
fn along(p: vec2f, direction: vec2f) -> vec2f {
  return vec2f(p.x * direction.y - p.y * direction.x, dot(p, direction));
}

// How much of a texel lies inside an outline.
fn inside(edge: f32) -> f32 {
  return saturate(0.5 - edge / leafTexel);
}

// 1 on a line and 0 beside it. A line finer than a texel grows fainter rather than breaking up.
fn thread(distance: f32, halfWidth: f32) -> f32 {
  let blur = halfWidth + leafTexel;
  return saturate(1.0 - abs(distance) / blur) * min(1.0, 2.0 * halfWidth / blur);
}

// The distance to a rod up the y axis from the origin, which tapers from one radius to another.
fn rod(p: vec2f, reach: f32, base: f32, tip: f32) -> f32 {
  let t = saturate(p.y / reach);
  return length(vec2f(p.x, p.y - t * reach)) - mix(base, tip, t);
}

// The distance to a blade up the y axis from the origin, whose half width goes as t^a (1 - t)^b along it.
// An exponent of 0.5 makes a round end, 1 a wedge, and more a drawn-out point.
fn lamina(p: vec2f, reach: f32, halfWidth: f32, ends: vec2f) -> f32 {
  let t = clamp(p.y / reach, 0.0001, 0.9999);
  let widest = ends / (ends.x + ends.y);
  let width = halfWidth * exp2(dot(ends, log2(vec2f(t, 1.0 - t) / widest)));
  let flare = width * (ends.x / t - ends.y / (1.0 - t)) / reach;
  let side = (abs(p.x) - width) * inverseSqrt(1.0 + min(flare * flare, 2.0));
  let beyond = abs(p.y - t * reach);
  return select(side, length(vec2f(max(side, 0.0), beyond)), beyond > 0.001);
}

// Saw teeth from -0.5 to 0.5, which lean towards the tip.
fn teeth(phase: f32) -> f32 {
  let t = fract(phase);
  return min(t / 0.75, (1.0 - t) / 0.25) - 0.5;
}

// A round stalk up the y axis from the origin.
fn stalk(p: vec2f, reach: f32, base: f32, tip: f32, colour: vec3f) -> Blade {
  return Blade(rod(p, reach, base, tip), -0.5 * abs(p.x), colour);
}

// Sinks a vein into a blade, with the tissue swelling on either side out to a distance.
fn veined(blade: Blade, distance: f32, halfWidth: f32, swell: f32) -> Blade {
  let rise = min(abs(distance) / swell, 1.0);
  let colour = mix(blade.colour, VEIN, 0.85 * thread(distance, halfWidth));
  return Blade(blade.edge, blade.height + 0.16 * swell * rise * (2.0 - rise), colour);
}

// The distance to the nearest side vein, where they leave the midrib a spacing apart and climb at a slope.
fn sideVeins(p: vec2f, spacing: f32, slope: f32) -> f32 {
  let phase = (p.y - abs(p.x) * slope) / spacing + select(0.0, 0.3, p.x < 0.0);
  return abs(fract(phase) - 0.5) * spacing * inverseSqrt(1.0 + slope * slope);
}

// Lays one part on another, which it shades out to a distance. Between parts the nearer one gives the colour.
fn overlap(under: Blade, top: Blade, shadow: f32) -> Blade {
  let share = select(inside(top.edge), 1.0, under.edge > 0.0 && top.edge < under.edge);
  let near = saturate(1.0 - top.edge / shadow);
  // What is already in shade darkens less, so that the bottom of a deep pile never goes black.
  let shade = 0.5 * near * near * saturate(1.4 * under.colour.g - 0.3);
  return Blade(
    min(under.edge, top.edge),
    select(under.height, top.height, share > 0.5),
    mix(under.colour * (1.0 - shade), top.colour, share),
  );
}

// Adds a leaflet with a centre of its own. Big leaves would be cut straight across at the edge of a crown, or leave
// it bare if they were left out whole, so the renderer leaves out their leaflets one by one.
fn withLeaflet(whole: Blade, leaflet: Blade, centre: vec2f, shadow: f32) -> Blade {
  if (leaflet.edge < max(whole.edge, 0.0)) { leafCentre = centre; }
  return overlap(whole, leaflet, shadow);
}

// The point some way along a part that leaves the midrib at a root and an angle, on the same side as p.
fn outFromMidrib(p: vec2f, root: f32, angle: f32, distance: f32) -> vec2f {
  return vec2f(0.0, root) + heading(angle * sign(p.x)) * distance;
}
`;
