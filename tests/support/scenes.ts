// Small worlds, and measures of their pictures.
import type { Image } from "@coppice/render";
import { type FaceParams, type MaterialInit, type Vec3, type VoxelId, VoxelScene } from "@coppice/voxel";

const FAR = 2 ** 24;

/** An empty world with room to spare. */
export function emptyWorld(voxelSize: number = 1 / 64): VoxelScene {
  return new VoxelScene({ bounds: { min: [-FAR, -FAR, -FAR], max: [FAR, FAR, FAR] }, voxelSize });
}

/** Adds a material, mid grey unless it says otherwise, and returns its voxel. */
export function voxelOf(world: VoxelScene, material: Partial<MaterialInit> = {}, face?: Partial<FaceParams>): VoxelId {
  const { materials } = world.palette;
  return world.palette.intern(
    materials.add({ name: `m${materials.size}`, albedo: [0.3, 0.3, 0.3], ...material }),
    face,
  );
}

/** Fills a box of voxels, whatever was there. */
export function fill(world: VoxelScene, min: Vec3, max: Vec3, shell: VoxelId): void {
  world.stamp([{ kind: "box", min, max, shell, priority: "embed" }]);
}

/** A part of a picture: left, top, right and bottom, from 0 to 1. */
export type Area = readonly [number, number, number, number];

/** The pixels of an area, each as red, green and blue from 0 to 255. */
export function pixels({ width, height, data }: Image, [left, top, right, bottom]: Area = [0, 0, 1, 1]): Vec3[] {
  const found: Vec3[] = [];
  for (let y = Math.round(top * height); y < Math.round(bottom * height); y++) {
    for (let x = Math.round(left * width), at = 4 * (y * width + x); x < Math.round(right * width); x++, at += 4) {
      found.push([data[at]!, data[at + 1]!, data[at + 2]!]);
    }
  }
  return found;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** The standard deviation. */
export function spread(values: readonly number[]): number {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

/** The mean colour of an area. */
export function colour(image: Image, area?: Area): Vec3 {
  const all = pixels(image, area), channel = (index: number) => mean(all.map((pixel) => pixel[index]!));
  return [channel(0), channel(1), channel(2)];
}

/** The brightness of each pixel of an area. */
export function greys(image: Image, area?: Area): number[] {
  return pixels(image, area).map(mean);
}

/** The mean difference between two pictures, in steps of 0 to 255. */
export function difference(a: Image, b: Image, area?: Area): number {
  const others = pixels(b, area).flat();
  return mean(pixels(a, area).flat().map((value, i) => Math.abs(value - others[i]!)));
}
