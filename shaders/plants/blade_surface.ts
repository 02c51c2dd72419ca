import { surfaces } from "../gbuffer/surfaces.ts";
import type { ShaderModule } from "../link.ts";
import { blade } from "./blade.ts";

/** Reads which blade was drawn at a pixel. */
export const bladeInput: ShaderModule = {
  uses: [blade],
  bindings: { bladeHits: { kind: "storage", type: "array<u32>" } },
  code: /* wgsl */ `
fn bladeHitAt(pixel: vec2u) -> u32 {
  if (frame.grassy == 0u) { return 0u; }
  return bladeHits[pixel.y * frame.size.x + pixel.x];
}
`,
};

/** What the drawn blades look like. */
export const bladeSurface: ShaderModule = {
  uses: [bladeInput, surfaces],
  bindings: { blades: { kind: "storage", type: "array<Blade>" } },
  code: /* wgsl */ `
// "sway" is how far the point has moved since the frame before.
struct BladePoint { material: Material, sway: vec3f }

fn bladePoint(hit: u32, position: vec3f) -> BladePoint {
  let blade = blades[hit & ((1u << BLADE_INDEX_BITS) - 1u)];
  let shape = shapeOf(blade);
  let random = unpack4x8unorm(blade.look);
  let blended = random.w;
  let reach = unpackHalves(blade.reach);
  let across = unpackNormal(blade.across);
  let offset = position - blade.root;
  let lengthwise = reach.xyz - across * dot(reach.xyz, across);
  var along = saturate(dot(offset, lengthwise) / max(dot(lengthwise, lengthwise), 1e-12));
  let aside = clamp(dot(offset - reach.xyz * along, across) / reach.w, -1.0, 1.0);
  var tangent = reach.xyz;
  if (shape == SHAPE_BLADE) {
    along = saturate(length(offset) / max(length(reach.xyz), 1e-6));
    tangent = bladeCurve(blade, along + 0.1) - bladeCurve(blade, along - 0.1);
  }
  var normal = normalize(cross(across, tangent) + UP * 1e-9);
  normal = faceForward(normal, blade.root, normal);

  // Rays do not meet blades, so the sky that they hide from each other is painted on, deepest at the root.
  var colour = mix(unpackAlbedo(blade.base), unpackAlbedo(blade.tip), along);
  // The share of its normal that is the whole plant's.
  var whole = 0.35;
  var roughness = 0.78;
  var translucency = 0.35;
  let fromMiddle = vec2f(aside, 2.0 * along - 1.0);
  if (shape == SHAPE_STONE || shape == SHAPE_TWIG) {
    // Rounded, with a few flat faces on a stone.
    let turned = mat2x2f(0.8, 0.6, -0.6, 0.8) * fromMiddle * 1.3 + random.yz * 9.0;
    let facet = unpack4x8snorm(hashPoint(vec3i(vec2i(turned), 0)));
    let slope = select(vec2f(aside, 0.0), fromMiddle * 0.8 + facet.xy * 0.3, shape == SHAPE_STONE);
    normal = normal * sqrt(max(1.0 - dot(slope, slope), 0.1)) + across * slope.x + normalize(lengthwise) * slope.y;
    whole = 0.15;
    roughness = 0.85;
    translucency = 0.0;
  } else if (shape == SHAPE_SPRIG || shape == SHAPE_TUFT) {
    let bead = unpack4x8snorm(hashPoint(vec3i(i32(along * 14.0 + aside), i32(aside * 1.6 + 2.0), i32(blade.look))));
    normal += bead.xyz * 0.8;
    colour *= vec4f(vec3f(1.0 + select(0.1, 0.45, shape == SHAPE_SPRIG) * bead.w), 1.0);
    whole = 0.6;
    roughness = 1.0;
    translucency = 0.2;
  } else if (shape == SHAPE_PETALS) {
    colour = select(colour, vec4f(0.6, 0.38, 0.02, 1.0), dot(fromMiddle, fromMiddle) < 0.09);
    roughness = 1.0;
  } else if (shape == SHAPE_BLADE) {
    // Little light comes through the foot of a sward.
    translucency *= 1.15 * colour.a * colour.a;
  } else {
    // Folded along a darker midrib.
    normal += across * sign(aside) * 0.25;
    colour *= vec4f(vec3f(0.7 + 0.45 * sqrt(abs(aside))), 1.0);
    roughness = 0.93;
  }
  let material = Material(
    colour.rgb, normalize(mix(normal, unpackNormal(blade.normal), mix(whole, 1.0, blended))),
    mix(colour.a, 1.0, 0.7 * blended * blended),
    mix(roughness, 1.0, saturate(2.0 * blended)), 0.0, translucency * (1.0 - blended),
  );
  let sway = unpackHalves(blade.sway);
  return BladePoint(material, sway.xyz * mix(select(along, along * along, shape == SHAPE_BLADE), 1.0, sway.w));
}
`,
};
