import type { ShaderModule } from "../link.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** How water takes colour out of light. */
export const waterAbsorption: ShaderModule = {
  uses: [volumeSpaces],
  code: /* wgsl */ `
// Water is as dark as its albedo after this many metres.
const WATER_DEPTH_SCALE = 2.5;

fn waterTransmittance(id: u32, metres: f32) -> vec3f {
  return pow(max(voxelTypes[id].albedo, vec3f(1e-3)), vec3f(metres / WATER_DEPTH_SCALE));
}
`,
};
