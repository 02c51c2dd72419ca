import assert from "node:assert/strict";
import { Random } from "@coppice/voxel/random";
import type { Habitat } from "../landscape.ts";
import { bestFit, habitatFit } from "./habitat.ts";
import { newSite } from "./site.ts";

Deno.test("no place in a region suits a habitat better than its best fit, which rules out many regions", () => {
  const random = new Random(1),
    span = (most: number) =>
      [random.between(0, most), random.between(0, most)].sort((a, b) => a - b) as [number, number];
  const maybe = <T>(value: T) => random.next() < 0.5 ? value : undefined;
  let ruledOut = 0;
  for (let own = 0; own < 400; own++) {
    const within = { at: span(40), radius: span(30), yaw: random.between(0, 360), wobble: random.between(0, 0.9) };
    const keys = {
      slope: maybe(span(90)),
      altitude: maybe(span(50)),
      aboveWater: maybe(span(5)),
      within: maybe(within),
    };
    const habitat = { ...keys, clearings: [] } as Habitat, fit = habitatFit(habitat, { scene: 1, own });
    const region = { middle: span(80), radius: 10, altitude: span(50), gradient: span(2), aboveWater: span(5) };
    const best = bestFit(habitat)(region), inside = (range: number[]) => random.between(range[0]!, range[1]!);
    if (best < 0) ruledOut++;
    for (let i = 0; i < 30; i++) {
      const [x, z] = region.middle.map((at) => at + random.between(-7, 7)) as [number, number];
      const [altitude, gradient, aboveWater] = [region.altitude, region.gradient, region.aboveWater].map(inside) as [
        number,
        number,
        number,
      ];
      assert.ok(fit(x, z, { ...newSite(), altitude, gradient, aboveWater, aboveRiver: 99 }) <= Math.max(best, -1000));
    }
  }
  assert.ok(ruledOut > 100);
});
