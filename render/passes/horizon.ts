import { horizonShader, horizonTypes } from "@coppice/shaders/internal";
import { AIR, type Horizon, type Vec3, type VoxelId, type VoxelPalette } from "@coppice/voxel";
import { viewSides } from "../actors/view_culling.ts";
import type { Frame, Gpu, Needs } from "../frame.ts";
import { NamedBuffers } from "../gpu/named_buffers.ts";
import type { Recipe } from "../gpu/program.ts";
import { StructList } from "../gpu/struct_list.ts";
import type { Stage } from "../stage.ts";
import { horizonIndices, horizonVertices, mayShow, wedgeCorners, WEDGES } from "./horizon_mesh.ts";
import { type RasterSource, rasterState } from "./raster.ts";

const DRAWING = { label: "horizon", shader: horizonShader, state: rasterState("literals") };

/** The land beyond the voxels, as a mesh. Its water is a plane, which rays meet. */
export class HorizonSource implements RasterSource {
  readonly #gpu: Gpu;
  readonly #vertices: StructList;
  readonly #storage: NamedBuffers;
  #indices: GPUBuffer | undefined;
  #sampled:
    | { readonly horizon: Horizon; readonly ids: readonly VoxelId[]; readonly wedges: Float64Array[] }
    | undefined;

  /** Takes no GPU memory to speak of until there is a horizon. */
  constructor(gpu: Gpu) {
    const { device, resources } = this.#gpu = gpu;
    const options = { name: "horizonVertices", wgsl: horizonTypes, struct: "HorizonVertex" };
    this.#vertices = new StructList(device, resources, options);
    this.#storage = new NamedBuffers(device, resources);
  }

  /** Its shader. */
  recipes({ horizon }: Needs): Recipe[] {
    return horizon ? [DRAWING] : [];
  }

  /** Samples a horizon that is new, and puts its voxels in the table of types. */
  upload({ horizon, world }: Stage): void {
    if (!horizon) return;
    if (horizon !== this.#sampled?.horizon) this.#sample(horizon, world.palette);
    const { ids } = this.#sampled!;
    for (let i = 0; i < ids.length; i++) this.#gpu.world.types.use(ids[i]!);
  }

  /** Its patterns are laid out in the space of the first volume, so it waits until there is one. */
  prepare({ stage, world }: Frame): boolean {
    return stage.horizon !== undefined && world.list.landCount > 0;
  }

  /** Draws each run of wedges that may be in view. */
  draw(frame: Frame, pass: GPURenderPassEncoder): void {
    frame.programs.get(DRAWING).use(pass, frame.resources);
    pass.setIndexBuffer(this.#indices!, "uint16");
    const { horizon, wedges } = this.#sampled!, sides = viewSides(frame), { min } = horizon.bounds, { eye } = frame;
    const from: Vec3 = [eye[0] - min[0], eye[1], eye[2] - min[2]];
    const indices = this.#indices!.size / Uint16Array.BYTES_PER_ELEMENT / WEDGES;
    for (let wedge = 0; wedge < WEDGES; wedge++) {
      const first = wedge;
      while (wedge < WEDGES && mayShow(wedges[wedge]!, from, sides)) wedge++;
      if (wedge > first) pass.drawIndexed((wedge - first) * indices, 1, first * indices);
    }
  }

  /** Forgets the horizon. */
  reset(): void {
    this.#sampled = undefined;
  }

  /** Frees the buffers. */
  destroy(): void {
    for (const part of [this.#vertices, this.#storage]) part.destroy();
  }

  #sample(horizon: Horizon, palette: VoxelPalette): void {
    const vertices = horizonVertices(horizon),
      ids = new Set([horizon.water?.voxel ?? AIR, horizon.crags?.voxel ?? AIR]);
    for (const { ground, plants } of vertices) ids.add(ground).add(plants);
    // The palette refuses an id that it lacks.
    for (const id of ids) palette.get(id);
    // Last first, so that the list grows only once.
    for (let i = vertices.length - 1; i >= 0; i--) this.#vertices.set(i, vertices[i]!);
    this.#vertices.upload(vertices.length);
    this.#sampled = { horizon, ids: [...ids], wedges: wedgeCorners(vertices) };
    if (this.#indices) return;
    const indices = horizonIndices();
    this.#indices = this.#storage.sized("horizonIndices", indices.byteLength, GPUBufferUsage.INDEX);
    this.#gpu.device.queue.writeBuffer(this.#indices, 0, indices);
  }
}

/** WGSL's `frame.horizon`. */
export function horizonFields({ stage: { horizon }, eye, world }: Frame): object | undefined {
  if (!horizon || world.list.landCount === 0) return undefined;
  const { bounds: { min, max }, water, crags } = horizon, x = eye[0], y = eye[1], z = eye[2];
  return {
    origin: [min[0] - x, -y, min[2] - z],
    edges: [min[0] - x, min[2] - z, max[0] - x, max[2] - z],
    water: water?.voxel,
    swell: water?.swell,
    waterLevel: water && water.level - y,
    crags: crags?.voxel,
    cragGradient: crags?.gradient,
  };
}

/** The horizon's water, if a point is in it. */
export function horizonWaterAt(horizon: Horizon | undefined, point: Vec3): VoxelId {
  if (!horizon?.water || point[1] >= horizon.water.level) return AIR;
  const { min, max } = horizon.bounds, [x, , z] = point;
  return x < min[0] || x >= max[0] || z < min[2] || z >= max[2] ? horizon.water.voxel : AIR;
}
