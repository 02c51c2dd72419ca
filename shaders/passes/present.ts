import { floatInput } from "../gbuffer/formats.ts";
import type { ShaderModule } from "../link.ts";

/** One triangle over the whole viewport, at a depth of 0. */
export const wholeViewport: ShaderModule = {
  code: /* wgsl */ `
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
`,
};

/** Clears the depth of a viewport, and nothing else. */
export const wipeShader: ShaderModule = { uses: [wholeViewport], code: "@fragment fn fragment() {}" };

/** Copies the finished picture to a target of its size. With `linear`, it is decoded from sRGB first. */
export function presentShader(linear: boolean): ShaderModule {
  return {
    uses: [wholeViewport],
    bindings: { display: floatInput },
    code: /* wgsl */ `
@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let encoded = textureLoad(display, vec2u(pixel.xy), 0).rgb;
  let decoded = select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded < vec3f(0.04045));
  return vec4f(${linear ? "decoded" : "encoded"}, 1.0);
}
`,
  };
}

/** Fills a target from the texture `picture`, of any size, with a bilinear filter. */
export const stretchShader: ShaderModule = {
  bindings: { picture: { kind: "texture", sample: "float" }, clampSampler: { kind: "sampler" } },
  code: /* wgsl */ `
struct Corner { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Corner(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn fragment(it: Corner) -> @location(0) vec4f { return textureSampleLevel(picture, clampSampler, it.uv, 0.0); }
`,
};
