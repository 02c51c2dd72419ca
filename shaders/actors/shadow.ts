import type { ShaderModule } from "../link.ts";

/** The share of the sun's light that props and actors let reach a point. */
export const actorShadow: ShaderModule = {
  code: /* wgsl */ `fn actorShadow(position: vec3f, normal: vec3f, random: vec2f) -> f32 { return 1.0; }`,
};
