import { LAMP_TILE_PIXELS } from "../light/lamps.ts";
import { constants, type ShaderModule } from "../link.ts";
import { pairInput, pairOutput } from "./formats.ts";
import { hits } from "./hits.ts";

/** The edge of a square of pixels whose furthest voxel is noted. These take turns with the lamps' tiles in a texture. */
export const FAR_TILE: number = LAMP_TILE_PIXELS;

/** Finds how far the furthest of each tile's rays got. */
export const farTilesShader: ShaderModule = {
  uses: [hits],
  bindings: { rayHits: pairInput, farTiles: pairOutput },
  code: constants({ FAR_TILE, TILE_THREADS: 64 }) + /* wgsl */ `
// Positive floats order as their bits do.
var<workgroup> furthest: atomic<u32>;

@compute @workgroup_size(TILE_THREADS)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
  var own = 0u;
  for (var i = thread; i < FAR_TILE * FAR_TILE; i += TILE_THREADS) {
    own = max(own, textureLoad(rayHits, min(tile.xy * FAR_TILE + vec2u(i % FAR_TILE, i / FAR_TILE), frame.size - 1u), 0).x);
  }
  atomicMax(&furthest, own);
  workgroupBarrier();
  if (thread == 0u) { textureStore(farTiles, tile.xy, vec4u(atomicLoad(&furthest))); }
}
`,
};

/** Reads those tiles, to leave out of the raster pass what voxels hide. */
export const farTilesInput: ShaderModule = {
  uses: [hits],
  bindings: { farTiles: pairInput },
  code: constants({ FAR_TILE }) + /* wgsl */ `
fn furthestIn(tile: vec2u) -> f32 { return hitMetres(textureLoad(farTiles, tile, 0).xy); }

// The first and the last tile that a ball may cover.
fn tilesCovered(centre: vec3f, radius: f32) -> vec4u {
  let last = vec2f((frame.size - 1u) / FAR_TILE);
  let seen = throughLens(frame.lens, centre);
  if (seen.z <= radius * 1.01) { return vec4u(vec4f(0.0, 0.0, last)); }
  let reach = vec2f(radius / frame.lens.halfWidth, -radius / frame.lens.halfHeight);
  let depths = vec2f(seen.z - radius, seen.z + radius);
  let low = min(screenPlace(vec3f(seen.xy - reach, depths.x)), screenPlace(vec3f(seen.xy - reach, depths.y)));
  let high = max(screenPlace(vec3f(seen.xy + reach, depths.x)), screenPlace(vec3f(seen.xy + reach, depths.y)));
  return vec4u(clamp(vec4f(low, high) / f32(FAR_TILE), vec4f(0.0), last.xyxy));
}
`,
};
