// Returns a piece to the world. Each voxel of the world takes the piece's voxel at its middle, so a turned piece has no holes.
import { BRICK_VOXELS, VOXELS_PER_BRICK } from "@coppice/units";
import {
  add,
  AIR,
  type Box,
  boxUnion,
  coarseBox,
  forEachCell,
  inverse,
  type Quat,
  rotate,
  scale,
  type Vec3,
  Volume,
  type VoxelId,
  type VoxelPalette,
  type VoxelScene,
} from "@coppice/voxel";
import { cubeAt, grown, MIXED, scaled, turnedBox } from "@coppice/voxel/internal";
import type { SimBody } from "../bodies/sim_body.ts";
import { contains } from "../boxes.ts";
import { eachBrick, kindsOf } from "../kinds.ts";
import { inBatches, type Work } from "../work.ts";
import type { Pace } from "./pace.ts";

const BRICKS_PER_WRITE = 16;
const AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]] as const, AXIS_NAMES = ["x", "y", "z"] as const;
const voxels = new Uint16Array(VOXELS_PER_BRICK);

/** Whether all that a piece collides with lies in ground that can take it. */
export function canWeld({ bounds }: SimBody, { world, streaming }: VoxelScene): boolean {
  return contains(grown(scaled(world.bounds, world.voxelSize), world.voxelSize / 2), bounds) &&
    (streaming?.isReady(bounds) ?? true);
}

/** Writes a piece into the air, water and foliage where it lies, and removes it. */
export function* weld(body: SimBody, scene: VoxelScene, pace: Pace): Work {
  if (body.state === "removed") return;
  const { scene: piece, cellVoxels } = body.volume!, { rotation } = body.pose, { world, palette } = scene;
  const lying = new Volume(piece, { cellVoxels, rotation, position: body.positionAt(body.pose) });
  const toVoxels = (box: Box) =>
    scaled(turnedBox(scaled(box, lying.cellSize), lying.position, rotation), 1 / world.voxelSize);
  const bricks = new Map<string, Vec3>(), read = readerOf(piece), turned = turner(piece.palette, palette, rotation);
  const stepAlong = (axis: Vec3) => scale(rotate(axis, inverse(rotation)), 1 / cellVoxels);
  const [ax, ay, az] = stepAlong(AXES[0]), [bx, by, bz] = stepAlong(AXES[1]), [cx, cy, cz] = stepAlong(AXES[2]);
  let all: Box | undefined;
  body.frozen = true;
  yield* eachBrick(piece.world, piece.world.bounds, kindsOf(piece.palette).filled, (x, y, z) => {
    const box = grown(toVoxels(scaled(cubeAt([x, y, z], 1), BRICK_VOXELS)), -0.49);
    all = boxUnion(all ?? box, box);
    forEachCell(coarseBox(box, BRICK_VOXELS), (...at) => bricks.set(at.join(), at));
  });
  if (all) pace.hold(scene, all);
  const own = kindsOf(piece.palette).bearing;
  yield* inBatches([...bricks.values()], (batch) => {
    const { bearing } = kindsOf(palette);
    scene.write((writer) => {
      for (const at of batch) {
        const corner = scaled(cubeAt(at, 1), BRICK_VOXELS).min;
        const [x0, y0, z0] = lying.toCells(scale(add(corner, [0.5, 0.5, 0.5]), world.voxelSize));
        world.readBrick(...at, voxels);
        let isChanged = false;
        for (let i = 0; i < VOXELS_PER_BRICK; i++) {
          const x = i & 7, y = i >> 3 & 7, z = i >> 6, there = voxels[i]!;
          if (bearing[there]) continue;
          const id = read(x0 + x * ax + y * bx + z * cx, y0 + x * ay + y * by + z * cy, z0 + x * az + y * bz + z * cz);
          if (id !== AIR && (there === AIR || own[id])) voxels[i] = turned(id), isChanged = true;
        }
        if (isChanged) writer.blend(() => writer.writeBrick(...at, voxels));
      }
    });
  }, pace.hurried ? Infinity : BRICKS_PER_WRITE);
  body.remove();
  // Undoing the cut that made it must not put a second copy back.
  piece.clear();
}

/** Reads a scene's voxels, quickly when one is near the last. */
function readerOf({ world }: VoxelScene): (x: number, y: number, z: number) => VoxelId {
  const slots = Array.from(
    { length: 512 },
    () => ({ x: NaN, y: 0, z: 0, id: AIR, ids: new Uint16Array(VOXELS_PER_BRICK) }),
  );
  return (atX, atY, atZ) => {
    const x = Math.floor(atX),
      y = Math.floor(atY),
      z = Math.floor(atZ),
      slot = slots[x >> 3 & 7 | y & 56 | (z & 56) << 3]!;
    if (slot.x !== x >> 3 || slot.y !== y >> 3 || slot.z !== z >> 3) {
      slot.id = world.brickId(slot.x = x >> 3, slot.y = y >> 3, slot.z = z >> 3, slot.ids);
    }
    return slot.id === MIXED ? slot.ids[x & 7 | (y & 7) << 3 | (z & 7) << 6]! : slot.id;
  };
}

/** Gives each type as it is after the quarter turns nearest to a rotation, so that bark still runs along a fallen trunk. */
function turner(from: VoxelPalette, to: VoxelPalette, rotation: Quat): (id: VoxelId) => VoxelId {
  // For each of the piece's axes, the world's that it lies along. The upright chooses first.
  const free = [0, 1, 2], along: number[] = [], isFlipped: boolean[] = [], known: VoxelId[] = [];
  for (const axis of [1, 0, 2]) {
    const way = rotate(AXES[axis]!, rotation);
    along[axis] = free.sort((a, b) => Math.abs(way[b]!) - Math.abs(way[a]!)).shift()!;
    isFlipped[axis] = way[along[axis]!]! < 0;
  }
  const turn = (id: VoxelId): VoxelId => {
    const { faces } = from.get(id), material = from.material(id), isWood = kindsOf(from).bark[id];
    return to.intern({
      material: to.materials.find(material.name) ?? to.materials.add(material),
      faces: faces.map((_, i) => {
        const own = along.indexOf(i >> 1), face = faces[2 * own + (i & 1 ^ Number(isFlipped[own]))]!;
        return isWood || face.axis ? { ...face, axis: AXIS_NAMES[along[AXIS_NAMES.indexOf(face.axis ?? "y")]!] } : face;
      }),
    });
  };
  return (id) => known[id] ??= turn(id);
}
