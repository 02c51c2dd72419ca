// Files for tests, put together byte by byte without the library's own writer.
import { forEachCell, summarize, type VoxelScene } from "@coppice/voxel";

type Keys = Record<string, string | number>;

export const ints = (...values: number[]): number[] => [...new Uint8Array(Int32Array.from(values).buffer)];
const letters = (text: string): number[] => [...new TextEncoder().encode(text)];

export function dict(keys: Keys = {}): number[] {
  const texts = Object.entries(keys).flat().map((text) => letters(`${text}`));
  return [...ints(texts.length / 2), ...texts.flatMap((text) => [...ints(text.length), ...text])];
}

export function chunk(id: string, ...content: number[][]): number[] {
  return [...letters(id), ...ints(content.flat().length, 0), ...content.flat()];
}

export function file(chunks: number[][], version: number = 150): Uint8Array {
  const body = chunks.flat();
  return Uint8Array.from([letters("VOX "), ints(version), letters("MAIN"), ints(0, body.length), body].flat());
}

export function model(size: number[], voxels: number[][]): number[] {
  return [...chunk("SIZE", ints(...size)), ...chunk("XYZI", ints(voxels.length), voxels.flat())];
}

export function transform(id: number, child: number, frame: Keys = {}, keys: Keys = {}, layer: number = -1): number[] {
  return chunk("nTRN", ints(id), dict(keys), ints(child, -1, layer, 1), dict(frame));
}

export function group(id: number, children: number[], keys: Keys = {}): number[] {
  return chunk("nGRP", ints(id), dict(keys), ints(children.length, ...children));
}

export function shape(id: number, model: number): number[] {
  return chunk("nSHP", ints(id), dict(), ints(1, model), dict());
}

/** A root and one group over a transform and shape for each instance. */
export function graph(...instances: [model: number, frame?: Keys, keys?: Keys, layer?: number][]): number[] {
  return [
    transform(0, 1),
    group(1, instances.map((_, i) => 2 + 2 * i)),
    ...instances.flatMap(([model, ...rest], i) => [transform(2 + 2 * i, 3 + 2 * i, ...rest), shape(3 + 2 * i, model)]),
  ].flat();
}

/** A palette in which colour `i` has `i` as its red. */
export const RED_RAMP: number[] = chunk("RGBA", Array.from({ length: 256 }, (_, i) => [i + 1 & 255, 0, 0, 255]).flat());

/** Each voxel of a small scene as "x,y,z material", sorted. */
export function listVoxels(scene: VoxelScene): string[] {
  const found: string[] = [], { bounds } = summarize(scene);
  if (!bounds) return found;
  forEachCell(bounds, (x, y, z) => {
    if (scene.get(x, y, z)) found.push(`${x},${y},${z} ${scene.palette.material(scene.get(x, y, z)).name}`);
  });
  return found.sort();
}

/** The name of the material of a colour of {@linkcode RED_RAMP}. */
export const red = (colour: number): string => `vox_${colour.toString(16).padStart(2, "0")}0000`;
