import {
  reliefDrawingShader,
  reliefFittingShader,
  ReliefLayout,
  reliefShapingShader,
  reliefSplittingShader,
  reliefTypes,
} from "@coppice/shaders/internal";
import type { Volume } from "@coppice/voxel";
import { sameNumbers } from "@coppice/voxel/internal";
import { dispatch, dispatchList, type Frame, type Gpu, type Needs } from "../frame.ts";
import { NamedBuffers, structBytes } from "../gpu/named_buffers.ts";
import type { Program, Recipe } from "../gpu/program.ts";
import { StructList } from "../gpu/struct_list.ts";
import { FAR_TILES, findFarTiles } from "../passes/far_tiles.ts";
import { type RasterSource, rasterState } from "../passes/raster.ts";
import { SQUARE_WORDS } from "./drape.ts";
import { ReliefLooks } from "./looks.ts";
import { NearQuads, QUAD_VOLUME, QUAD_WORDS } from "./quads.ts";
import { SheetList } from "./sheet_list.ts";
import { ReliefVolumes } from "./volumes.ts";

const { MAX_PATCHES, PATCH_CELLS, QUAD_THREADS, RELIEF_GROUP } = ReliefLayout;

/** Relief fades out at this many voxels from the camera, where a whole brick of it is some 16 pixels of 1080. */
const REACH_VOXELS = 512;
/**
 * The drape has far more triangles for its area than quads do, so it fades out at this share of their reach, or sooner
 * where a voxel is less than a pixel wide.
 */
const DRAPE_SHARE = 0.625;
const QUADS = { words: QUAD_WORDS, volumeWord: QUAD_VOLUME, volumeShift: 0, most: 2 ** 17 };
const SQUARES = { words: SQUARE_WORDS, volumeWord: SQUARE_WORDS - 1, volumeShift: 2, most: 2 ** 16 };
/** The drape is fitted to the voxels on the GPU. While those are changing, that is done again once in so many frames. */
const REFIT_FRAMES = 32;
/**
 * For how long a live frame starts meshing blocks, which are drawn flat until then. Those past the drape's reach show
 * little relief, and a walker's frames have time for them at about one each.
 */
const MESHING_MILLISECONDS = { near: 1, far: 0.15 } as const;
/** Uploading voxels comes first, and this many bytes of them since the last frame leave no time for meshing. */
const BUSY_BYTES = 2 ** 17;
/** An indexed draw of nothing, and no patches. */
const NO_WORK = Uint32Array.of(0, 1, 0, 0, 0, 0);

const FITTING = { label: "relief", shader: reliefFittingShader };
const SPLITTING = { label: "relief", shader: reliefSplittingShader };
const SHAPING = { label: "relief", shader: reliefShapingShader };
const DRAWING = { label: "relief", shader: reliefDrawingShader, state: rasterState("relief") };

/** Those of its buffers that the CPU touches. */
type Buffers = Record<"quads" | "squares" | "work" | "indices", GPUBuffer>;

/** How many voxels from the camera a frame has relief. */
export function reliefVoxels({ quality, world }: Frame): number {
  return world.types.relief ? REACH_VOXELS * quality.relief : 0;
}

/** The faces near the camera, merged into quads or draped, tessellated, and pushed outward by their patterns. */
export class ReliefSource implements RasterSource {
  readonly #settings: StructList;
  readonly #storage: NamedBuffers;
  #near = new Map<Volume, NearQuads>();
  readonly #volumes = new ReliefVolumes();
  #looks: ReliefLooks | undefined;
  #seams = false;
  #buffers: Buffers | undefined;
  readonly #quads = new SheetList(QUADS);
  readonly #squares = new SheetList(SQUARES);
  /** The volumes, and the reaches, that those were listed for. */
  #listedFor: ReadonlyMap<Volume, number> | undefined;
  #reach = 0;
  #drapeReach = 0;
  /** The revision of the frame's volumes at which nothing was left to mesh. Any edit or move makes another. */
  #settledAt: number | undefined;
  #uploadedBytes = 0;
  /** How many bytes of voxels had been uploaded when the drape was fitted, unless it has changed since. */
  #fittedAt: number | undefined;
  /** The view that the patches were shaped for, unless the quads have changed since. */
  #shapedFor: readonly number[] | undefined;
  #shapedBy: Program | undefined;

  /** Takes no GPU memory to speak of until there is relief. */
  constructor({ device, resources }: Gpu) {
    const options = { name: "reliefSettings", wgsl: reliefTypes, struct: "ReliefSettings", uniform: true };
    this.#settings = new StructList(device, resources, options);
    this.#storage = new NamedBuffers(device, resources);
  }

  /** Its shaders. */
  recipes({ relief }: Needs): Recipe[] {
    return relief ? [SHAPING, FITTING, FAR_TILES, SPLITTING, DRAWING] : [];
  }

