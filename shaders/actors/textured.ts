import { constants, type ShaderModule } from "../link.ts";
import { actorInstance } from "./instance.ts";

/** A material's flags. Those of its textures are the bits at their places in `MESH_TEXTURES`. */
export const MeshFlag = {
  HAS_COLOURS: 1,
  HAS_FINISH: 2,
  HAS_NORMALS: 4,
  HAS_EMISSION: 8,
  MESH_UNLIT: 16,
  MESH_MASKED: 32,
  MESH_BLENDED: 64,
  MESH_DOUBLE_SIDED: 128,
} as const;

/** A material's textures. Group 1 holds its `MeshMaterial`, and then each of these with its sampler. */
export const MESH_TEXTURES = ["colourTexture", "metalRoughTexture", "normalTexture", "emissionTexture"] as const;

/** The structs of a material's uniform buffer. */
export const meshTypes: string = /* wgsl */ `
// Gives a place in a texture from a vertex's two pairs of coordinates.
struct Mapping { across: vec4f, down: vec4f, offset: vec2f }

struct MeshMaterial {
  colour: vec4f,
  emission: vec3f,
  flags: u32,
  rough: f32,
  metal: f32,
  normalScale: f32,
  alphaCutoff: f32,
  mappings: array<Mapping, ${MESH_TEXTURES.length}>,
}
`;

const bindings = MESH_TEXTURES.map((name, i) => /* wgsl */ `
@group(1) @binding(${1 + 2 * i}) var ${name}: texture_2d<f32>;
@group(1) @binding(${2 + 2 * i}) var ${name}Sampler: sampler;
fn ${name}At(uvs: vec4f, bias: f32) -> vec4f {
  return textureSampleBias(${name}, ${name}Sampler, mapped(${i}, uvs), bias);
}`).join("");

const instance = actorInstance(true);

