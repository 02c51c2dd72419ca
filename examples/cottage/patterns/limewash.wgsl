//! albedo = [0.7, 0.66, 0.56]
//! roughness = 0.9

// Limewash on daub. It knows where the cottage stands, and so where smoke, hands and rain have marked it.

const FIRE = vec3f(3.2, 2.3, 0.0);
// The heights of the sill beam's top and of the wall plate's underside.
const RAILS = vec2f(0.69, 2.16);

fn pattern(at: PatternPoint) -> PatternSample {
  let place = at.position - PATTERN_PERIOD * round(at.position / PATTERN_PERIOD);
  let indoors = step(abs(place.x), 3.9) * step(abs(place.z), 2.3) * step(place.y, 2.7);
  let broad = noiseFractal(at, 1.1, 9.0, 0.65);
  let fine = noiseFractal(at, 14.0, 120.0, 0.75);
  let runs = noiseStreaks(at, vec3f(13.0, 1.1, 13.0));

  // Dirt gathers along the timbers.
  let posts = abs(abs(place.x) - vec3f(0.52, 1.44, 2.94));
  let rails = abs(place.y - RAILS);
  let edge = exp(-7.0 * min(min(rails.x, rails.y), min(posts.x, min(posts.y, posts.z))));
  let low = 1.0 - smoothstep(0.6, 1.35, place.y + 0.6 * broad.y + 0.15 * runs.x);
  let dirt = saturate(0.55 * edge + 0.45 * low + 0.35 * broad.x + 0.22 * fine.x + 0.2 - 0.25 * indoors);
  let smoke = indoors * saturate(0.1 * smoothstep(1.6, 2.6, place.y + 0.7 * broad.z) + exp(-1.3 * distance(place, FIRE)));
  let rain = (1.0 - indoors) * saturate(0.4 + 1.1 * runs.y + 1.3 * broad.y) * (0.75 + 0.35 * low);

  // Where it is damp the wash has flaked, and in a few places the daub shows.
  let wear = broad.w + 0.16 * fine.y + 0.1 * edge + 0.16 * low + 0.16 - indoors * (0.2 + 0.2 * smoothstep(2.0, 2.4, place.y));
  let blur = 0.012 + 3.0 * at.footprint;
  let flaked = noiseStep(0.52, blur, wear);
  let bare = noiseStep(0.72, blur, wear);

  var colour = vec3f(mix(0.94, 1.08, indoors) + 0.1 * fine.z + 0.05 * runs.z);
  colour *= mix(vec3f(1.0), vec3f(0.6, 0.53, 0.43), dirt) * mix(vec3f(1.0), vec3f(0.56, 0.45, 0.32), smoke);
  colour *= mix(vec3f(1.0), vec3f(0.6, 0.61, 0.52), rain) * mix(vec3f(1.0), vec3f(0.86, 0.83, 0.77), flaked);
  colour *= mix(vec3f(1.0), vec3f(0.78, 0.7, 0.6) * (1.0 + 0.5 * fine.w), bare);
  let height = 0.75 + 0.4 * broad.y + (0.06 + 0.06 * bare) * fine.w - 0.06 * flaked - 0.08 * bare;
  return PatternSample(colour, height, 1.0 + 0.1 * fine.x, 1.0);
}
