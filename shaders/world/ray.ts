import { frame } from "../frame.ts";
import type { ShaderModule } from "../link.ts";

/**
 * A ray, and its constructors. Rays are cones, which choose the leaves' mip level (Akenine-Möller et al., "Texture Level
 * of Detail Strategies for Real-Time Ray Tracing", 2019).
 */
export const ray: ShaderModule = {
  uses: [frame],
  code: /* wgsl */ `
// Enough steps for any ray but one through kilometres of fine clutter.
const ANY_STEPS = 4096u;

// What a ray is for: to see from the camera, to gather the light that comes from a direction, or to find whether anything
// stands in the way of the sun or of a lamp.
const TO_SEE = 0u;
const TO_GATHER = 1u;
const TO_SUN = 2u;
const TO_LAMP = 3u;

struct Ray {
  origin: vec3f,
  direction: vec3f,
  far: f32,
  // The ray is a cone: this wide at its origin, and wider by "coneAngle" each metre.
  width: f32,
  coneAngle: f32,
  // A pass takes as long as its longest ray, so rays that matter less are given fewer. One that runs out is dark.
  steps: u32,
  purpose: u32,
  // If it leaves a prop or an actor, the way off its surface; or else 0.
  offActor: vec3f,
  // How far the wind has moved the leaves where a shadow ray starts, which stands for all that it meets.
  blown: vec3f,
}

fn viewRay(direction: vec3f, far: f32) -> Ray {
  return Ray(vec3f(0.0), direction, far, 0.0, frame.outputPixelAngle, ANY_STEPS, TO_SEE, vec3f(0.0), vec3f(0.0));
}

// A ray that looks for light, from a point that is seen so many metres wide. It keeps that width, and has no end.
fn lightRay(purpose: u32, origin: vec3f, direction: vec3f, width: f32) -> Ray {
  return Ray(origin, direction, FAR, width, 0.0, ANY_STEPS, purpose, vec3f(0.0), vec3f(0.0));
}
`,
};
