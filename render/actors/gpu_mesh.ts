// An actor mesh on the GPU.
import type { ActorGeometry, ActorMesh, Surface } from "@coppice/model";
import type { MeshMaterial } from "@coppice/model/textured-mesh";
import { ActorFlag } from "@coppice/shaders/internal";
import { perAxis } from "@coppice/voxel/internal";
import { type Form, formLevel, formsOf } from "./form.ts";
import { JointBoxes } from "./joint_boxes.ts";
import { SIDE_COUNT, type Sides, sidesShown, sortBySide } from "./sides.ts";
import { materialBytes, type MaterialGroups } from "./textured/materials.ts";
import { partsOf } from "./textured/parts.ts";
import { packTexturedVertices } from "./textured/vertices.ts";

//   byte 0           12                  16                 20        24        28
//        | position  | normal, flags     | colour, rough    | finish  | joints  | weights |
// A rigid vertex ends at byte 24. `ActorVertex` in the shader says what each holds.
const ATTRIBUTES: readonly GPUVertexAttribute[] = [
  { shaderLocation: 1, offset: 0, format: "float32x3" },
  { shaderLocation: 2, offset: 12, format: "sint8x4" },
  { shaderLocation: 3, offset: 16, format: "unorm8x4" },
  { shaderLocation: 4, offset: 20, format: "uint32" },
  { shaderLocation: 5, offset: 24, format: "uint8x4" },
  { shaderLocation: 6, offset: 28, format: "unorm8x4" },
];
const VERTEX_WORDS = { rigid: 6, skinned: 8 } as const;
/** A level with fewer triangles than this is not worth the two further draws that leaving out its far sides may take. */
const FEWEST_SIDED = 4000;

/** The vertex buffer that holds a draw's instances. */
export const INSTANCE_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: 16,
  stepMode: "instance",
  attributes: [{ shaderLocation: 0, offset: 0, format: "uint32x3" }],
};

/** Whether a mesh's vertices have joints. */
export type VertexKind = keyof typeof VERTEX_WORDS;

/** The vertex buffers of a draw: the instances, then the mesh. */
export const VERTEX_BUFFERS: Readonly<Record<VertexKind, GPUVertexBufferLayout[]>> = {
  rigid: [INSTANCE_LAYOUT, { arrayStride: VERTEX_WORDS.rigid * 4, attributes: ATTRIBUTES.slice(0, -2) }],
  skinned: [INSTANCE_LAYOUT, { arrayStride: VERTEX_WORDS.skinned * 4, attributes: [...ATTRIBUTES] }],
};

/** One level of detail, or a run of its triangles, ready to draw. */
export interface GpuLevel {
  /** Its vertices. */
  readonly vertices: GPUBuffer;
  /** Its indices. */
  readonly indices: GPUBuffer;
  /** The size of those. */
  readonly indexFormat: GPUIndexFormat;
  /** The first that is drawn, and how many. */
  readonly firstIndex: number;
  readonly indexCount: number;
  /** What it binds as group 1, if it is textured. */
  readonly group?: GPUBindGroup;
}

/** One part of a textured mesh, ready to draw. */
export interface GpuPart extends GpuLevel {
  /** How it looks. */
  readonly material: MeshMaterial;
}

interface Uploaded {
  /** One run of all its triangles. */
  readonly whole: readonly [GpuLevel];
  readonly sides?: Sides;
  /** The runs for each set of sides that has shown. */
  readonly runs: Map<number, readonly GpuLevel[]>;
}

/** Uploads a mesh's levels as they are needed, and knows its reach. */
export class GpuMesh {
  /** The mesh. */
  readonly source: ActorMesh;
  /** Its kind of vertex. */
  readonly kind: VertexKind;
  /** For each joint that moves anything, a box round that. */
  readonly boxes: JointBoxes;
  /** The edge of its forms' cells, in the model's metres. */
  readonly formCell: number;
  /** The frame that last used it. */
  lastUsed = 0;
  readonly #device: GPUDevice;
  readonly #groups: MaterialGroups;
  readonly #levels: Uploaded[] = [];
  readonly #buffers: GPUBuffer[] = [];
  #forms: readonly Form[] | undefined;
  #formBoxes: JointBoxes | undefined;
  #parts: readonly GpuPart[] | undefined;

