import assert from "node:assert/strict";
import { PATTERN_FAMILIES, PATTERN_NAMES, type PatternName } from "@coppice/voxel";
import { GpuWatch, requestGpu } from "../render/device.ts";
import { patternShader } from "../shaders/patterns/registry.ts";
import { PATTERN_PERIOD } from "../shaders/patterns/types.ts";

const ROOFS = ["roof_tiles", "roof_slates", "roof_shingles", "thatch"] as const;
const GLAZINGS = ["glass_quarries", "glass_leadwork", "glass_roundels", "glass_mosaic"] as const;
const ALL = [...PATTERN_FAMILIES.built, ...PATTERN_FAMILIES.laid, ...PATTERN_FAMILIES.weather];
const ROWS = 256;
const COLUMNS = 64;
const PATCH_METRES = 3.1;
const CHANNELS = { red: 0, green: 1, blue: 2, height: 3, coverage: 4 } as const;
const STRIDE = 5;

/** A square of plane. Pitch and heading are degrees, and `waver` is the noise in each sample's normal, in radians. */
interface Patch {
  pitch: number;
  heading: number;
  origin?: readonly [number, number, number];
  footprint?: number;
  waver?: number;
  fromBehind?: boolean;
}

const codeOf = (name: PatternName) =>
  /* wgsl */ `${patternShader([name])}
struct Plane { origin: vec3f, footprint: f32, pitch: f32, heading: f32, waver: f32, side: f32, pattern: f32 }
@group(0) @binding(0) var<uniform> plane: Plane;
@group(0) @binding(1) var<storage, read_write> samples: array<array<f32, ${STRIDE}>>;

@compute @workgroup_size(${COLUMNS})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x + ${COLUMNS} * id.y;
  let normal = vec3f(sin(plane.pitch) * sin(plane.heading), cos(plane.pitch), sin(plane.pitch) * cos(plane.heading));
  let eave = vec3f(cos(plane.heading), 0.0, -sin(plane.heading));
  let place = ${PATCH_METRES} * vec2f(id.xy) / vec2f(${COLUMNS}, ${ROWS});
  let position = plane.origin + place.x * eave + place.y * cross(normal, eave);
  let wavering = normalize(normal + plane.waver * (2.0 * noiseRandom(index).xyz - 1.0));
  let sample = samplePattern(u32(plane.pattern), PatternPoint(position, plane.footprint, plane.side * wavering));
  samples[index] = array(sample.colour.r, sample.colour.g, sample.colour.b, sample.height, sample.coverage);
}`;

