import { screenPass } from "../frame.ts";
import { pairInput, pairOutput } from "../gbuffer/formats.ts";
import { bounceTexel } from "../light/bounce_texel.ts";
import { roomInput } from "../light/room.ts";
import type { ShaderModule } from "../link.ts";

/**
 * One level of an edge-stopping à-trous blur of the bounce light (Dammertz et al., 2010), from the texture named
 * `input` to the one named `output`, with taps `stride` texels apart.
 */
export function denoiseShader(input: string, output: string, stride: number): ShaderModule {
  return {
    uses: [screenPass, bounceTexel, roomInput],
    bindings: { [input]: pairInput, [output]: pairOutput },
    code: /* wgsl */ `
fn run(thread: vec2u) {
  if (any(thread >= bounceSize())) { return; }
  var here = unpackBounce(textureLoad(${input}, thread, 0));
  if (here.distance < FAR) {
    let toEye = -pixelDirection(bouncePixel(thread));
    // Light that is already an average of many frames needs less of the wide blur, and keeps its contact shadows.
    // Indoors, few rays find much light, so it takes many more.
    let need = saturate(mix(24.0, 180.0, room.enclosed) / (here.frames * frame.samples * ${stride * stride}.0));
    var sum = vec4f(here.light, 1.0);
    for (var tap = 0; tap < 9; tap++) {
      let offset = vec2i(tap % 3 - 1, tap / 3 - 1) * ${stride};
      let texel = vec2i(thread) + offset;
      if (tap == 4 || any(vec2u(texel) >= bounceSize())) { continue; }
      let other = unpackBounce(textureLoad(${input}, texel, 0));
      let pixels = length(vec2f(offset)) * f32(frame.bounceStride);
      let weight = need * select(0.6, 0.8, tap % 2 == 1);
      sum += vec4f(other.light, 1.0) * weight * bounceLikeness(here, other, toEye, pixels);
    }
    here.light = sum.rgb / sum.a;
  }
  textureStore(${output}, thread, packBounce(here));
}
`,
  };
}
