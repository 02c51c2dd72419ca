import type { Vec3 } from "@coppice/voxel";

/**
 * A bearing in degrees (0 is -z, and 90 is +x), after it has turned for some seconds towards a direction, by the shorter
 * way. It is most of the way round after `lag` seconds.
 */
export function turnTowards(bearing: number, direction: Vec3, seconds: number, lag: number = 0.08): number {
  const turn = Math.atan2(direction[0], -direction[2]) * 180 / Math.PI - bearing;
  return bearing + (turn - 360 * Math.round(turn / 360)) * (1 - Math.exp(-seconds / lag));
}
