import type { ShaderModule } from "../link.ts";
import { maths } from "../maths.ts";

/**
 * Plants too far off to be sown. A pattern on the ground would be squashed into streaks there, so they stand in rows across
 * the view, like the flats of a stage. A ray that has reached the ground is followed back through the last few rows, to find
 * the tuft that it met first. A tuft is a fan of strands, each of its own length.
 */
export const tufts: ShaderModule = {
  uses: [maths],
  code: /* wgsl */ `
// The tallest tuft hides this many rows behind it.
const ROWS_HIDDEN = 3u;

// Lengths are metres.
struct Stand {
  // The size of its largest tufts, and the width of a strand.
  width: f32,
  height: f32,
  strand: f32,
  // The share of its tuft's height by which a strand may fall short.
  ragged: f32,
  // How far the top of a tuft leans.
  lean: vec2f,
  // Places wrap at this, a power of two.
  period: f32,
}

struct Tuft {
  // Where its row was crossed.
  place: vec2f,
  // How high it was met, as a share of the stand's height and of its own. Both are 0 where the ground shows.
  level: f32,
  along: f32,
  // From its middle, in its radii.
  outward: vec2f,
  key: u32,
  strandKey: u32,
}

// The tuft that hides a place on the ground. "toEye" is for ground that is level. The rows follow an axis, and their spacing
// is a power of two, so that they stay put as the eye moves. "dither", from -1 to 1, blurs the lines where either changes.
fn tuftBefore(place: vec2f, toEye: vec3f, stand: Stand, dither: f32) -> Tuft {
  let alongX = abs(toEye.x) > abs(toEye.z) * (1.0 + 0.12 * dither);
  let p = select(place.yx, place, alongX);
  let back = select(toEye.zx, toEye.xz, alongX) + 1e-6;
  let lean = select(stand.lean.x, stand.lean.y, alongX);
  let apart = exp2(round(log2(stand.height * max(abs(back.x), 0.5) / (toEye.y * f32(ROWS_HIDDEN))) + 0.15 * dither));
  let stride = back / abs(back.x) * apart;
  let past = fract(p.x / stride.x);
  var tuft: Tuft;
  tuft.place = place;
  for (var i = 0u; i <= ROWS_HIDDEN; i++) {
    let rows = f32(i + 1u) - past;
    let crossing = p + stride * rows;
    let row = hash(bitcast<u32>(fract(round(crossing.x / apart) * apart / stand.period)));
    let across = (crossing.y - lean * square(rows / f32(ROWS_HIDDEN))) / stand.width + f32(row & 255u) / 256.0;
    let key = hash(row + u32(i32(floor(across))));
    let random = unpack4x8unorm(key);
    // Each stands a little out of its row.
    let level = (rows - random.x) / f32(ROWS_HIDDEN);
    let aside = 2.0 * fract(across) - 1.0;
    let fanned = (aside + 0.8 * (random.y - 0.5) * level) / (0.75 + 0.6 * level);
    let strandKey = hash(key + u32(i32(floor(fanned * 0.6 * stand.width / stand.strand + random.w))));
    let tall = mix(0.35, 1.0, random.z) * (1.0 - 0.45 * aside * aside);
    if (level > 0.0 && level < tall * (1.0 - stand.ragged * unpack4x8unorm(strandKey).x)) {
      tuft = Tuft(select(crossing.yx, crossing, alongX), level, level / tall, select(vec2f(aside, 0.0), vec2f(0.0, aside), alongX), key, strandKey);
    }
  }
  return tuft;
}
`,
};
