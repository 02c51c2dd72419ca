// From a subject to what the renderer needs: a stage and a camera.
import { unknownName } from "@coppice/assets/faults";
import type { ActorInstance } from "@coppice/model";
import { type Camera, frameBox, type Size, type Stage } from "@coppice/render";
import { BLOCK_VOXELS } from "@coppice/units";
import { type Box, scale, subtract, summarize, Volume, VoxelScene } from "@coppice/voxel";
import { ANYWHERE } from "./anywhere.ts";
import type { Subject } from "./subject.ts";

/** A picture waiting to be drawn. */
export interface Shot {
  readonly stage: Stage;
  readonly camera: Camera;
}

/** Plain ground reaches this many blocks each way, and at least that many times the size of what stands on it. */
const GROUND_BLOCKS = 24, GROUND_SIZES = 60;
const GROUND = { name: "plain ground", albedo: [0.17, 0.165, 0.14], roughness: 1 } as const;
/** From the camera's left, so that form shows and the shadow falls in view. */
const STUDIO_SUN = { azimuth: 205, elevation: 40 };

/** A scene through one of its cameras (by default the first), or anything else by itself on plain ground. */
export function stageSubject(subject: Subject, size: Size, cameraName?: string): Shot {
  if (subject.kind === "scene") {
    const { cameras } = subject.built;
    const camera = cameras.find(({ name }) => name === (cameraName ?? name));
    if (!camera) throw new RangeError(unknownName("camera", cameraName!, cameras.map(({ name }) => name)).message);
    return { stage: subject.built, camera };
  }
  if (subject.kind === "prop") {
    if (subject.grid.count === 0) throw new RangeError(`Cannot draw "${subject.name}": it has no cells`);
    const mesh = subject.prop.mesh(),
      world = new VoxelScene({ bounds: ANYWHERE, voxelSize: subject.project.voxelSize });
    return onPlainGround(world, mesh.bounds, size, [{ mesh, position: [0, 0, 0] }]);
  }
  const { world } = subject, { bounds } = summarize(world), { voxelSize } = world.world;
  if (!bounds) throw new RangeError(`Cannot draw "${subject.name}": it has no voxels`);
  // A model's base is at 0, and what lies below that is its roots.
  const floor = subject.kind === "model" && bounds.max[1] > 0 ? Math.max(0, bounds.min[1]) : bounds.min[1];
  const shown = { min: scale([bounds.min[0], floor, bounds.min[2]], voxelSize), max: scale(bounds.max, voxelSize) };
  return onPlainGround(world, shown, size);
}

/** Frames a box of metres, with ground at its foot. The ground is a volume of its own, so the world is left as it is. */
export function onPlainGround(world: VoxelScene, box: Box, size: Size, actors: ActorInstance[] = []): Shot {
  const { palette, world: { voxelSize } } = world, { materials } = palette;
  const shell = palette.intern(materials.find(GROUND.name) ?? materials.add(GROUND));
  const reach = GROUND_BLOCKS * BLOCK_VOXELS, extent = Math.max(...subtract(box.max, box.min));
  const cellVoxels = 2 ** Math.max(1, Math.ceil(Math.log2(extent * GROUND_SIZES / (reach * voxelSize))));
  const slab: Box = { min: [-reach, -BLOCK_VOXELS, -reach], max: [reach, 0, reach] };
  const ground = new VoxelScene({ bounds: slab, palette, voxelSize });
  ground.stamp([{ kind: "box", ...slab, shell }]);
  const volumes = [new Volume(ground, { cellVoxels, position: box.min })];
  // A tree is known by its outline, and a low thing by its top.
  const elevation = 34 - 22 * (box.max[1] - box.min[1]) / (extent || 1);
  const stage = { world, volumes, actors, sun: STUDIO_SUN, sky: { clouds: 0.15 } };
  return { stage, camera: frameBox(box, size, { elevation }) };
}
