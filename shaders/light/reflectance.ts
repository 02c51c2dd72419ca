import { surfaces } from "../gbuffer.ts";
import type { ShaderModule } from "../link.ts";

/** How a surface answers light. A light's colour is what a white surface facing it shows, so there is no 1/π here. */
export const reflectance: ShaderModule = {
  uses: [surfaces],
  code: /* wgsl */ `
fn fresnel(straightOn: vec3f, cosine: f32) -> vec3f {
  return straightOn + (1.0 - straightOn) * pow(1.0 - saturate(cosine), 5.0);
}

fn specularColour(material: Material) -> vec3f { return mix(vec3f(0.04), material.albedo, material.metal); }

// GGX, with the height-correlated Smith term in its linear form. The cosine of the light is included.
fn highlight(normal: vec3f, toEye: vec3f, toLight: vec3f, roughness: f32, straightOn: vec3f) -> vec3f {
  // A perfect mirror would show a light as a point that no pixel hits.
  let alpha = max(roughness * roughness, 0.004);
  let middle = normalize(toEye + toLight + 1e-6);
  let lit = saturate(dot(normal, toLight));
  let seen = max(dot(normal, toEye), 0.05);
  let spread = square(alpha / (square(saturate(dot(normal, middle))) * (alpha * alpha - 1.0) + 1.0));
  let masking = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
  // Capped so that one glint cannot outweigh all the other samples of its pixel.
  return min(spread * masking * lit, 60.0) * fresnel(straightOn, dot(middle, toEye));
}

// Light that has been through a leaf is yellower and more saturated than light off it.
fn transmittedColour(albedo: vec3f) -> vec3f {
  let peak = max(max3(albedo), 1e-4);
  return albedo * (albedo / peak * 0.6 + 0.4) * vec3f(1.25, 1.0, 0.6) * min(2.4, 0.9 / peak);
}

fn reflected(material: Material, normal: vec3f, toEye: vec3f, toLight: vec3f) -> vec3f {
  let cosine = dot(normal, toLight);
  // A leaf is curved, so light wraps a little past its edge.
  let front = select(saturate(cosine), saturate(cosine * 0.75 + 0.25), material.kind == KIND_LEAF);
  let forwards = pow(saturate(-dot(toEye, toLight)), 4.0);
  let behind = saturate(0.3 - cosine * 0.7) * (1.0 + forwards) * material.translucency;
  let diffuse = material.albedo * front + transmittedColour(material.albedo) * behind;
  let gloss = highlight(normal, toEye, toLight, material.roughness, specularColour(material));
  return diffuse * (1.0 - material.metal) + gloss;
}

// How much of a surface's sheen comes from a traced reflection. Rough surfaces take it all from the bounce light.
fn mirrorShare(material: Material) -> f32 {
  return saturate((0.45 - material.roughness) * 5.0) * f32(material.kind == KIND_SOLID);
}

// The share of its surroundings that a surface mirrors: Fresnel, dulled at the edges by roughness.
fn mirrored(material: Material, cosine: f32) -> vec3f {
  let straightOn = specularColour(material);
  let polish = square(1.0 - material.roughness);
  return mix(straightOn * mix(0.15, 1.0, material.metal), fresnel(straightOn, cosine), polish);
}
`,
};
