import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";
import { volumeSpaces } from "../world/volumes.ts";

/** How water takes colour out of light. */
export const waterAbsorption: ShaderModule = {
  uses: [frame, volumeSpaces],
  code: /* wgsl */ `
// Water is as dark as its albedo after this many metres.
const WATER_DEPTH_SCALE = 2.5;
// An eye in water sees this many times further than one above it, as it has no glare to look past.
const DIVING_CLARITY = 4.0;

fn waterTransmittance(id: u32, metres: f32) -> vec3f {
  let scale = WATER_DEPTH_SCALE * select(1.0, DIVING_CLARITY, frame.submergedIn != 0u);
  return pow(max(voxelTypes[id].albedo, vec3f(1e-3)), vec3f(metres / scale));
}

// Surf is drawn as a solid where less light than this gets through it, and nothing behind it need be worked out.
const HIDDEN_BED = 0.3;

fn hidesBed(id: u32, metres: f32) -> bool {
  if (voxelTypes[id].surf == 0.0 || any(voxelTypes[id].current.xyz != vec3f(0.0)) || frame.submergedIn != 0u) { return false; }
  return max3(waterTransmittance(id, clamp(metres, 0.0, 100.0))) < 0.99 * HIDDEN_BED;
}
`,
};

/** How the surface of water bends light. */
export const waterSurface: ShaderModule = {
  code: /* wgsl */ `
const WATER_INDEX = 1.33;

// The share of the light from above that reaches an eye below, which sees the surface at this cosine. At a slant, none does.
fn throughSurface(cosine: f32) -> f32 {
  let above = sqrt(saturate(1.0 - WATER_INDEX * WATER_INDEX * (1.0 - cosine * cosine)));
  return 0.98 * (1.0 - pow(1.0 - above, 5.0));
}
`,
};
