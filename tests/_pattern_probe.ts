import { PATTERN_NAMES, type PatternName, type Vec3 } from "@coppice/voxel";
import { GpuWatch, requestGpu } from "../render/device.ts";
import { patternShader } from "../shaders/patterns/registry.ts";

/** WGSL's `PatternPoint`. */
export interface ProbePoint {
  readonly position: Vec3;
  readonly footprint: number;
  readonly normal: Vec3;
}

/** WGSL's `PatternSample`. */
export interface ProbeSample {
  readonly colour: Vec3;
  readonly height: number;
  readonly roughness: number;
  readonly coverage: number;
}

/** Both structs take this many floats, padding included. */
const STRIDE = 8;
const GROUP_SIZE = 64;

const entry = /* wgsl */ `
@group(0) @binding(0) var<uniform> chosen: u32;
@group(0) @binding(1) var<storage> points: array<PatternPoint>;
@group(0) @binding(2) var<storage, read_write> samples: array<PatternSample>;

@compute @workgroup_size(${GROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&points) { samples[id.x] = samplePattern(chosen, points[id.x]); }
}`;

/** Evaluates patterns on the GPU at given points. */
export class PatternProbe {
  private constructor(readonly device: GPUDevice, readonly pipeline: GPUComputePipeline) {}

  /** Compiles these patterns, and throws if their WGSL is wrong. */
  static async create(names: Iterable<PatternName>): Promise<PatternProbe> {
    const device = await requestGpu();
    const watch = new GpuWatch(device);
    let pipeline: GPUComputePipeline | undefined;
    await watch.capture(() => {
      const module = device.createShaderModule({ code: patternShader(names) + entry });
      pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
    });
    watch.check();
    return new PatternProbe(device, pipeline!);
  }

  /** One sample of the pattern for each point. */
  async sample(name: PatternName, points: readonly ProbePoint[]): Promise<ProbeSample[]> {
    const { device, pipeline } = this;
    const { COPY_DST, COPY_SRC, MAP_READ, STORAGE, UNIFORM } = GPUBufferUsage;
    const input = new Float32Array(points.flatMap((at) => [...at.position, at.footprint, ...at.normal, 0]));
    const size = input.byteLength;
    const chosen = device.createBuffer({ size: 4, usage: UNIFORM | COPY_DST });
    const source = device.createBuffer({ size, usage: STORAGE | COPY_DST });
    const result = device.createBuffer({ size, usage: STORAGE | COPY_SRC });
    const readable = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
    device.queue.writeBuffer(chosen, 0, Uint32Array.of(PATTERN_NAMES.indexOf(name)));
    device.queue.writeBuffer(source, 0, input);

    const entries = [chosen, source, result].map((buffer, binding) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(Math.ceil(points.length / GROUP_SIZE));
    pass.end();
    encoder.copyBufferToBuffer(result, 0, readable, 0, size);
    device.queue.submit([encoder.finish()]);

    await readable.mapAsync(GPUMapMode.READ);
    const output = new Float32Array(readable.getMappedRange().slice(0));
    for (const buffer of [chosen, source, result, readable]) buffer.destroy();
    return points.map((_, index) => {
      const [red, green, blue, height, roughness, coverage] = output.subarray(index * STRIDE, (index + 1) * STRIDE);
      return { colour: [red!, green!, blue!], height: height!, roughness: roughness!, coverage: coverage! };
    });
  }

  /** Frees the device. */
  destroy(): void {
    this.device.destroy();
  }
}
