//! coursed = true
//! laid = true
//! albedo = "#3f7f8f"
//! roughness = 0.5
//! amplitude = 32
//! view = 0.5
//! setting = "floor"

fn pattern(at: PatternPoint) -> PatternSample {
  let band = abs(fract(4.0 * at.position.y) - 0.5);
  return PatternSample(vec3f(0.75 + band), 2.0 * band, 1.0, 1.0);
}
