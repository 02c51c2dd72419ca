import type { StreamerOptions } from "./options.ts";
import { MAX_RINGS, TILE_CELLS } from "./tile_tree.ts";

/** How many rings there are and how far they reach, in voxels. */
export interface RingLayout {
  readonly rings: number;
  readonly radius: number;
  readonly horizon: number;
  /** How much further off a tile out of view counts. */
  readonly unseen: number;
}

const DEFAULT_RADIUS_VOXELS = 1024;
const DEFAULT_HORIZON_RADII = 128;
/** Past this, one ring alone would have hundreds of thousands of tiles. */
const MAX_RADIUS_VOXELS = 32_768;

/** Checks a streamer's distances, and turns them into voxels. */
export function ringLayout(options: StreamerOptions, voxelSize: number): RingLayout {
  const { bounds: { min, max }, unseenDetail = 1 } = options, share = options.budget?.detailShare ?? 1;
  const radius = options.radius === undefined ? DEFAULT_RADIUS_VOXELS : options.radius / voxelSize;
  const horizon = options.horizon === undefined ? radius * DEFAULT_HORIZON_RADII : options.horizon / voxelSize;
  if (!(radius >= 1 && radius <= MAX_RADIUS_VOXELS)) {
    const range = `${voxelSize} to ${MAX_RADIUS_VOXELS * voxelSize} m`;
    throw new RangeError(`Cannot stream with a radius of ${options.radius} m: at this voxel size it must be ${range}`);
  }
  if (!(horizon > 0)) throw new RangeError(`Cannot stream to a horizon of ${options.horizon} m: it must be above 0`);
  if (!(unseenDetail > 0 && unseenDetail <= 1)) {
    throw new RangeError(`Cannot stream with an unseenDetail of ${unseenDetail}: it must be above 0 and at most 1`);
  }
  if (!(share > 0 && share <= 1)) {
    throw new RangeError(`Cannot stream with a detailShare of ${share}: it must be above 0 and at most 1`);
  }
  const near = Math.max(radius * share, 1);
  // The last ring reaches the horizon, unless one of its tiles is already as wide as the world.
  const width = Math.max(max[0] - min[0], max[2] - min[2]);
  let last = 0;
  while (last < MAX_RINGS - 1 && near * 2 ** last < horizon && TILE_CELLS * 2 ** last < width) last++;
  return { rings: last + 1, radius: near, horizon, unseen: 1 / unseenDetail };
}