/** Only the shader that `discards` can draw what has holes or is partly clear. The other keeps the early depth test. */
function texturedShader(discards: boolean): ShaderModule {
  return {
    uses: [instance],
    code: constants(MeshFlag) + meshTypes + bindings + /* wgsl */ `
@group(1) @binding(0) var<uniform> material: MeshMaterial;

// The mean of the frames blurs too, so textures are read this many levels finer than a pixel.
const SAMPLING_BIAS = -0.5;
// A mask is read from a level this much finer than the colours, or thin leaves would fade out with distance.
const MASK_BIAS = -3.0;

struct ActorVertex {
  @location(0) instance: vec3u,
  @location(1) position: vec3f,
  // The normal, or 0 if it is flat; then a number that is the same for all of a connected sheet.
  @location(2) normal: vec4f,
  // 0 if there is none.
  @location(3) tangent: vec4f,
  @location(4) uvs: vec4f,
  // The square root of its colour, and alpha.
  @location(5) colour: vec4f,
  @location(6) joints: vec4u,
  @location(7) weights: vec4f,
}

struct MeshFragment {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) previous: vec3f,
  @location(2) normal: vec3f,
  @location(3) tangent: vec4f,
  @location(4) uvs: vec4f,
  @location(5) colour: vec4f,
  // The instance's tint and opacity, its layer, and the sheet's.
  @location(6) @interpolate(flat, either) veil: vec3u,
}

fn is(flag: u32) -> bool { return (material.flags & flag) != 0u; }

fn mapped(index: i32, uvs: vec4f) -> vec2f {
  let mapping = material.mappings[index];
  return vec2f(dot(mapping.across, uvs), dot(mapping.down, uvs)) + mapping.offset;
}

fn unitOrZero(v: vec3f) -> vec3f {
  let scaled = v / max(max3(abs(v)), 1e-30);
  return scaled / max(length(scaled), 1.0);
}

@vertex
fn vertex(it: ActorVertex) -> MeshFragment {
  let pose = poseNow(it, it.instance.x);
  let position = vec4f(it.position, 1.0) * pose;
  return MeshFragment(
    clipPosition(position),
    position,
    positionBefore(it, position),
    unitOrZero(posedNormal(it.normal.xyz, pose)),
    vec4f(unitOrZero(vec4f(it.tangent.xyz, 0.0) * pose), it.tangent.w),
    it.uvs,
    vec4f(it.colour.rgb * it.colour.rgb, it.colour.a) * material.colour,
    vec3u(it.instance.zx, hash(it.instance.x + bitcast<u32>(it.normal.w))),
  );
}

// The normal of a triangle's front, bent by the normal texture.
fn normalAt(it: MeshFragment, side: f32, bias: f32) -> vec3f {
  let right = dpdx(it.position);
  let down = dpdy(it.position);
  let given = dot(it.normal, it.normal) > 1e-6;
  let normal = unitOrZero(select(cross(down, right) * side, it.normal, given));
  if (!is(HAS_NORMALS)) { return normal; }
  // With no tangents, the image's axes are found from how its coordinates change across the screen (Mikkelsen,
  // "Surface Gradient-Based Bump Mapping Framework", 2020).
  let uv = mapped(2, it.uvs);
  let across = cross(down, normal);
  let along = cross(normal, right);
  let way = sign(dot(right, across));
  var tangent = unitOrZero(across * dpdx(uv.x) + along * dpdy(uv.x)) * way;
  var upward = -unitOrZero(across * dpdx(uv.y) + along * dpdy(uv.y)) * way;
  let bump = (normalTextureAt(it.uvs, bias).xyz * 2.0 - 1.0) * vec3f(vec2f(material.normalScale), 1.0);
  if (dot(it.tangent.xyz, it.tangent.xyz) > 1e-6) {
    tangent = it.tangent.xyz;
    upward = cross(normal, tangent) * sign(it.tangent.w);
  }
  return mat3x3f(tangent, upward, normal) * bump;
}

@fragment
fn fragment(it: MeshFragment, @builtin(front_facing) front: bool) -> ActorTexels {
  // Textures are as sharp as the output's pixels, however few are traced.
  let bias = log2(frame.outputPixelAngle / frame.pixelAngle) + SAMPLING_BIAS;
  let side = select(-1.0, 1.0, front);
  let veil = unpackAlbedo(it.veil.x);
  var colour = it.colour;
  var finish = vec2f(material.rough, material.metal);
  var emission = material.emission * veil.rgb;
  if (is(HAS_COLOURS)) { colour *= colourTextureAt(it.uvs, bias); }
  if (is(HAS_FINISH)) { finish *= metalRoughTextureAt(it.uvs, bias).gb; }
  if (is(HAS_EMISSION)) { emission *= emissionTextureAt(it.uvs, bias).rgb; }
  // The small term keeps a normal that has cancelled to nothing from being packed as NaN.
  let normal = normalAt(it, side, bias) * side + vec3f(0.0, 1e-12, 0.0);
  let alpha = veil.a * select(1.0, colour.a, is(MESH_BLENDED));
  ${
      discards
        ? /* wgsl */ `var shows = true;
  if (is(MESH_MASKED)) { shows = it.colour.a * colourTextureAt(it.uvs, bias + MASK_BIAS).a >= material.alphaCutoff; }
  // All the solid parts of a faded actor are one layer, so that its inside does not show.
  let layer = select(it.veil.y, it.veil.z + u32(front), is(MESH_BLENDED));
  if (!shows || !(front || is(MESH_DOUBLE_SIDED)) || (alpha < 1.0 && alpha <= clearnessAt(it.clip.xy, layer))) { discard; }`
        : ""
    }
  let look = Material(colour.rgb * veil.rgb, normal, 1.0, finish.x, finish.y, 0.0);
  let flags = IS_ACTOR | select(0u, IS_UNLIT, is(MESH_UNLIT)) | select(0u, IS_GLOWING, max3(emission) > 0.0) |
    movingFlag(it.position, it.previous);
  return actorTexels(packLiteral(look, flags), packLight(emission), it.position, it.previous, alpha);
}
`,
  };
}

/** The shaders that draw textured meshes to the raster G-buffer. */
export const texturedShaders: Readonly<Record<"solid" | "discarding", ShaderModule>> = {
  solid: texturedShader(false),
  discarding: texturedShader(true),
};
