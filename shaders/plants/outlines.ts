import type { ShaderModule } from "../link.ts";
import { blade } from "./blade.ts";

/** The outlines that blades are cut to. */
export const outlines: ShaderModule = {
  uses: [blade],
  code: /* wgsl */ `
// From 0 to 1 and back, in each unit.
fn zigzag(x: f32) -> f32 { return abs(2.0 * fract(x) - 1.0); }

// "along" runs from 0 at the root to 1 at the tip, and "aside" from -1 to 1.
fn withinOutline(look: u32, along: f32, aside: f32) -> bool {
  let shape = look & SHAPE_MASK;
  let random = unpack4x8unorm(look).yz;
  let out = abs(aside);
  if (shape == SHAPE_SPRIG) {
    let teeth = zigzag(along * 7.0 - out * 0.9 + random.x + select(0.0, 0.45, aside > 0.0));
    return out < (0.3 + 0.7 * teeth) * min(0.25 + 3.0 * along, min(1.0, 2.4 - 2.2 * along));
  }
  if (shape <= SHAPE_FROND) {
    // Teeth finer than the pixels would only make it look clear, so what is seen from further off has fewer.
    let teeth = zigzag(along * select(5.0, 11.0, shape == SHAPE_PINNA) - out * 0.7 + select(0.0, 0.35, aside > 0.0));
    return out < (1.02 - along * (0.55 + 0.45 * along)) * min(0.16 + 1.25 * teeth, 1.0);
  }
  if (shape == SHAPE_TUFT) { return out < 2.5 * sqrt(along) * (1.0 - along * (0.9 + 0.4 * zigzag(aside * 2.5 + random.x))); }
  if (shape == SHAPE_LEAF) { return out < 4.0 * along * (1.0 - along) * (0.75 + 0.25 * zigzag(along * 4.0 + random.x)); }
  // Round shapes, whose radius rises and falls so many times in a turn.
  let fromMiddle = vec2f(aside, 2.0 * along - 1.0);
  let turn = atan2(fromMiddle.y, fromMiddle.x + 1e-9) / (2.0 * PI);
  var dent = 0.45 * square(zigzag(turn * 6.0));
  if (shape == SHAPE_STONE) { dent = 0.16 * zigzag(turn * 3.0 + random.x) + 0.09 * zigzag(turn * 5.0 + random.y); }
  return length(fromMiddle) < 1.0 - dent;
}
`,
};
