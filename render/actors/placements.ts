// Where each of a frame's instances is: its matrices for the GPU, and a box round it for culling.
import { type ActorInstance, type ActorMesh, JOINT_FLOATS } from "@coppice/model";
import { NO_PREVIOUS_MATRIX } from "@coppice/shaders/internal";
import { NO_ROTATION, type Vec3 } from "@coppice/voxel";
import { applyRow, perAxis } from "@coppice/voxel/internal";
import type { Frame, Gpu } from "../frame.ts";
import { WordBuffer } from "../gpu/word_buffer.ts";
import { GpuMesh } from "./gpu_mesh.ts";
import { sway } from "./sway.ts";
import { MaterialGroups } from "./textured/materials.ts";
import { NO_VEIL, passedBy, veilOf } from "./veil.ts";

/** A mesh leaves the GPU when this many frames have not used it. */
const UNUSED_FRAMES = 300;
/** Coarse cells may stand out of an actor's box by so many pixels. */
const OUTSTANDING_PIXELS = 4;

/** One instance in one frame. Lengths are metres, and positions are measured from the camera. */
export class Placement {
  /** What the caller gave. */
  instance!: ActorInstance;
  /** Its mesh. */
  mesh!: GpuMesh;
  /** Its first matrix. */
  matrix = 0;
  /** Its first matrix in the frame before. */
  matrixBefore: number = NO_PREVIOUS_MATRIX;
  /** Its opacity and tint. */
  veil: number = NO_VEIL;
  /** Its scale. */
  scale = 0.5;
  /** The low and the high corner of a box round it, as it is posed. */
  readonly box: Float32Array = new Float32Array(6);
  /** Half of the box's diagonal. */
  radius = 0.5;
  /** How far the camera is outside the box. */
  distance = 0.5;
  /** The level of detail that it is seen at. */
  level = 0;
  /** Whether it is drawn by rays through its forms, and not by its triangles. */
  traced = false;

  /** Whether the box lies more than a few pixels outside one of the view's sides, where a pixel spans this angle. */
  isOutside(sides: Float64Array, pixelAngle: number): boolean {
    const { box } = this, least = -2 * OUTSTANDING_PIXELS * this.distance * pixelAngle;
    // These are twice its middle and twice its half sides.
    const x = box[3]! + box[0]!, y = box[4]! + box[1]!, z = box[5]! + box[2]!;
    const wide = box[3]! - box[0]!, high = box[4]! - box[1]!, deep = box[5]! - box[2]!;
    for (let side = 0; side < sides.length; side += 3) {
      const a = sides[side]!, b = sides[side + 1]!, c = sides[side + 2]!;
      if (a * x + b * y + c * z + Math.abs(a) * wide + Math.abs(b) * high + Math.abs(c) * deep < least) return true;
    }
    return false;
  }
}

/** What one frame writes, and the next reads to find motion. */
interface Generation {
  readonly placements: Placement[];
  readonly matrices: WordBuffer;
}

/** A private copy, which V8 folds into the loops; an import it loads at each use. */
const FLOATS = JOINT_FLOATS;
const model = new Float64Array(FLOATS);

/** Keeps the matrices of this frame and the last in `actorMatrices` and `actorMatricesBefore`. */
export class Placements {
  readonly #gpu: Gpu;
  readonly #onDrop: () => void;
  readonly #meshes = new Map<ActorMesh, GpuMesh>();
  readonly #groups: MaterialGroups;
  #now: Generation;
  #before: Generation;
  #frames = 0;

  /** Starts with none. `onDrop` is told whenever a mesh that is no longer used has left the GPU. */
  constructor(gpu: Gpu, onDrop: () => void) {
    const generation = (): Generation => ({
      placements: [],
      matrices: new WordBuffer(gpu.device, "actor matrices", GPUBufferUsage.STORAGE),
    });
    this.#gpu = gpu;
    this.#onDrop = onDrop;
    this.#groups = new MaterialGroups(gpu);
    this.#now = generation();
    this.#before = generation();
  }

  /** This frame's matrices. */
  get matrices(): Float32Array {
    return this.#now.matrices.floats;
  }

