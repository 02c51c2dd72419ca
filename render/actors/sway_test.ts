import { wind, windGustAt } from "../../shaders/world/wind.ts";
import { Random, type Vec3 } from "@coppice/voxel";
import assert from "node:assert/strict";
import { PATTERN_PERIOD } from "../../shaders/patterns/types.ts";
import { requestGpu } from "../device.ts";
import { readBack } from "../gpu/readback.ts";

Deno.test("fine plants feel the gusts that the GPU gives the grass at their feet", async () => {
  const device = await requestGpu(), random = new Random(4), some = (most: number) => random.between(-most, most);
  const cases = Array.from({ length: 64 }, () => {
    return { place: [some(300), 0, some(300)] as Vec3, velocity: [some(9), 0, some(9)] as Vec3, time: some(50) };
  });
  const wrapped = (metres: number) => (metres % PATTERN_PERIOD + PATTERN_PERIOD) % PATTERN_PERIOD;
  const calls = cases.map(({ place: [x, , z], velocity, time }, i) =>
    `frame.wind = vec3f(${velocity}); gusts[${i}] = windGust(vec2f(${wrapped(x)}, ${wrapped(z)}), ${time});`
  );
  const code = `const PI = ${Math.PI}; struct Frame { wind: vec3f } var<private> frame: Frame; ${wind.code}
    @group(0) @binding(0) var<storage, read_write> gusts: array<f32>;
    @compute @workgroup_size(1) fn main() { ${calls.join("\n")} }`;
  const pipeline = device.createComputePipeline({
    layout: "auto",
    compute: { module: device.createShaderModule({ code }) },
  });
  const buffer = device.createBuffer({
    size: 4 * cases.length,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
  });
  const bytes = await readBack(device, buffer.size, (encoder, readable) => {
    const pass = encoder.beginComputePass(), entries = [{ binding: 0, resource: { buffer } }];
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(1);
    pass.end();
    encoder.copyBufferToBuffer(buffer, 0, readable, 0, buffer.size);
  });
  device.destroy();
  new Float32Array(bytes.buffer).forEach((gust, i) => {
    const { place, velocity, time } = cases[i]!;
    assert.ok(Math.abs(gust - windGustAt(place, velocity, time)) < 0.01, `case ${i}`);
  });
});
