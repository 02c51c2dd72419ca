import { farTilesInput } from "../gbuffer/far_tiles.ts";
import { constants, type ShaderModule } from "../link.ts";
import { boxTest } from "../world/hierarchy.ts";

/** The numbers that the culling of actors shares with the CPU. */
export const CullingLayout = {
  /** The words of an indexed, indirect draw, of which the second counts its instances. */
  DRAW_WORDS: 5,
  CANDIDATE_WORDS: 12,
  CULLING_THREADS: 64,
} as const;

/** Adds each actor to its draw, unless voxels hide all of its box. A workgroup takes an actor, and each thread a tile. */
export const actorCullingShader: ShaderModule = {
  uses: [farTilesInput, boxTest],
  bindings: {
    actorCandidates: { kind: "mutable", type: "array<Candidate>" },
    actorDraws: { kind: "mutable", type: "array<atomic<u32>>" },
    actorInstances: { kind: "mutable", type: "array<vec3u>" },
  },
  code: constants(CullingLayout) + /* wgsl */ `
struct Candidate {
  low: vec3f,
  // Its draw, and where that draw's instances start.
  draw: u32,
  high: vec3f,
  first: u32,
  // What the vertex shader gets.
  words: vec3u,
  // Set by the first thread that sees it.
  seen: atomic<u32>,
}

fn seenInShare(low: vec3f, high: vec3f, thread: u32) -> bool {
  let centre = (low + high) / 2.0;
  let radius = distance(centre, high);
  // A tile's rays lie within this of its middle one.
  let spread = (length(centre) + radius) * frame.pixelAngle * 0.8 * f32(FAR_TILE);
  let tiles = tilesCovered(centre, radius + 0.25 * spread);
  let size = tiles.zw - tiles.xy + 1u;
  for (var i = thread; i < size.x * size.y; i += CULLING_THREADS) {
    let tile = tiles.xy + vec2u(i % size.x, i / size.x);
    let inverse = reciprocal(pixelDirection(tile * FAR_TILE + FAR_TILE / 2u));
    if (meetsBox(low - spread, high + spread, vec3f(0.0), inverse, furthestIn(tile))) { return true; }
  }
  return false;
}

@compute @workgroup_size(CULLING_THREADS)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  for (var i = group.x; i < frame.actorCount; i += groups.x) {
    if (!seenInShare(actorCandidates[i].low, actorCandidates[i].high, thread)) { continue; }
    if (atomicExchange(&actorCandidates[i].seen, 1u) != 0u) { continue; }
    let place = atomicAdd(&actorDraws[actorCandidates[i].draw * DRAW_WORDS + 1u], 1u);
    actorInstances[actorCandidates[i].first + place] = actorCandidates[i].words;
  }
}
`,
};