async function createSampler(device: GPUDevice) {
  const watch = new GpuWatch(device);
  // One for each pattern, because a software driver runs every case of a switch.
  const pipelines = new Map(ALL.map((name) => {
    let pipeline!: GPUComputePipeline;
    watch.capture(() => {
      const module = device.createShaderModule({ code: codeOf(name) });
      pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
    });
    return [name as PatternName, pipeline];
  }));
  await watch.settle(() => Promise.resolve());
  const size = 4 * STRIDE * ROWS * COLUMNS;
  const plane = device.createBuffer({ size: 48, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const samples = device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
  const readback = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const entries = [plane, samples].map((buffer, binding) => ({ binding, resource: { buffer } }));

  return async (name: PatternName, patch: Patch): Promise<Float32Array> => {
    const { pitch, heading, origin = [41.3, 52.7, 58.1], footprint = 0.003, waver = 0, fromBehind } = patch;
    const angles = [pitch, heading].map((degrees) => degrees * Math.PI / 180);
    const values = [...origin, footprint, ...angles, waver, fromBehind ? -1 : 1, PATTERN_NAMES.indexOf(name)];
    device.queue.writeBuffer(plane, 0, new Float32Array(values));
    const pipeline = pipelines.get(name)!;
    const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(1, ROWS);
    pass.end();
    encoder.copyBufferToBuffer(samples, 0, readback, 0, size);
    device.queue.submit([encoder.finish()]);
    await readback.mapAsync(GPUMapMode.READ);
    const result = new Float32Array(readback.getMappedRange().slice(0));
    readback.unmap();
    return result;
  };
}

function channel(samples: Float32Array, name: keyof typeof CHANNELS): Float32Array {
  return samples.filter((_, index) => index % STRIDE === CHANNELS[name]);
}

function mean(values: Float32Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function spread(values: Float32Array): number {
  const middle = mean(values);
  return mean(values.map((value) => Math.abs(value - middle)));
}

function difference(a: Float32Array, b: Float32Array): number {
  return mean(a.map((value, index) => Math.abs(value - b[index]!)));
}

/** The strongest rhythm of height up the slope. Rows are averaged along the eave first, so only level courses count. */
function coursesPerMetre(samples: Float32Array, faintest = 0.02): number {
  const heights = channel(samples, "height");
  const middle = mean(heights);
  const rows = Array.from({ length: ROWS }, (_, y) => mean(heights.subarray(y * COLUMNS, (y + 1) * COLUMNS)) - middle);
  let best = { frequency: 0, strength: faintest };
  for (let frequency = 3; frequency < 20; frequency += 0.05) {
    const step = 2 * Math.PI * frequency * PATCH_METRES / ROWS;
    const part = (wave: (angle: number) => number) => rows.reduce((sum, row, y) => sum + row * wave(step * y), 0);
    const strength = Math.hypot(part(Math.cos), part(Math.sin)) / ROWS;
    if (strength > best.strength) best = { frequency, strength };
  }
  return best.frequency;
}

Deno.test("built finishes", async (t) => {
  const device = await requestGpu();
  const sample = await createSampler(device);
  const wall = { pitch: 90, heading: 0 };

  await t.step("roofs lay eight level courses a metre down the slope", async () => {
    const cases = [
      ...[0, 30, 45, 90].map((pitch) => ({ pitch, heading: pitch * 6, tolerance: 0.02 })),
      ...[15, 60].map((pitch) => ({ pitch, heading: pitch * 6, tolerance: 0.1 })),
      ...[20, 45, 130, 250].map((heading) => ({ pitch: 90, heading, tolerance: 0.01 })),
      ...[27, 35, 45, 55].map((pitch) => ({ pitch, heading: pitch * 4 + 17, tolerance: 0.16 })),
    ];
    for (const name of ROOFS) {
      for (const patch of cases) {
        const courses = coursesPerMetre(await sample(name, patch));
        assert.ok(Math.abs(courses / 8 - 1) <= patch.tolerance, `${name} ${JSON.stringify(patch)}: ${courses}`);
      }
    }
  });

  await t.step("bricks, blocks and boards lie in level courses on a wall of any heading", async () => {
    for (const [name, perMetre] of [["brick", 13], ["ashlar", 3.5], ["planks", 6]] as const) {
      for (const heading of [0, 20, 45, 130, 250]) {
        const courses = coursesPerMetre(await sample(name, { pitch: 90, heading, footprint: 0.012 }), 0.008);
        assert.ok(Math.abs(courses / perMetre - 1) < 0.05, `${name} at ${heading}°: ${courses}`);
      }
    }
  });

  await t.step("stones keep their places where a wall passes from one heading to the next", async () => {
    const patch = { pitch: 90, heading: 26.5 };
    for (const name of ["ashlar", "rubble"]) {
      const moved = difference(await sample(name, patch), await sample(name, { ...patch, waver: 0.08 }));
      assert.ok(moved < 0.012, `${name}: ${moved}`);
    }
  });

  await t.step("a wavering normal does not move the courses", async () => {
    for (const [pitch, heading] of [[0, 0], [18, 90], [27, 180], [45, 0], [45, 45], [30, 200], [60, 270], [90, 90]]) {
      const patch = { pitch: pitch!, heading: heading! };
      const steady = await sample("roof_slates", patch);
      assert.ok(difference(steady, await sample("roof_slates", { ...patch, waver: 0.03 })) < 0.02, `${pitch}°`);
    }
  });

  await t.step("all repeat on the period", async () => {
    for (const name of ALL) {
      for (const patch of [wall, { pitch: 45, heading: 90 }, { pitch: 30, heading: 200 }]) {
        const here = await sample(name, { ...patch, origin: [62.3, 62.7, 1.1] });
        const there = await sample(name, { ...patch, origin: [62.3 - PATTERN_PERIOD, 62.7 - PATTERN_PERIOD, 65.1] });
        assert.ok(difference(here, there) < 0.002, name);
      }
    }
  });

  await t.step("all differ, average one, and fade to their mean with distance", async () => {
    const seen: Float32Array[] = [];
    for (const name of ALL) {
      const near = await sample(name, wall);
      const far = await sample(name, { ...wall, footprint: 2 });
      for (const key of ["red", "green", "blue", "height", "coverage"] as const) {
        const drift = Math.abs(mean(channel(near, key)) - mean(channel(far, key)));
        assert.ok(drift < (key === "coverage" ? 0.015 : 0.09), `${name}'s ${key} drifts by ${drift}`);
        assert.ok(spread(channel(far, key)) < 0.005, `${name}'s ${key} from afar`);
      }
      assert.ok(Math.abs(mean(channel(far, "green")) - 1) < 0.05, name);
      assert.ok(spread(channel(near, name === "snow" ? "height" : "green")) > 0.02, name);
      assert.ok(seen.every((other) => difference(near, other) > 0.03), name);
      seen.push(near);
    }
  });

  await t.step("a glazing holds its place where the normal leans towards a window's surround", async () => {
    const leaning = await sample("glass_mosaic", { ...wall, waver: 0.35 });
    assert.equal(difference(await sample("glass_mosaic", wall), leaning), 0);
  });

  await t.step("glazings have opaque lead, and are the same window from both sides", async () => {
    for (const name of GLAZINGS) {
      for (const patch of [wall, { pitch: 90, heading: 90 }, { pitch: 90, heading: 135 }, { pitch: 45, heading: 0 }]) {
        const front = await sample(name, patch);
        const lead = mean(channel(front, "coverage").map((coverage) => Number(coverage < 0.01)));
        assert.ok(lead > 0.04 && lead < 0.2, `${name}: ${lead}`);
        assert.equal(difference(front, await sample(name, { ...patch, fromBehind: true })), 0, name);
      }
    }
  });

  device.destroy();
});
