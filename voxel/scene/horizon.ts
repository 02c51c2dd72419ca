import type { VoxelId } from "../materials/palette.ts";
import type { Box } from "../maths/geometry.ts";

/**
 * The land and water that lie beyond a world's voxels, out to the horizon. They are only drawn: nothing can stand on
 * them or dig them. Lengths are metres. A renderer samples one object once, so make a new one to change it.
 */
export interface Horizon {
  /** Where the voxels are. Only x and z count, and the horizon starts at their edge. */
  readonly bounds: Box;
  /** The ground's altitude at a place. */
  readonly altitude: (x: number, z: number) => number;
  /** What lies on the ground at a place, which has this altitude and rises by `gradient` for each metre across. */
  readonly surface: (x: number, z: number, site: { altitude: number; gradient: number }) => HorizonSurface;
  /** Water over all ground that is below a level. If its voxel has a current, it is drawn with waves up to `swell` higher. */
  readonly water?: { readonly voxel: VoxelId; readonly level: number; readonly swell?: number };
  /**
   * Rock that is drawn breaking through grass on far slopes, of the voxels too, as crags and scree. It covers about half
   * of a slope that rises by `gradient` for each metre across.
   */
  readonly crags?: { readonly voxel: VoxelId; readonly gradient: number };
}

/** What a place on a {@linkcode Horizon} shows. */
export interface HorizonSurface {
  /** The ground. */
  readonly voxel: VoxelId;
  /** Plants, in the colour of a voxel. `cover` is the share of the ground that they hide, from 0 to 1. */
  readonly plants?: { readonly voxel: VoxelId; readonly cover: number; readonly height: number };
}
