import type { ShaderModule } from "../link.ts";

/** Stretches the finished picture over a target. With `linear`, it is decoded from sRGB first. */
export function presentShader(linear: boolean): ShaderModule {
  return {
    bindings: { display: { kind: "texture", sample: "float" }, clampSampler: { kind: "sampler" } },
    code: /* wgsl */ `
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
  let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
  return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
  let encoded = textureSampleLevel(display, clampSampler, corner.uv, 0.0).rgb;
  let decoded = select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded < vec3f(0.04045));
  return vec4f(${linear ? "decoded" : "encoded"}, 1.0);
}
`,
  };
}
