import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";

/**
 * Shadows and reflections of a live frame may be traced for only the dark squares of a chessboard, which swaps its
 * colours each frame. A texel holds the result as four halves, and then the distance of the surface it was traced from.
 */
export const checkerboard: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
fn tracedPixel(texel: vec2u) -> vec2u {
  return vec2u((texel.x << frame.checkered) | ((texel.y + frame.index) & frame.checkered), texel.y);
}

fn packTraced(value: vec4f, distance: f32) -> vec4u { return vec4u(packHalves(value), bitcast<u32>(distance), 0u); }

// A pixel's own result, or else those of its four neighbours, weighted towards the ones on the same surface.
fn tracedAt(results: texture_2d<u32>, pixel: vec2u, distance: f32) -> vec4f {
  let texel = vec2u(pixel.x >> frame.checkered, pixel.y);
  if (tracedPixel(texel).x == pixel.x) { return unpackHalves(textureLoad(results, texel, 0).xy); }
  var sum = vec4f(0.0);
  var total = 1e-30;
  for (var side = 0; side < 4; side++) {
    let other = vec2u(vec2i(pixel) + select(vec2i(0, side * 2 - 5), vec2i(side * 2 - 1, 0), side < 2));
    if (any(other >= frame.size)) { continue; }
    let bits = textureLoad(results, vec2u(other.x >> 1u, other.y), 0);
    let weight = 1.0 / square(frame.pixelAngle * 2.0 + abs(bitcast<f32>(bits.z) / max(distance, 1e-6) - 1.0));
    sum += unpackHalves(bits.xy) * weight;
    total += weight;
  }
  return sum / total;
}
`,
};