  /** Uploads nothing yet. */
  constructor(device: GPUDevice, groups: MaterialGroups, source: ActorMesh) {
    this.#device = device;
    this.#groups = groups;
    this.source = source;
    this.kind = kindOf(source);
    this.boxes = jointBoxes(source);
    this.formCell = source.levelCells[0]! * 2 ** formLevel(source);
  }

  /** Its forms. */
  get forms(): readonly Form[] {
    return this.#forms ??= formsOf(this.source);
  }

  /** Their boxes. */
  get formBoxes(): JointBoxes {
    return this.#formBoxes ??= new JointBoxes(this.forms);
  }

  /** The coarsest level whose cells are no larger than this, in the model's metres; or the finest. */
  levelFor(cell: number): number {
    const { levelCells } = this.source, doublings = 31 - Math.clz32(Math.min(cell / levelCells[0]!, 2 ** 30));
    return Math.max(0, Math.min(doublings, levelCells.length - 1));
  }

  /** How many triangles a level has. */
  triangles(level: number): number {
    return this.source.geometry(level).indices.length / 3;
  }

  /** What to draw of a level. Given an instance's matrix, which starts at `row`, it may leave out faces turned away. */
  runs(level: number, matrices?: Float32Array, row: number = 0): readonly GpuLevel[] {
    const { whole, sides, runs } = this.#levels[level] ??= this.#uploadLevel(level);
    if (!sides || !matrices) return whole;
    const shown = sidesShown(sides, matrices, row);
    if (!runs.has(shown)) runs.set(shown, runsOf(whole[0], sides, shown));
    return runs.get(shown)!;
  }

  /** The buffers and materials of a textured mesh. */
  parts(): readonly GpuPart[] {
    return this.#parts ??= partsOf(this.source)!.map((part, i) => {
      const { material } = part, uniforms = this.#buffer(materialBytes(material), GPUBufferUsage.UNIFORM);
      const group = this.#groups.create(material, uniforms, this);
      return { ...this.#upload(packTexturedVertices(part, i), part), group, material };
    });
  }

  /** Frees the buffers, and the images that no other mesh has. */
  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
    if (this.#parts) this.#groups.release(this);
  }

  #uploadLevel(level: number): Uploaded {
    const { source } = this, geometry = source.geometry(level);
    // Few of a smooth mesh's triangles face along an axis.
    const sided = this.kind === "rigid" && !source.thin && !source.smooth && this.triangles(level) >= FEWEST_SIDED;
    const sorted = sided ? sortBySide(geometry) : undefined, { indices } = sorted ?? geometry;
    const whole = this.#upload(packVertices(source, level), { positions: geometry.positions, indices });
    return { whole: [whole], sides: sorted?.sides, runs: new Map() };
  }

  #upload(vertices: ArrayBufferView, { positions, indices }: Pick<ActorGeometry, "positions" | "indices">): GpuLevel {
    const short = positions.length / 3 < 2 ** 16;
    return {
      vertices: this.#buffer(vertices, GPUBufferUsage.VERTEX),
      indices: this.#buffer(short ? shortIndices(indices) : indices, GPUBufferUsage.INDEX),
      indexFormat: short ? "uint16" : "uint32",
      firstIndex: 0,
      indexCount: indices.length,
    };
  }

  #buffer(data: ArrayBufferView, usage: GPUBufferUsageFlags): GPUBuffer {
    const descriptor = { label: "actor mesh", size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST };
    const buffer = this.#device.createBuffer(descriptor);
    this.#device.queue.writeBuffer(buffer, 0, data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
    this.#buffers.push(buffer);
    return buffer;
  }
}