  /** Meshes what has come near or changed, and shapes the patches unless those of the last frame still serve. */
  prepare(frame: Frame): boolean {
    const reach = reliefVoxels(frame), drapeReach = Math.min(reach * DRAPE_SHARE, 1 / frame.outputPixelAngle);
    if (reach === 0) return false;
    if (this.#mesh(frame, reach, drapeReach)) this.#upload(frame);
    const quadCount = this.#quads.count, drapeCount = this.#squares.count;
    if (quadCount + drapeCount === 0) return false;
    const refit = this.#needsFitting(frame);
    const { lens: { forward, halfWidth }, pixelAngle, world } = frame;
    const view = [
      world.list.revision,
      forward[0],
      forward[1],
      forward[2],
      halfWidth,
      pixelAngle,
      frame.traced.height,
      reach,
    ];
    // Patches that were shaped while a pattern was still being built are flat, and must be shaped again.
    const shaper = frame.programs.get(SHAPING);
    if (!refit && this.#shapedFor && sameNumbers(view, this.#shapedFor) && shaper === this.#shapedBy) return true;
    this.#shapedBy = shaper;
    this.#shapedFor = view;
    this.#settings.set(0, { quadCount, drapeCount, reach, drapeReach });
    this.#settings.upload(1);
    // Clearing it with a command would part the frame's compute pass in two.
    frame.device.queue.writeBuffer(this.#buffers!.work, 0, NO_WORK);
    if (refit) {
      dispatch(frame, FITTING, Math.ceil(4 * drapeCount / RELIEF_GROUP));
      this.#fittedAt = world.heap.uploadedBytes;
    }
    findFarTiles(frame);
    dispatch(frame, SPLITTING, Math.ceil((quadCount * QUAD_THREADS + drapeCount) / RELIEF_GROUP));
    dispatchList(frame, SHAPING);
    return true;
  }

  /** Draws the patches. */
  draw(frame: Frame, pass: GPURenderPassEncoder): void {
    frame.programs.get(DRAWING).use(pass, frame.resources);
    pass.setIndexBuffer(this.#buffers!.indices, "uint32");
    pass.drawIndexedIndirect(this.#buffers!.work, 0);
  }

  /** Forgets every mesh. */
  reset(): void {
    for (const quads of this.#near.values()) quads.release();
    this.#near.clear();
    this.#listedFor = undefined;
  }

  /** Frees the buffers. */
  destroy(): void {
    this.reset();
    for (const part of [this.#settings, this.#storage]) part.destroy();
  }

  /** Returns whether the quads and the drape have to be listed again. */
  #mesh(frame: Frame, reach: number, drapeReach: number): boolean {
    const { stage: { world: { palette } }, world: { heap, list, types: { seams } }, eye, still } = frame;
    const chosen = this.#volumes.choose(frame, reach);
    if (!this.#looks?.follow(palette) || seams !== this.#seams) {
      this.reset();
      this.#looks = new ReliefLooks(palette);
      this.#looks.follow(palette);
      this.#seams = seams;
    }
    const relist = chosen !== this.#listedFor || reach !== this.#reach || drapeReach !== this.#drapeReach;
    const arrived = heap.uploadedBytes - this.#uploadedBytes;
    this.#uploadedBytes = heap.uploadedBytes;
    if (!relist && list.revision === this.#settledAt) return false;
    if (relist) this.#follow(chosen);
    this.#reach = reach;
    this.#drapeReach = drapeReach;
    this.#settledAt = list.revision;
    const spare = still ? Infinity : 1 - arrived / BUSY_BYTES, now = performance.now();
    const deadline = now + MESHING_MILLISECONDS.near * spare, farDeadline = now + MESHING_MILLISECONDS.far * spare;
    const limits = { reach, seams, deadline, far: reach * DRAPE_SHARE, farDeadline };
    let changed = relist;
    for (const [volume, quads] of this.#near) {
      if (quads.update(volume.toCells(eye), limits)) changed = true;
      if (!quads.settled) this.#settledAt = undefined;
    }
    return changed;
  }

  #follow(chosen: ReadonlyMap<Volume, number>): void {
    const before = this.#near;
    this.#listedFor = chosen;
    this.#near = new Map();
    for (const [volume, quads] of before) if (!chosen.has(volume)) quads.release();
    for (const volume of chosen.keys()) {
      this.#near.set(volume, before.get(volume) ?? new NearQuads(volume.scene, this.#looks!));
    }
  }

  #upload({ device }: Frame): void {
    const quads = this.#quads,
      squares = this.#squares,
      buffers = () => this.#buffers ??= createBuffers(this.#storage);
    quads.begin();
    squares.begin();
    this.#near.forEach((near, volume) => {
      const index = this.#listedFor!.get(volume)!;
      near.blocks.forEach((block) => quads.add(block, index));
      near.eachDrapeWithin(this.#drapeReach, (block) => squares.add(block, index));
    });
    if (quads.send(device.queue, () => buffers().quads)) this.#shapedFor = undefined;
    if (squares.send(device.queue, () => buffers().squares)) this.#shapedFor = this.#fittedAt = undefined;
  }

  #needsFitting({ index, world: { heap } }: Frame): boolean {
    if (this.#squares.count === 0 || this.#fittedAt === heap.uploadedBytes) return false;
    return this.#fittedAt === undefined || index % REFIT_FRAMES === 0;
  }
}

function createBuffers(storage: NamedBuffers): Buffers {
  const side = PATCH_CELLS + 1, indexBytes = MAX_PATCHES * 6 * PATCH_CELLS ** 2 * Uint32Array.BYTES_PER_ELEMENT;
  const indices = storage.sized("reliefIndices", indexBytes, GPUBufferUsage.INDEX);
  storage.sized("reliefPatches", MAX_PATCHES * structBytes(reliefTypes, "Patch"));
  storage.sized("reliefVertices", MAX_PATCHES * side ** 2 * structBytes(reliefTypes, "ReliefVertex"));
  const work = storage.sized("reliefWork", NO_WORK.byteLength, GPUBufferUsage.INDIRECT);
  storage.sized("drapeCorners", 4 * SQUARES.most * structBytes(reliefTypes, "DrapeCorner"));
  const squares = storage.sized("drapeSquares", SQUARES.most * structBytes(reliefTypes, "DrapeSquare"));
  return { indices, work, squares, quads: storage.sized("reliefQuads", QUADS.most * structBytes(reliefTypes, "Quad")) };
}
