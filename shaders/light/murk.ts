import type { ShaderModule } from "../link.ts";
import { skyLight } from "./sky.ts";
import { waterAbsorption } from "./water.ts";

/** The light that water itself sends to an eye that is in it. */
export const murk: ShaderModule = {
  uses: [skyLight, waterAbsorption],
  code: /* wgsl */ `
// Dark water is shown this share of the stops nearer to white, as an eye in it would open. It keeps its hue.
const MURK_OPENING = 0.5;

// Its colour where nothing is seen through it. It is brightest overhead, and towards the sun, which lights a share of it.
fn murkTowards(direction: vec3f, sunlit: f32) -> vec3f {
  let air = frame.atmosphere;
  let id = frame.submergedIn;
  let albedo = max(voxelTypes[id].albedo, vec3f(1e-3));
  let sunlight = air.lightColour * saturate(air.lightDirection.y) * 0.4 + scatteredSun(direction);
  let daylight = (0.7 * skyAmbient() + sunlit * sunlight) * waterTransmittance(id, 0.7 * frame.submergedBy);
  return 0.33 * albedo * pow(max3(albedo), -MURK_OPENING) * daylight * exp2(1.7 * direction.y) + voxelTypes[id].emission;
}
`,
};
