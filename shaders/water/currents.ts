import { hits } from "../gbuffer/hits.ts";
import type { ShaderModule, ShaderVariant } from "../link.ts";
import { waterLook } from "./look.ts";
import { streams } from "./streams.ts";
import { surf } from "./surf.ts";

const still: ShaderModule = {
  uses: [hits, waterLook],
  code: /* wgsl */ `
fn waterAt(at: WaterPoint) -> WaterLook { return stillWater(at); }
fn washed(dry: Material, position: vec3f) -> Material { return dry; }
`,
};

const moving: ShaderModule = {
  uses: [surf, streams],
  code: /* wgsl */ `
fn waterAt(at: WaterPoint) -> WaterLook {
  let current = voxelTypes[at.id].current;
  let swollen = withinSwell(at.position, 0.0);
  if (frame.submergedIn == 0u) {
    if (current.y < 0.0) { return fallAt(at); }
    if (any(current.xz != vec2f(0.0)) && !swollen) { return streamAt(at); }
  }
  if (swollen || current.w + voxelTypes[at.id].surf > 0.0) { return seaAt(at); }
  return stillWater(at);
}
`,
};

/** `waterAt`, the look of any water, and `washed`. Foam and swell are compiled in only if some water has a current. */
export function currents(variant: ShaderVariant): ShaderModule {
  return variant.currents ? moving : still;
}