function runsOf(whole: GpuLevel, { starts }: Sides, shown: number): GpuLevel[] {
  const runs: GpuLevel[] = [];
  for (let side = 0; side < SIDE_COUNT; side++) {
    const firstIndex = starts[side]!;
    while (shown >> side & 1) side++;
    if (starts[side]! > firstIndex) runs.push({ ...whole, firstIndex, indexCount: starts[side]! - firstIndex });
  }
  return runs;
}

/** Padded to a whole number of words, as an upload must be. */
function shortIndices(indices: ArrayLike<number>): Uint16Array {
  const short = new Uint16Array(indices.length + indices.length % 2);
  short.set(indices);
  return short;
}

function words({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint32Array {
  return new Uint32Array(buffer, byteOffset, byteLength / 4);
}

function kindOf({ jointCount }: ActorMesh): VertexKind {
  return jointCount > 0 ? "skinned" : "rigid";
}

function packVertices(mesh: ActorMesh, level: number): Uint32Array<ArrayBuffer> {
  const geometry = mesh.geometry(level), kind = kindOf(mesh);
  const { surfaceIndices } = geometry, stride = VERTEX_WORDS[kind], looks = mesh.surfaces.map(packSurface);
  const positions = words(geometry.positions), normals = words(geometry.shadingNormals);
  const joints = words(geometry.joints), weights = words(geometry.weights);
  const packed = new Uint32Array(surfaceIndices.length * stride);
  for (let vertex = 0, at = 0; vertex < surfaceIndices.length; vertex++, at += stride) {
    const { flags, colour, finish } = looks[surfaceIndices[vertex]!]!;
    for (let axis = 0; axis < 3; axis++) packed[at + axis] = positions[vertex * 3 + axis]!;
    packed[at + 3] = normals[vertex]! | flags << 24;
    packed[at + 4] = colour;
    packed[at + 5] = finish;
    if (kind === "rigid") continue;
    packed[at + 6] = joints[vertex]!;
    packed[at + 7] = weights[vertex]!;
  }
  return packed;
}

function packSurface(surface: Surface): { flags: number; colour: number; finish: number } {
  const bytes = (shares: number[]): number =>
    shares.reduce((word, share, i) => word | Math.round(share * 255) << 8 * i, 0);
  const emissive = words(Float32Array.of(surface.emissive))[0]! & 0xffff0000;
  return {
    flags: (surface.unlit ? ActorFlag.unlit : 0) | (surface.foliage ? ActorFlag.foliage : 0),
    colour: bytes([...surface.colour.map(Math.sqrt), surface.rough]),
    // The light behind a pane that glows is its own lamp, which would bleach it.
    finish: emissive | bytes([surface.metal, surface.emissive > 0 ? 0 : surface.translucent]),
  };
}

function jointBoxes(mesh: ActorMesh): JointBoxes {
  const { positions, joints, weights } = mesh.geometry(), count = Math.max(1, mesh.jointCount);
  const min = new Float64Array(count * 3).fill(Infinity), max = new Float64Array(count * 3).fill(-Infinity);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    for (let i = vertex * 4; i === vertex * 4 || (i < vertex * 4 + 4 && weights[i]); i++) {
      for (let axis = 0, at = (joints[i] ?? 0) * 3; axis < 3; axis++, at++) {
        min[at] = Math.min(min[at]!, positions[vertex * 3 + axis]!);
        max[at] = Math.max(max[at]!, positions[vertex * 3 + axis]!);
      }
    }
  }
  const corner = (all: Float64Array, joint: number) => perAxis((axis) => all[joint * 3 + axis]!);
  const boxes = Array.from(
    { length: count },
    (_, joint) => ({ joint, box: { min: corner(min, joint), max: corner(max, joint) } }),
  );
  return new JointBoxes(boxes.filter(({ box }) => box.min[0] < Infinity));
}
