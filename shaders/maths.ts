import type { ShaderModule } from "./link.ts";

/** Stands for "never" among distances in metres, and is safe to square. Its low bits are 0, as a hit needs. */
export const FAR: number = 2 ** 30;

/** Small vector helpers, hashing and packing. */
export const maths: ShaderModule = {
  code: /* wgsl */ `
const PI = 3.14159265;
// Turns by the golden angle, which spreads the taps of a spiral evenly.
const GOLDEN_TURN = mat2x2f(-0.73737, 0.67549, -0.67549, -0.73737);
const UP = vec3f(0.0, 1.0, 0.0);
const FAR = ${FAR}.0;

fn min3(v: vec3f) -> f32 { return min(v.x, min(v.y, v.z)); }
fn max3(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn square(x: f32) -> f32 { return x * x; }
// Finite for a zero of either sign.
fn reciprocal(v: vec3f) -> vec3f { return 1.0 / select(v, vec3f(1e-20), abs(v) < vec3f(1e-20)); }
fn encodeSrgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

fn luminance(colour: vec3f) -> f32 { return dot(colour, vec3f(0.2126, 0.7152, 0.0722)); }

// Adding 1.5 * 2^23 leaves the nearest whole number in a float's low bits, at a fraction of the cost of converting it.
// It holds within 2^22 of zero.
fn nearestWhole(v: vec3f) -> vec3i { return bitcast<vec3i>(v + 12582912.0) - 0x4b400000; }

// Columns are a tangent, a bitangent and the normal (Duff et al., "Building an Orthonormal Basis, Revisited").
fn basisAround(n: vec3f) -> mat3x3f {
  let s = select(-1.0, 1.0, n.z >= 0.0);
  let a = -1.0 / (s + n.z);
  let b = n.x * n.y * a;
  return mat3x3f(vec3f(1.0 + s * n.x * n.x * a, s * b, -s * n.x), vec3f(b, s + n.y * n.y * a, -n.y), n);
}

fn pointOnDisc(random: vec2f) -> vec2f {
  let angle = 2.0 * PI * random.x;
  return sqrt(random.y) * vec2f(cos(angle), sin(angle));
}

fn hash(key: u32) -> u32 {
  let a = (key ^ (key >> 16u)) * 0x21f0aaadu;
  let b = (a ^ (a >> 15u)) * 0x735a2d97u;
  return b ^ (b >> 15u);
}

fn hashPoint(point: vec3i) -> u32 {
  let spread = bitcast<vec3u>(point) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  return hash(spread.x + spread.y + spread.z + 0x9e3779b9u);
}

// Smooth noise from 0 to 1, with features one unit apart.
fn planeNoise(p: vec2f) -> f32 {
  let cell = vec3i(vec2i(floor(p)), 7);
  let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(p));
  let corners = vec4f(vec4u(
    hashPoint(cell), hashPoint(cell + vec3i(1, 0, 0)),
    hashPoint(cell + vec3i(0, 1, 0)), hashPoint(cell + vec3i(1, 1, 0)),
  )) / 4294967296.0;
  let rows = mix(corners.xz, corners.yw, t.x);
  return mix(rows.x, rows.y, t.y);
}

// Point "index" of the R2 sequence, whose every prefix covers the unit square evenly. Fixed point keeps it exact.
fn evenPoint(index: u32, start: vec2u) -> vec2f {
  return vec2f((start + index * vec2u(3242174889u, 2447445414u)) >> vec2u(8u)) / 16777216.0;
}

// A unit vector, folded onto the square from -1 to 1 by way of an octahedron (Cigolle et al., "A Survey of Efficient
// Representations for Independent Unit Vectors", 2014).
fn foldNormal(n: vec3f) -> vec2f {
  let p = n.xz / (abs(n.x) + abs(n.y) + abs(n.z));
  return select((1.0 - abs(p.yx)) * select(vec2f(-1.0), vec2f(1.0), p >= vec2f(0.0)), p, n.y >= 0.0);
}

fn unfoldNormal(p: vec2f) -> vec3f {
  let y = 1.0 - abs(p.x) - abs(p.y);
  let xz = p + select(vec2f(1.0), vec2f(-1.0), p >= vec2f(0.0)) * max(-y, 0.0);
  return normalize(vec3f(xz.x, y, xz.y));
}

fn packNormal(n: vec3f) -> u32 { return pack2x16snorm(foldNormal(n)); }
fn unpackNormal(bits: u32) -> vec3f { return unfoldNormal(unpack2x16snorm(bits)); }

// The same in so many bits for each of the two numbers. The six axes stay exact.
fn packNormalIn(n: vec3f, bits: u32) -> u32 {
  let steps = vec2u(round((foldNormal(n) + 1.0) * f32((1u << (bits - 1u)) - 1u)));
  return (steps.y << bits) | steps.x;
}

fn unpackNormalIn(word: u32, bits: u32) -> vec3f {
  let steps = vec2u(word, word >> bits) & vec2u((1u << bits) - 1u);
  return unfoldNormal((vec2f(steps) - f32((1u << (bits - 1u)) - 1u)) / f32((1u << (bits - 1u)) - 1u));
}

// Square roots spend the eight bits of each channel where dark albedos need them.
fn packAlbedo(colour: vec3f, extra: f32) -> u32 { return pack4x8unorm(vec4f(sqrt(saturate(colour)), extra)); }

fn unpackAlbedo(bits: u32) -> vec4f {
  let v = unpack4x8unorm(bits);
  return vec4f(v.rgb * v.rgb, v.a);
}

// Packing a value beyond the range of a half float is undefined.
const HALF_MAX = 60000.0;

fn packHalves(v: vec4f) -> vec2u {
  let safe = clamp(v, vec4f(-HALF_MAX), vec4f(HALF_MAX));
  return vec2u(pack2x16float(safe.xy), pack2x16float(safe.zw));
}

fn unpackHalves(bits: vec2u) -> vec4f { return vec4f(unpack2x16float(bits.x), unpack2x16float(bits.y)); }

// Light of any brightness in one word: nine bits for each channel, under a shared exponent of five.
const LIGHT_EXPONENT_BIAS = 24.0;

fn packLight(light: vec3f) -> u32 {
  let safe = clamp(light, vec3f(0.0), vec3f(HALF_MAX));
  let exponent = max(ceil(log2(max(max3(safe), 1e-20) / 511.0)), -LIGHT_EXPONENT_BIAS);
  let steps = min(vec3u(safe * exp2(-exponent) + 0.5), vec3u(511u));
  return (u32(exponent + LIGHT_EXPONENT_BIAS) << 27u) | (steps.z << 18u) | (steps.y << 9u) | steps.x;
}

fn unpackLight(bits: u32) -> vec3f {
  return vec3f((vec3u(bits) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * exp2(f32(bits >> 27u) - LIGHT_EXPONENT_BIAS);
}

// Faces are numbered px, nx, py, ny, pz, nz.
fn axisMask(axis: u32) -> vec3<bool> { return vec3u(axis) == vec3u(0u, 1u, 2u); }
fn onAxis(v: vec3f, axis: u32) -> f32 { return select(select(v.z, v.y, axis == 1u), v.x, axis == 0u); }

fn faceNormal(face: u32) -> vec3f {
  return select(vec3f(0.0), vec3f(1.0 - 2.0 * f32(face & 1u)), axisMask(face >> 1u));
}

fn nearestFace(n: vec3f) -> u32 {
  let size = abs(n);
  let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x > size.y && size.x >= size.z);
  return axis * 2u + u32(dot(n, vec3f(axisMask(axis))) < 0.0);
}
`,
};
