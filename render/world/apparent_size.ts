import { length, lerp, subtract, type Vec3, type Volume } from "@coppice/voxel";
import { filledBox } from "./filled_box.ts";

/** A volume's width over its distance from a camera. One that is empty may fill at any time, and counts as endless. */
function apparentSize(volume: Volume, eye: Vec3): number {
  const box = filledBox(volume.scene.world);
  if (!box) return Infinity;
  return length(subtract(box.max, box.min)) / length(subtract(lerp(box.min, box.max, 0.5), volume.toCells(eye)));
}

/** Those of the items whose volumes look at least so large, the largest first, and at most `most` of them. */
export function largestOnScreen<T>(
  items: readonly T[],
  volumeOf: (item: T) => Volume,
  eye: Vec3,
  { most, least = 0 }: { most: number; least?: number },
): T[] {
  return items.map((item) => ({ item, size: apparentSize(volumeOf(item), eye) }))
    .filter(({ size }) => size >= least)
    .sort((a, b) => b.size - a.size || 0)
    .slice(0, most).map(({ item }) => item);
}
