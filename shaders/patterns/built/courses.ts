/**
 * WGSL for `courseFrame`, which lays rows across a surface.
 *
 * The smoothed normal of a stepped roof wavers by a few degrees, and a row's number is a distance from an origin
 * that may be 64 m away. So rows are counted along one of a few fixed axes, chosen by the normal, with the borders
 * between choices kept away from the pitches and headings that people build. Each axis is in whole numbers, so that the
 * count repeats on `PATTERN_PERIOD`.
 *
 * | Pitch          | Facing along x or z | Facing any other way                             |
 * |----------------|---------------------|--------------------------------------------------|
 * | flat           | along z             | along z                                          |
 * | up to 22.5°    | up a slope of 40°   | along the ground                                 |
 * | 22.5° to 67.5° | up a slope of 40°   | by height, which keeps rows level on any heading |
 * | steeper        | by height           | by height                                        |
 *
 * One slope serves so many pitches because the error is only the cosine of the difference.
 */
export const courseFrame: string = /* wgsl */ `
// In a metre of pattern space, along the slope.
const COURSES = 8.0;

// Limits on the sine of the pitch.
const COURSE_FLAT = 0.12;
const COURSE_LOW = 0.383;
const COURSE_MIDDLE = 0.609;
const COURSE_WALL = 0.924;

struct CourseFrame {
  // Pieces across the slope, and courses up it.
  at: vec2f,
  // The even numbers of pieces and courses after which the pattern must repeat.
  period: vec2f,
}

// The horizontal direction that a surface faces, snapped to one of 16 in whole numbers.
fn courseFacing(lean: vec2f) -> vec2f {
  let major = max(abs(lean.x), abs(lean.y));
  let minor = min(abs(lean.x), abs(lean.y));
  let skew = select(vec2f(3.0, 1.0), vec2f(1.0), minor > 0.69 * major);
  let steps = select(skew, vec2f(1.0, 0.0), minor < 0.07);
  let facing = select(steps.yx, steps, abs(lean.x) > abs(lean.y)) * sign(lean);
  return select(facing, vec2f(0.0, 1.0), major < COURSE_FLAT);
}

// Both sides of a roof or a window get the same frame.
fn courseFrame(at: PatternPoint, piecesPerMetre: f32) -> CourseFrame {
  let normal = at.normal * select(1.0, -1.0, at.normal.y < 0.0);
  let pitch = length(normal.xz);
  let facing = courseFacing(normal.xz);
  let eave = vec2f(facing.y, -facing.x) * select(1.0, -1.0, facing.y < 0.5 * sign(facing.x));

  let square = facing.x * facing.y == 0.0;
  let byHeight = pitch > select(COURSE_LOW, COURSE_WALL, square);
  let pitched = square && max(abs(normal.x), abs(normal.z)) >= COURSE_FLAT;
  let slope = vec3f(-facing.x, 1.0, -facing.y) * select(vec3f(1.0, 0.0, 1.0), vec3f(6.0, 5.0, 6.0), pitched);
  let uphill = select(slope, vec3f(0.0, 1.0, 0.0), byHeight);
  let rise = select(select(0.5, 0.74, pitch > COURSE_MIDDLE), 1.0, pitch > COURSE_WALL);
  let perMetre = vec2f(piecesPerMetre / length(eave), COURSES / select(length(uphill), rise, byHeight));
  let period = 2.0 * round(0.5 * PATTERN_PERIOD * perMetre);
  var point = fract(vec2f(dot(at.position.xz, eave), dot(at.position, uphill)) / PATTERN_PERIOD) * period;

  // Within one course the true normal is steady enough to stand the joints straight up the slope.
  let lean = dot(normal.xz, normalize(eave)) * normal.y / max(pitch, COURSE_FLAT);
  point.x += select(0.0, lean * (fract(point.y) - 0.5) * piecesPerMetre / COURSES, byHeight && pitch < COURSE_WALL);
  return CourseFrame(point, period);
}

// The key of a piece, for noiseRandom. Its place may be in halves.
fn courseKey(frame: CourseFrame, piece: vec2f) -> u32 {
  let wrapped = vec2u(2.0 * (piece - frame.period * floor((piece + 0.25) / frame.period)) + 0.5);
  return wrapped.x * NOISE_PRIMES.x + wrapped.y * NOISE_PRIMES.y;
}
`;
