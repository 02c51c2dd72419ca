import assert from "node:assert/strict";
import { PATTERN_FAMILIES, PATTERN_NAMES, type PatternName, Random, type Vec3 } from "@coppice/voxel";
import { isLeafPattern } from "../shaders/patterns/leaves.ts";
import { PATTERNS, patternShader } from "../shaders/patterns/registry.ts";
import { PATTERN_PERIOD } from "../shaders/patterns/types.ts";
import { PatternProbe, type ProbePoint, type ProbeSample } from "./_pattern_probe.ts";

const { general, rock, cliff, ground, bark } = PATTERN_FAMILIES;
const NATURAL = [...general, ...rock, ...cliff, ...ground, ...bark].filter((name) =>
  name !== "flat" && !isLeafPattern(name)
);
const NORMALS: readonly Vec3[] = [[1, 0, 0], [0, 1, 0], [0, 0, -1], [0.6, 0.8, 0]];
const CLOSE = 0.0004;

/** Points all over one period, on a grid coarse enough that adding a period loses no bit of an `f32`. */
function scatter(footprint: number): ProbePoint[] {
  const random = new Random(7);
  const coordinate = () => Math.floor(random.next() * PATTERN_PERIOD * 4096) / 4096;
  return Array.from({ length: 2000 }, (_, index) => ({
    position: [coordinate(), coordinate(), coordinate()],
    footprint,
    normal: NORMALS[index % NORMALS.length]!,
  }));
}

function along(points: ProbePoint[], axis: number, to: (value: number) => number): ProbePoint[] {
  return points.map(({ position: [x, y, z], ...rest }) => ({
    ...rest,
    position: [axis === 0 ? to(x) : x, axis === 1 ? to(y) : y, axis === 2 ? to(z) : z],
  }));
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const heights = (samples: ProbeSample[]) => samples.map((sample) => sample.height);
const greens = (samples: ProbeSample[]) => samples.map((sample) => sample.colour[1]);
const gaps = (a: number[], b: number[]) => a.map((value, index) => Math.abs(value - b[index]!));

function covariance(a: number[], b: number[]): number {
  return mean(a.map((value, index) => value * b[index]!)) - mean(a) * mean(b);
}

const spread = (values: number[]) => Math.sqrt(Math.max(covariance(values, values), 0));

Deno.test("every pattern is either solid or a leaf", () => {
  for (const name of PATTERN_NAMES) assert.notEqual(name in PATTERNS, isLeafPattern(name), name);
  for (const name of Object.keys(PATTERNS)) assert.ok(PATTERN_NAMES.includes(name as PatternName), name);
});

Deno.test("a shader holds only the patterns in use, whatever their order", () => {
  const code = patternShader(["moss", "granite", "moss", "leaf_oval"]);
  assert.deepEqual(code.match(/(?<=fn pattern_)\w+/g), ["granite", "moss"]);
  assert.equal(code, patternShader(["granite", "moss"]));
});

Deno.test("natural patterns on the GPU", async (test) => {
  const probe = await PatternProbe.create(NATURAL);
  const close = scatter(CLOSE);
  const closeUps = new Map<PatternName, ProbeSample[]>();
  for (const name of NATURAL) closeUps.set(name, await probe.sample(name, close));

  /** Samples several sets of points in one round trip. */
  async function sampleSets(name: PatternName, sets: ProbePoint[][]): Promise<ProbeSample[][]> {
    const samples = await probe.sample(name, sets.flat());
    return sets.map((set) => samples.splice(0, set.length));
  }

  await test.step("one that is not compiled in is flat", async () => {
    const [sample] = await probe.sample("thatch", close.slice(0, 1));
    assert.deepEqual(sample, { colour: [1, 1, 1], height: 0, roughness: 1, coverage: 1 });
  });

  await test.step("they stay in range, keep their mean colour and lose detail with distance", async () => {
    const sets = [0, 0.02, 0.3, 50].map(scatter);
    for (const name of NATURAL) {
      const levels = await sampleSets(name, sets);
      for (const samples of levels) {
        const sound = ({ colour, height, roughness, coverage }: ProbeSample) =>
          colour.every((value) => value >= 0 && value < 8) && height >= 0 && height <= 1 &&
          roughness > 0 && roughness < 2 && coverage === 1;
        assert.equal(samples.find((sample) => !sound(sample)), undefined, name);
        for (const channel of [0, 1, 2]) {
          const average = mean(samples.map((sample) => sample.colour[channel]!));
          assert.ok(Math.abs(average - 1) < 0.2, `${name} averages ${average} in channel ${channel}`);
        }
      }
      const [near, middle, far, gone] = levels.map((samples) => spread(greens(samples)) + spread(heights(samples)));
      assert.ok(near! > middle! && middle! > far! && far! > 0.01, `${name} varies by ${[near, middle, far]}`);
      assert.ok(gone! < 1e-3, `${name} still varies by ${gone} when a pixel covers it all`);
    }
  });

  await test.step("they repeat on the period, and have no seam where it wraps", async () => {
    const few = close.slice(0, 300);
    const sets = [0, 1, 2].flatMap((axis) => [
      along(few, axis, (value) => value + PATTERN_PERIOD),
      along(few, axis, () => 1e-5),
      along(few, axis, () => PATTERN_PERIOD - 1e-5),
    ]);
    for (const name of NATURAL) {
      const results = await sampleSets(name, sets);
      const home = closeUps.get(name)!;
      for (const axis of [0, 1, 2]) {
        const [moved, start, end] = results.slice(3 * axis);
        for (const read of [greens, heights]) {
          const limit = 0.1 * spread(read(home));
          assert.ok(mean(gaps(read(moved!), read(home))) < limit, `${name} does not repeat on axis ${axis}`);
          assert.ok(mean(gaps(read(start!), read(end!))) < limit, `${name} has a seam on axis ${axis}`);
        }
      }
    }
  });

  await test.step("their heights use the range and have no cliffs", async () => {
    const stepped = [0, 1, 2].map((axis) => along(close, axis, (value) => value + 2e-5));
    for (const name of NATURAL) {
      const home = heights(closeUps.get(name)!);
      assert.ok(Math.max(...home) - Math.min(...home) > 0.3, `${name} is nearly flat`);
      const jump = Math.max(...(await sampleSets(name, stepped)).flatMap((samples) => gaps(heights(samples), home)));
      assert.ok(jump < 0.1, `${name} jumps by ${jump}`);
    }
  });

  await test.step("no two are alike", () => {
    for (const read of [greens, heights]) {
      const fields = NATURAL.map((name) => read(closeUps.get(name)!));
      fields.forEach((a, i) =>
        fields.slice(0, i).forEach((b, j) => {
          const correlation = covariance(a, b) / (spread(a) * spread(b));
          assert.ok(Math.abs(correlation) < 0.4, `${NATURAL[i]} follows ${NATURAL[j]} by ${correlation}`);
        })
      );
    }
  });

  probe.destroy();
});