  /** Places the stage's actors, and adds their lights to the frame. The result is good until the next call. */
  update(frame: Frame): readonly Placement[] {
    const spent = this.#before;
    this.#before = this.#now;
    this.#now = spent;
    const { placements, matrices } = this.#now, { actors } = frame;
    const earlier = new EarlierFrame(frame.index > 0 ? this.#before.placements : []);
    this.#frames++;
    placements.length = Math.min(placements.length, actors.length);
    let written = 0;
    for (let i = 0; i < actors.length; i++) {
      const instance = actors[i]!, placement = placements[i] ??= new Placement();
      placement.instance = instance;
      placement.mesh = this.#gpuMesh(instance.mesh);
      placement.veil = veilOf(instance);
      placement.traced = false;
      placement.matrix = written;
      placement.matrixBefore = earlier.matrixOf(placement, i);
      written += Math.max(1, instance.mesh.jointCount);
      matrices.reserve(written * FLOATS);
      writeMatrices(placement, frame.eye, matrices.floats);
      if (instance.mesh.sway) sway(instance, frame.stage, matrices.floats, placement.matrix * FLOATS);
      findBox(placement, matrices.floats);
      if (!(placement.radius < Infinity && placement.scale > 0)) throw badInstance(instance, i);
      if (instance.mesh.lights.length > 0) addLights(placement, matrices.floats, frame);
    }
    matrices.upload(written * FLOATS);
    this.#gpu.resources.actorMatrices = matrices.binding;
    this.#gpu.resources.actorMatricesBefore = this.#before.matrices.binding;
    if (this.#frames % UNUSED_FRAMES === 0) this.#dropMeshes(this.#frames - UNUSED_FRAMES);
    return placements;
  }

  /** Frees everything on the GPU. */
  destroy(): void {
    this.#dropMeshes(Infinity);
    for (const { matrices } of [this.#now, this.#before]) matrices.destroy();
  }

  #gpuMesh(source: ActorMesh): GpuMesh {
    let mesh = this.#meshes.get(source);
    if (!mesh) this.#meshes.set(source, mesh = new GpuMesh(this.#gpu.device, this.#groups, source));
    mesh.lastUsed = this.#frames;
    return mesh;
  }

  #dropMeshes(unusedSince: number): void {
    for (const [source, mesh] of this.#meshes) {
      if (mesh.lastUsed >= unusedSince) continue;
      mesh.destroy();
      this.#meshes.delete(source);
      this.#onDrop();
    }
  }
}

/** Finds an instance in the frame before: the same object, or else the one at the same place in the list. */
class EarlierFrame {
  readonly #placements: readonly Placement[];
  #byInstance: Map<ActorInstance, Placement> | undefined;

  constructor(placements: readonly Placement[]) {
    this.#placements = placements;
  }

  matrixOf({ instance, mesh }: Placement, index: number): number {
    let found = this.#placements[index];
    if (found?.instance !== instance) {
      this.#byInstance ??= new Map(this.#placements.map((placement) => [placement.instance, placement]));
      found = this.#byInstance.get(instance) ?? found;
    }
    return found?.mesh === mesh ? found.matrix : NO_PREVIOUS_MATRIX;
  }
}

/** Writes the instance's transform times each joint's. The camera is taken off in doubles, so far actors hold still. */
function writeMatrices(placement: Placement, eye: Vec3, out: Float32Array): void {
  const { mesh, position, rotation = NO_ROTATION, scale = 1, joints = mesh.restJoints } = placement.instance;
  const x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  const twice = 2 * scale / (x * x + y * y + z * z + w * w), m = model;
  m[0] = scale - twice * (y * y + z * z), m[1] = twice * (x * y - z * w), m[2] = twice * (x * z + y * w);
  m[4] = twice * (x * y + z * w), m[5] = scale - twice * (x * x + z * z), m[6] = twice * (y * z - x * w);
  m[8] = twice * (x * z - y * w), m[9] = twice * (y * z + x * w), m[10] = scale - twice * (x * x + y * y);
  m[3] = position[0] - eye[0], m[7] = position[1] - eye[1], m[11] = position[2] - eye[2];
  placement.scale = scale;

  const first = placement.matrix * FLOATS, floats = Math.max(1, mesh.jointCount) * FLOATS;
  if (!joints) {
    for (let at = first; at < first + floats; at += FLOATS) {
      for (let i = 0; i < FLOATS; i++) out[at + i] = m[i]!;
    }
    return;
  }
  for (let row = 0; row < FLOATS; row += 4) {
    const a = m[row]!, b = m[row + 1]!, c = m[row + 2]!, d = m[row + 3]!;
    for (let at = 0, to = first + row; at < floats; at += FLOATS, to += FLOATS) {
      out[to] = a * joints[at]! + b * joints[at + 4]! + c * joints[at + 8]!;
      out[to + 1] = a * joints[at + 1]! + b * joints[at + 5]! + c * joints[at + 9]!;
      out[to + 2] = a * joints[at + 2]! + b * joints[at + 6]! + c * joints[at + 10]!;
      out[to + 3] = a * joints[at + 3]! + b * joints[at + 7]! + c * joints[at + 11]! + d;
    }
  }
}

/** Joins the boxes of all its joints. A number that is not finite anywhere spoils the radius. */
function findBox(placement: Placement, matrices: Float32Array): void {
  const { mesh: { boxes }, matrix, box } = placement;
  boxes.surround(matrices, matrix, box);
  let diagonal = 0, distance = 0;
  for (let axis = 0; axis < 3; axis++) {
    const low = box[axis]!, high = box[3 + axis]!, gap = low > 0 ? low : high < 0 ? high : 0;
    diagonal += (high - low) * (high - low);
    distance += gap * gap;
  }
  placement.radius = Math.sqrt(diagonal) / 2;
  placement.distance = Math.sqrt(distance);
}

function addLights({ instance, matrix, scale, veil }: Placement, matrices: Float32Array, { eye, lights }: Frame): void {
  for (const { position: [x, y, z], colour, intensity, radius, joint } of instance.mesh.lights) {
    const along = (axis: 0 | 1 | 2): number =>
      eye[axis] + applyRow(matrices, (matrix + joint) * FLOATS + axis * 4, x, y, z);
    // A lamp's intensity is what a white surface shows, which is the light that falls on it over π.
    const shown = intensity * scale * scale / Math.PI;
    const veiled = perAxis((channel) => colour[channel] * passedBy(veil, channel));
    lights.push({ position: perAxis(along), colour: veiled, intensity: shown, radius: radius * scale });
  }
}

function badInstance({ mesh, position, rotation, scale, joints }: ActorInstance, index: number): RangeError {
  const given = (joints?.length ?? Infinity) / FLOATS;
  if (given < Math.max(1, mesh.jointCount)) {
    return new RangeError(
      `Cannot draw actor ${index} with ${given} joint matrices: its mesh needs ${mesh.jointCount || 1}`,
    );
  }
  return new RangeError(
    `Cannot draw actor ${index} at (${position}), rotation (${rotation ?? NO_ROTATION}), scale ${scale ?? 1}: ` +
      "these and its joints must be finite, the rotation a quaternion, and the scale above 0",
  );
}
