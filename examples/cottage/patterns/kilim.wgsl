//! albedo = [0.16, 0.06, 0.04]
//! roughness = 1
//! setting = "floor"

// A flat-woven rug, faded and rucked up. It knows where the cottage's two lie: one along z, and one along x.

const HALF = vec2f(0.97, 0.625);
const THREADS = 130.0; // in a metre
// Dyes, as multiples of the albedo.
const MADDER = vec3f(1.05, 0.42, 0.42);
const WOAD = vec3f(0.16, 0.62, 1.3);
const WELD = vec3f(1.7, 2.4, 1.1);
const WOOL = vec3f(1.9, 4.1, 4.2);
const WALNUT = vec3f(0.25, 0.4, 0.42);

fn within(distance: f32, edge: f32, blur: f32) -> f32 { return 1.0 - smoothstep(edge - blur, edge + blur, distance); }

fn pattern(at: PatternPoint) -> PatternSample {
  let place = (at.position - PATTERN_PERIOD * round(at.position / PATTERN_PERIOD)).xz;
  let broad = noiseFractal(at, 2.0, 14.0, 0.6);
  let fibre = noiseFractal(at, 50.0, 300.0, 0.9);
  let own = select(place - vec2f(-2.28, 0.22), place.yx - vec2f(0.09, 1.625), place.x > 0.0) + 0.014 * broad.xy;
  // The weft goes over whole threads, so slanting lines are stepped.
  let near = noiseFade(at.footprint, 0.5 * THREADS);
  let p = mix(own, (floor(own * THREADS * 0.6) + 0.5) / (THREADS * 0.6), near) + 0.003 * fibre.xy;
  let blur = 0.002 + at.footprint;

  let medallion = abs(vec2f(p.x - 0.46 * clamp(round(p.x / 0.46), -1.0, 1.0), p.y));
  let diamond = medallion.x + 0.72 * medallion.y + 0.03 * abs(fract(medallion.y * 16.0) - 0.5);
  let sprig = abs(fract(p / 0.115 + 0.5) - 0.5) * 0.115;
  var colour = mix(MADDER, WELD, within(sprig.x + sprig.y, 0.017, blur) * step(0.27, diamond));
  colour = mix(colour, WOOL, within(diamond, 0.225, blur));
  colour = mix(colour, WOAD, within(diamond, 0.205, blur));
  colour = mix(colour, WELD, within(diamond, 0.135, blur));
  colour = mix(colour, MADDER, within(diamond, 0.115, blur));
  colour = mix(colour, WOOL, within(min(medallion.x, medallion.y), 0.01, blur) * within(diamond, 0.07, blur));

  let sides = HALF - abs(p);
  let inset = min(sides.x, sides.y);
  let motif = abs(fract(select(p.x, p.y, sides.x < sides.y) / 0.12) - 0.5) * 0.12 + abs(inset - 0.125);
  let border = mix(mix(WOAD, WOOL, within(motif, 0.05, blur)), MADDER, within(motif, 0.032, blur));
  colour = mix(colour, WALNUT, within(inset, 0.225, blur));
  colour = mix(colour, WELD, within(inset, 0.21, blur));
  colour = mix(colour, border, within(inset, 0.19, blur));
  colour = mix(colour, WELD, within(inset, 0.06, blur));
  colour = mix(colour, 0.7 * MADDER, within(inset, 0.042, blur));

  // Each lot of yarn took the dye differently, and feet have worn the middle down to the warp.
  let lots = noiseStreaks(at, select(vec3f(45.0, 1.0, 1.5), vec3f(1.5, 1.0, 45.0), place.x > 0.0));
  let worn = smoothstep(0.0, 0.9, broad.z + 0.6 * fibre.z + 0.35 - 0.4 * length(own));
  let ribs = sin(own.x * THREADS * 3.14159) * sin(own.y * THREADS * 3.14159) * near;
  colour = mix(colour, 0.45 * WOOL, 0.06 + 0.4 * worn) * (0.9 + 0.35 * lots.x + 0.5 * fibre.w + 0.16 * ribs);
  let folds = vec2f(own.x + 0.35 * own.y - 0.55, own.x - 0.5 * own.y + 0.62) + 0.12 * broad.w;
  let rucks = exp(-folds * folds * 260.0) * smoothstep(vec2f(-0.4), vec2f(0.6), vec2f(own.y, -own.y));
  let height = (0.2 + 0.15 * broad.y) * smoothstep(0.0, 0.03, inset) + 0.7 * max(rucks.x, rucks.y) + 0.012 * (ribs + fibre.x);
  return PatternSample(colour, height, 1.0, 1.0);
}
