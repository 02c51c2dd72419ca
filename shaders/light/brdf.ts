import { surfaces } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";

/**
 * How a surface answers light: a Lambertian diffuse term and a Cook-Torrance specular one. A light's colour is what a
 * white surface facing it shows, so neither has a 1/π.
 */
export const brdf: ShaderModule = {
  uses: [surfaces],
  code: /* wgsl */ `
// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering", 1994. "f0" is the reflectance at normal incidence.
fn fresnelSchlick(f0: vec3f, cosine: f32) -> vec3f { return f0 + (1.0 - f0) * pow(1.0 - saturate(cosine), 5.0); }

// Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007.
fn distributionGgx(nDotH: f32, alpha: f32) -> f32 {
  return square(alpha / (square(nDotH) * (alpha * alpha - 1.0) + 1.0));
}

// The height-correlated Smith term, in the linear form of Hammon, "PBR Diffuse Lighting for GGX+Smith Microsurfaces", 2017.
fn visibilitySmithGgx(nDotL: f32, nDotV: f32, alpha: f32) -> f32 {
  return 0.5 / mix(2.0 * nDotL * nDotV, nDotL + nDotV, alpha);
}

fn f0Of(material: Material) -> vec3f { return mix(vec3f(0.04), material.albedo, material.metal); }

// The cosine of the light is included.
fn specularBrdf(material: Material, toEye: vec3f, toLight: vec3f) -> vec3f {
  let normal = material.normal;
  // A perfect mirror would show a light as a point that no pixel hits.
  let alpha = max(square(material.roughness), 0.004);
  let halfway = normalize(toEye + toLight + 1e-6);
  let nDotL = saturate(dot(normal, toLight));
  let distribution = distributionGgx(saturate(dot(normal, halfway)), alpha);
  let visibility = visibilitySmithGgx(nDotL, max(dot(normal, toEye), 0.05), alpha);
  // Capped so that one glint cannot outweigh all the other samples of its pixel.
  let lobe = min(distribution * visibility * nDotL, 60.0);
  // The roughest surfaces stand for turf and heath, whose stems hide from a low sun the sheen that a solid would have.
  let matte = smoothstep(0.85, 1.0, material.roughness) * (1.0 - material.metal);
  return lobe * (1.0 - matte) * fresnelSchlick(f0Of(material), dot(halfway, toEye));
}

// Light that has been through a leaf is yellower and more saturated than light off it.
fn transmittedColour(albedo: vec3f) -> vec3f {
  let peak = max(max3(albedo), 1e-4);
  return albedo * (albedo / peak * 0.6 + 0.4) * vec3f(1.25, 1.0, 0.6) * min(2.4, 0.9 / peak);
}

fn directBrdf(material: Material, leaf: bool, toEye: vec3f, toLight: vec3f) -> vec3f {
  let cosine = dot(material.normal, toLight);
  // A leaf is curved, so light wraps a little past its edge.
  let front = select(saturate(cosine), saturate(cosine * 0.75 + 0.25), leaf);
  let forwards = pow(saturate(-dot(toEye, toLight)), 4.0);
  let behind = saturate(0.3 - cosine * 0.7) * (1.0 + 1.8 * forwards) * material.translucency;
  let diffuse = material.albedo * front + transmittedColour(material.albedo) * behind;
  // Nor does a curved leaf glint all over at once. A flat one would burn out to white against the sun.
  let glint = specularBrdf(material, toEye, toLight);
  return diffuse * (1.0 - material.metal) + select(glint, glint / (1.0 + 3.0 * glint), leaf);
}

// How much of a surface's sheen comes from a traced reflection. Rough surfaces take it all from the bounce light.
fn mirrorShare(shape: Geometry, material: Material) -> f32 {
  return saturate((ROUGHEST_MIRROR - material.roughness) * 5.0) * f32(has(shape, IS_POLISHED));
}

// The share of its surroundings that a surface mirrors: Fresnel, dulled at the edges by roughness.
fn environmentBrdf(material: Material, toEye: vec3f) -> vec3f {
  let f0 = f0Of(material);
  let polish = square(1.0 - material.roughness);
  return mix(f0 * mix(0.15, 1.0, material.metal), fresnelSchlick(f0, abs(dot(material.normal, toEye))), polish);
}

// The share that a surface shows of the sky and bounce light round it.
fn ambientBrdf(shape: Geometry, material: Material, toEye: vec3f) -> vec3f {
  // The light was gathered for the smoothed surface; bumps that tilt towards the sky get a little more of it.
  let bumped = 1.0 + 0.4 * (material.normal.y - shape.smoothedNormal.y) * f32(!has(shape, IS_LEAF));
  let diffuse = material.albedo + transmittedColour(material.albedo) * material.translucency * 0.5;
  // Plants are waxy. Open tips and the tops of leaves show the sky's own colour, which their green would take out.
  let top = 0.024 * saturate(material.normal.y) * f32(has(shape, IS_LEAF) && !has(shape, IS_ACTOR));
  let wax = select(top, 0.016, has(shape, IS_BLADE)) * material.ambientOcclusion;
  let sheen = environmentBrdf(material, toEye) * (1.0 - mirrorShare(shape, material)) + wax;
  return (diffuse * (1.0 - material.metal) + sheen) * material.ambientOcclusion * bumped;
}
`,
};
