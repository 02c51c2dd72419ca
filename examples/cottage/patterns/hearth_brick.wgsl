//! laid = true
//! albedo = [0.2, 0.1, 0.065]
//! roughness = 0.9

// Old, uneven bricks. It knows where the cottage's fire burns, and lays soot over it and ash round it.

const BRICKS = vec2f(4.5, 12.0); // in a metre
const FIRE = vec3f(3.35, 0.16, 0.0);

fn pattern(at: PatternPoint) -> PatternSample {
  let place = at.position - PATTERN_PERIOD * round(at.position / PATTERN_PERIOD) - FIRE;
  let broad = noiseFractal(at, 1.6, 12.0, 0.7);
  let clay = noiseFractal(at, 24.0, 200.0, 0.8);
  let level = wallIsLevel(at);
  let bricks = select(BRICKS, vec2f(4.5, 8.0), level);
  let frame = wallFrame(at, bricks);
  let row = frame.at.y + 0.3 * broad.w;
  let along = frame.at.x + 0.5 * floor(row) + 0.3 * noiseRandom(courseKey(frame, vec2f(0.5, floor(row)))).x;
  let clear = noiseFade(at.footprint, 9.0);
  let own = (noiseRandom(courseKey(frame, floor(vec2f(along, row)))) - 0.5) * clear;
  let sides = (0.5 - abs(fract(vec2f(along, row)) - 0.5)) / bricks;
  let inset = 0.016 - length(max(0.016 - sides, vec2f(0.0))) + 0.006 * clay.x + 0.003 * own.z;
  let face = mix(0.8, noiseStep(0.005, 0.002 + at.footprint, inset), clear);

  let fired = (1.15 + 0.9 * own.x + 0.6 * clay.y + 0.5 * broad.x) * (1.0 + (own.y + broad.y) * vec3f(0.0, 0.35, 0.4));
  var colour = mix(vec3f(1.1, 1.8, 2.1) * (1.0 + clay.z + broad.z), fired, face);

  // Smoke fans out up the back of the recess, and curls out from under the beam.
  let aside = abs(place.z) + 0.3 * broad.z + 0.05 * clay.w;
  let recess = smoothstep(-0.3, -0.1, place.x);
  let plume = smoothstep(-0.3, 0.8, 0.42 + 0.5 * place.y - aside) * smoothstep(-0.2, 0.7, place.y);
  let curl = smoothstep(0.7, 1.3, place.y + 0.6 * broad.x) * smoothstep(0.0, 0.9, 1.55 - 0.3 * place.y - aside);
  let stack = (0.3 + 0.5 * smoothstep(5.5, 6.4, place.y) + 0.6 * broad.y) * step(2.6, place.y);
  let soot = saturate(max(recess * step(place.y, 2.6) * (0.76 + 0.25 * plume), 0.12 + 0.8 * curl + stack) + 0.12 * own.w * (1.0 - 0.7 * plume));
  colour = mix(colour, vec3f(0.025, 0.05, 0.09), soot);
  let ash = f32(level && place.y < 0.1) * smoothstep(0.0, 0.5, 1.1 - length(place.xz) + 0.5 * broad.y + 0.4 * clay.z - 0.2 * face);
  colour = mix(colour, vec3f(0.26, 0.58, 1.0) * (1.0 + 1.4 * clay.y + broad.x), ash);

  let proud = mix(0.7, smoothstep(0.0, 0.016 + at.footprint, inset), clear);
  return PatternSample(colour, 0.35 + proud * (0.4 + 0.3 * own.w) * (1.0 - 0.6 * ash) + 0.06 * clay.w, 1.0 + 0.11 * soot, 1.0);
}
