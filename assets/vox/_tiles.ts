// A model as small dense cubes, so that memory follows its voxels and not the box round them.
import type { Box, Vec3 } from "@coppice/voxel/geometry";
import { MAX_MODEL_SIDE, placeBox, placeVoxels, type VoxAxes, VOXEL_BYTES, type VoxModel } from "./vox_file.ts";

const TILE_SHIFT = 4;
const TILE_SIDE = 1 << TILE_SHIFT;
const TILES_ALONG = MAX_MODEL_SIDE / TILE_SIDE;
const tileIndex = (x: number, y: number, z: number) =>
  (x >> TILE_SHIFT) + TILES_ALONG * ((y >> TILE_SHIFT) + TILES_ALONG * (z >> TILE_SHIFT));

/** A cube of positions in the palette, x fastest, then y, then z. */
export interface Tile {
  readonly origin: Vec3;
  readonly size: Vec3;
  readonly cells: Uint8Array;
}

/** How much of a model is occupied. */
export interface Survey {
  /** How many tiles hold a voxel, in any orientation. */
  readonly tiles: number;
  /** The tight box round its voxels, in its own axes. */
  readonly bounds: Box | undefined;
}

/** Measures a model in one pass. */
export function survey({ voxels }: VoxModel): Survey {
  const tiles = new Set<number>();
  let x0 = MAX_MODEL_SIDE, y0 = x0, z0 = x0, x1 = 0, y1 = 0, z1 = 0;
  for (let at = 0, last = -1; at < voxels.length; at += VOXEL_BYTES) {
    if (voxels[at + 3] === 0) continue;
    const x = voxels[at]!, y = voxels[at + 1]!, z = voxels[at + 2]!, tile = tileIndex(x, y, z);
    if (tile !== last) tiles.add(last = tile);
    x0 = Math.min(x0, x), y0 = Math.min(y0, y), z0 = Math.min(z0, z);
    x1 = Math.max(x1, x + 1), y1 = Math.max(y1, y + 1), z1 = Math.max(z1, z + 1);
  }
  return { tiles: tiles.size, bounds: tiles.size > 0 ? { min: [x0, y0, z0], max: [x1, y1, z1] } : undefined };
}

/** The occupied tiles of a model in one orientation, with its lowest corner at the origin. */
export function cutTiles(model: VoxModel, axes: VoxAxes): Tile[] {
  const placement = { axes, origin: [0, 0, 0] } as const, tiles = new Map<number, Tile>();
  const [x0, y0, z0] =
    placeBox(placement, { min: [0, 0, 0], max: [MAX_MODEL_SIDE, MAX_MODEL_SIDE, MAX_MODEL_SIDE] }).min;
  const within = TILE_SIDE - 1;
  let last = -1, cells: Uint8Array = new Uint8Array(0);
  placeVoxels(model, placement, (x, y, z, colour) => {
    const index = tileIndex(x - x0, y - y0, z - z0);
    if (index !== last) {
      if (!tiles.has(index)) tiles.set(index, emptyTile([x & ~within, y & ~within, z & ~within]));
      cells = tiles.get(last = index)!.cells;
    }
    cells[(x & within) + TILE_SIDE * ((y & within) + TILE_SIDE * (z & within))] = colour;
  });
  return [...tiles.values()];
}

function emptyTile(origin: Vec3): Tile {
  return { origin, size: [TILE_SIDE, TILE_SIDE, TILE_SIDE], cells: new Uint8Array(TILE_SIDE ** 3) };
}
