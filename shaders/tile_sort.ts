import { TILE_PIXELS } from "./frame.ts";
import type { ShaderModule } from "./link.ts";

/** The edge of the square of pixels that one workgroup of a sorting pass covers. */
export const SORTED_TILE_PIXELS: number = 2 * TILE_PIXELS;

/**
 * Deals a tile's pixels out to its threads in order of a key. Threads run in lockstep by the few dozen, and each such
 * group pays for every branch that any of them takes, so like work is best done side by side.
 */
export const tileSort: ShaderModule = {
  code: /* wgsl */ `
const SORTED_TILE = ${SORTED_TILE_PIXELS}u;
const SORTED_THREADS = SORTED_TILE * SORTED_TILE;
const SORT_KEYS = 64u;

var<workgroup> keyCounts: array<atomic<u32>, SORT_KEYS>;
var<workgroup> keyStarts: array<u32, SORT_KEYS>;
var<workgroup> sortedPixels: array<u32, SORTED_THREADS>;

fn placeInTile(index: u32) -> vec2u { return vec2u(index % SORTED_TILE, index / SORTED_TILE); }

// A counting sort. Each thread gives the key of the pixel with its own index, and gets the index of the one to work on.
fn sortTile(index: u32, key: u32) -> u32 {
  let rank = atomicAdd(&keyCounts[key], 1u);
  workgroupBarrier();
  if (index < SORT_KEYS && atomicLoad(&keyCounts[index]) != 0u) {
    var start = 0u;
    for (var lower = 0u; lower < index; lower++) { start += atomicLoad(&keyCounts[lower]); }
    keyStarts[index] = start;
  }
  workgroupBarrier();
  sortedPixels[keyStarts[key] + rank] = index;
  workgroupBarrier();
  return sortedPixels[index];
}
`,
};
