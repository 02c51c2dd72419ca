import type { ShaderModule } from "../link.ts";
import { actorInstance } from "./instance.ts";

/** How much of the light from behind shows through a prop's foliage. */
export const FOLIAGE_TRANSLUCENCY = 0.5;

/** The flags of a vertex. */
export const ActorFlag = { unlit: 1, foliage: 2 } as const;

/** The shaders for one kind of vertex. They are kept small: some GPUs run them on only a few of their cores. */
export interface ActorShaders {
  /** Draws to the raster G-buffer. */
  readonly outside: ShaderModule;
  /** The same, for an actor that is partly clear, or that may hold the camera and so show the backs of its faces. */
  readonly inside: ShaderModule;
}

function vertexInput(skinned: boolean): ShaderModule {
  return {
    uses: [actorInstance(skinned)],
    code: /* wgsl */ `
const ACTOR_UNLIT = ${ActorFlag.unlit};
const ACTOR_FOLIAGE = ${ActorFlag.foliage};

struct ActorVertex {
  @location(0) instance: vec3u,
  @location(1) position: vec3f,
  // The normal, and flags.
  @location(2) normal: vec4i,
  // The square root of albedo, and roughness.
  @location(3) colour: vec4f,
  // The high 16 bits of emissive as an f32 | translucency (8) | metal (8)
  @location(4) finish: u32,
  ${skinned ? "@location(5) joints: vec4u, @location(6) weights: vec4f," : ""}
}
`,
  };
}

function viewShader(input: ShaderModule, faces: "outside" | "inside" | "leaves"): ShaderModule {
  // A leaf is flat, so its fragments need not pack a normal of their own.
  const inside = faces === "inside", curved = faces !== "leaves";
  return {
    uses: [input],
    code: /* wgsl */ `
const FOLIAGE_TRANSLUCENCY = ${FOLIAGE_TRANSLUCENCY};

struct ActorFragment {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) previous: vec3f,
  // A packed literal, and its emission.
  @location(2) @interpolate(flat, either) packed: vec3u,
  ${curved ? "@location(4) normal: vec3f," : ""}
  ${
      inside
        ? "// The instance's tint and opacity, and its layer.\n  @location(3) @interpolate(flat, either) veil: vec2u,"
        : ""
    }
}

@vertex
fn vertex(it: ActorVertex) -> ActorFragment {
  let pose = poseNow(it, it.instance.x);
  let position = vec4f(it.position, 1.0) * pose;
  let previous = positionBefore(it, position);
  let shares = unpack4x8unorm(it.finish);
  let foliage = (it.normal.w & ACTOR_FOLIAGE) != 0;
  var look: Material;
  // Packing a normal ignores its length. The small term keeps two opposite joints from cancelling to nothing.
  look.normal = posedNormal(vec3f(it.normal.xyz), pose) + vec3f(0.0, 1e-12, 0.0);
  ${faces === "leaves" ? "look.normal = faceForward(look.normal, position, look.normal);" : ""}
  look.albedo = it.colour.rgb * it.colour.rgb * unpackAlbedo(it.instance.z).rgb;
  look.roughness = it.colour.a;
  look.metal = shares.x;
  look.translucency = max(shares.y, FOLIAGE_TRANSLUCENCY * f32(foliage));
  let emissive = bitcast<f32>(it.finish & 0xffff0000u);
  let kind = select(select(0u, IS_LEAF, foliage), IS_UNLIT, (it.normal.w & ACTOR_UNLIT) != 0);
  let flags = IS_ACTOR | kind | select(0u, IS_GLOWING, emissive > 0.0) | movingFlag(position, previous);
  let packed = vec3u(packLiteral(look, flags), packLight(look.albedo * emissive));
  return ActorFragment(
    clipPosition(position), position, previous, packed,
    ${curved ? "normalize(look.normal)," : ""}
    ${inside ? "it.instance.zx," : ""}
  );
}

@fragment
fn fragment(it: ActorFragment, @builtin(front_facing) front: bool) -> ActorTexels {
  var hit = it.packed.xy;
  ${curved ? `hit = withNormal(hit, ${inside ? "select(-it.normal, it.normal, front)" : "it.normal"});` : ""}
  let opacity = ${inside ? "unpackAlbedo(it.veil.x).a" : "1.0"};
  ${inside ? "if (opacity < 1.0 && opacity <= clearnessAt(it.clip.xy, it.veil.y)) { discard; }" : ""}
  return actorTexels(hit, it.packed.z, it.position, it.previous, opacity);
}
`,
  };
}

function shadersFor(skinned: boolean): ActorShaders {
  const input = vertexInput(skinned);
  return {
    outside: viewShader(input, "outside"),
    inside: viewShader(input, "inside"),
  };
}

/** The shaders that draw props and actors. */
export const actorShaders: Readonly<Record<"rigid" | "skinned", ActorShaders>> = {
  rigid: shadersFor(false),
  skinned: shadersFor(true),
};

/** Draws a rigid mesh of flat faces from both sides. Its vertices turn the normals over, which spares every fragment that. */
export const leavesShader: ShaderModule = viewShader(vertexInput(false), "leaves");
