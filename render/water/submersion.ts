import { AIR, MaterialFlag, type VoxelId } from "@coppice/voxel";
import type { Frame } from "../frame.ts";
import { horizonWaterAt } from "../passes/horizon.ts";

/** The surface is sought no further overhead than this many metres, where little light is left. */
const DEEPEST = 16;

/** WGSL's `frame.submergedIn` and `frame.submergedBy`: the water that the camera is in, and how deep. */
export function submersionFields(
  { stage: { world, horizon }, eye }: Frame,
): { submergedIn: VoxelId; submergedBy: number } {
  const { voxelSize } = world.world, [x, y, z] = eye;
  const waterAt = (altitude: number): VoxelId => {
    const id = world.get(x / voxelSize, altitude / voxelSize, z / voxelSize);
    return world.palette.material(id).flags & MaterialFlag.water ? id : horizonWaterAt(horizon, [x, altitude, z]);
  };
  const submergedIn = waterAt(y);
  // Bisection, which passes by whatever small thing hangs in the water.
  let wet = 0;
  for (let step = DEEPEST / 2; submergedIn !== AIR && step > voxelSize / 2; step /= 2) {
    if (waterAt(y + wet + step) !== AIR) wet += step;
  }
  return { submergedIn, submergedBy: wet };
}
