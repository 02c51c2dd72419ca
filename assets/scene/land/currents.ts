// Running water is ordinary water whose faces carry a current. A river has a voxel type for each heading at each of
// several paces, from calm to white, and as many again for its falls.
import { cosDegrees, sinDegrees, type VoxelId, type VoxelPalette, type WaterCurrent } from "@coppice/voxel";
import { clamp } from "@coppice/voxel/internal";
import type { River } from "../landscape.ts";

const HEADINGS = 16, PACES = 6;
/** How fast a fall looks to drop, in metres a second. */
const FALL_SPEED = 5;
/** A river foams for about this share of its width behind a rock. */
const SURF = 0.25;
const DIRECTIONS = Array.from(
  { length: HEADINGS },
  (_, i) => [cosDegrees(360 * i / HEADINGS), sinDegrees(360 * i / HEADINGS)],
);

/** A voxel type like another, whose faces have a current. */
export function withCurrent(palette: VoxelPalette, id: VoxelId, current: WaterCurrent): VoxelId {
  const { material, faces } = palette.get(id);
  return palette.intern({ material, faces: faces.map((face) => ({ ...face, current })) });
}

/** The voxel types of a river's surface. */
export function internCurrents(
  palette: VoxelPalette,
  { voxel: [water], speed, width }: River<readonly VoxelId[]>,
): VoxelId[] {
  const surf = SURF * Math.min(...width);
  return Array.from({ length: 2 * PACES * HEADINGS }, (_, i) => {
    const [x, z] = DIRECTIONS[i % HEADINGS]!, pace = Math.floor(i / HEADINGS), falling = pace >= PACES;
    const foam = pace % PACES / (PACES - 1), along = falling ? 1 : speed;
    return withCurrent(palette, water!, {
      velocity: [x! * along + 0, falling ? -FALL_SPEED : 0, z! * along + 0],
      foam,
      surf,
    });
  });
}

/** Which of the headings is nearest to a direction. */
export function headingOf(x: number, z: number): number {
  let best = 0;
  for (let i = 1, most = x; i < HEADINGS; i++) {
    const along = x * DIRECTIONS[i]![0]! + z * DIRECTIONS[i]![1]!;
    if (along > most) most = along, best = i;
  }
  return best;
}

/** Of a river's types, that of water with a heading and so much foam. */
export function runningId(currents: readonly VoxelId[], heading: number, foam: number): VoxelId {
  return currents[heading + HEADINGS * clamp(Math.round(foam * (PACES - 1)), 0, PACES - 1)]!;
}

/** Of a river's types, that of water that falls. It turns from facing right to facing left as `aside` goes from -1 to 1. */
export function fallingId(currents: readonly VoxelId[], heading: number, foam: number, aside: number): VoxelId {
  const facing = (heading + HEADINGS - Math.round(aside * (0.7 + 0.3 * aside * aside) * HEADINGS / 4)) % HEADINGS;
  return runningId(currents, facing + HEADINGS * PACES, foam);
}
