// What released content grows into, as short texts to compare with its hashes. It uses only the released API.
import { createHash } from "node:crypto";
import { buildScene, type BuiltScene, openScene, parseScene, type Project } from "@coppice/assets";
import { type Box, summarize, VoxelScene } from "@coppice/voxel";

const ROOM: Box = { min: [-4096, -4096, -4096], max: [4096, 4096, 4096] };

/** A way to build a scene, and the square of it to look at. */
export interface Build {
  readonly scene: string;
  /** Takes the place of the scene's `stream` key. */
  readonly stream?: boolean;
  readonly seed?: number;
  /** Takes the place of the project's. */
  readonly voxelSize?: number;
  /** Half the side of the square round the scene's centre, in metres. */
  readonly reach: number;
}

/** The voxels of one instance of a model, which stands off the grid of bricks. */
export function measureModel(
  { library, voxelSize }: Project,
  name: string,
  seed: number,
  size: { height?: number; spread?: number } = {},
): string {
  const scene = new VoxelScene({ bounds: ROOM, palette: library.palette, voxelSize });
  scene.stamp(library.instantiate(name, [3, -5, 7], seed, size));
  return voxelsOf(scene, ROOM);
}

/** The fingerprint of a scene that holds only this model. A save of any scene with the model depends on the same. */
export async function fingerprintModel(project: Project, name: string): Promise<string> {
  const text = `scene = { name = "one", size = 4 }\nmodel = [{ name = "${name}", at = [0, 0] }]`;
  const { streamer, fingerprint } = await openScene(project, parseScene(project, text));
  streamer.close();
  return fingerprint();
}

/** What a save's fingerprint knows of a voxel type: each variant's material, flags and faces. */
export function measureVoxelType({ library }: Project, name: string): string {
  const variants = library.voxelType(name)!.map((id) => {
    const material = library.palette.material(id), { faces } = library.palette.get(id);
    const looks = faces.map((f) => [f.pattern, f.amplitude, f.frequency, f.tint, ...f.axis ? [f.axis] : []]);
    return [material.name, material.flags, looks];
  });
  return digest(JSON.stringify(variants));
}

/** The cells of a prop, and how each looks. */
export function measureProp({ props }: Project, name: string): string {
  const grid = props.get(name)!.model.rasterise(), { cell, min, size, ids, paints } = grid.snapshot();
  const looks = paints.map((paint) => {
    if (!paint) return "";
    const { colour, rough, emissive, metal, translucent, unlit, foliage } = paint.surface;
    return digest(JSON.stringify([colour, rough, emissive, metal, translucent, unlit, foliage]));
  });
  // Ranks in place of ids, so that the order in which paints are numbered is free to change.
  const present = new Uint8Array(paints.length);
  for (let at = 0; at < ids.length; at++) present[ids[at]!] = 1;
  const used = [...new Set(looks.filter((_, id) => present[id]))].sort();
  const ranks = looks.map((look) => used.indexOf(look));
  for (let at = 0; at < ids.length; at++) ids[at] = ranks[ids[at]!]!;
  return `${grid.count} cells ${digest(JSON.stringify([cell, min, size, used]), new Uint8Array(ids.buffer))}`;
}

/** A scene's voxels at full detail, its fingerprint, and where its props stand. */
export async function measureScene(project: Project, build: Build): Promise<Record<string, string>> {
  const { scene, stream, seed, voxelSize = project.voxelSize, reach } = build;
  const definition = { ...project.scenes.get(scene)!, ...(stream !== undefined && { stream }) };
  const [x, z] = definition.center;
  const square = (unit: number, height: number): Box => ({
    min: [(x - reach) / unit, -height, (z - reach) / unit],
    max: [(x + reach) / unit, height, (z + reach) / unit],
  });
  // The smallest rings, with the square held at full detail: which other tiles are fine is the streamer's choice.
  const built = await buildScene({ ...project, voxelSize }, definition, { seed, backdrop: false, radius: 1 });
  try {
    built.streamer.hold(square(1, 100));
    await built.streamer.settle();
    const voxels = voxelsOf(built.world, square(voxelSize, 100 / voxelSize));
    return { voxels, fingerprint: built.fingerprint(), props: placesOfProps(built) };
  } finally {
    built.streamer.close();
  }
}

function placesOfProps({ actors }: BuiltScene): string {
  return digest(JSON.stringify(actors.map(({ position, rotation }) => [position, rotation])));
}

function voxelsOf(scene: VoxelScene, within: Box): string {
  const { voxels, hash } = summarize(scene, within);
  return `${voxels} voxels ${hash}`;
}

function digest(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex").slice(0, 16);
}
