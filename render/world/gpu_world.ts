import { MAX_VOLUMES } from "@coppice/shaders/internal";
import { type Box, boxUnion, length, subtract, type Vec3, Volume, type VoxelScene } from "@coppice/voxel";
import { GpuError } from "../device.ts";
import type { Resources } from "../gpu/programs.ts";
import type { DetailRule } from "./gpu_chunk.ts";
import { Heap, HeapFull } from "./heap.ts";
import { SceneMirror } from "./scene_mirror.ts";
import { TypeTable } from "./type_table.ts";
import { VolumeList } from "./volume_list.ts";
import { worldBox } from "./volume_record.ts";

/** Where the search for a reach that fits starts, in cells, and how fast it closes in. */
const WIDEST_REACH = 2 ** 14;
const REACH_STEP = 0.8;
/** Blocks this many times the reach away keep no table either. */
const TABLE_REACHES = 4;
/** While memory is short, detail follows the camera once in this many frames. */
const REVIEW_FRAMES = 30;
/** Below this share of the heap, detail may reach further again. */
const ROOMY = 0.6;

/** The volumes of a frame, on the GPU. Short of memory, it coarsens the blocks that are smallest on screen. */
export class GpuWorld {
  /** The memory that the voxels are in. */
  readonly heap: Heap;
  /** The voxel types in use. */
  readonly types: TypeTable;
  /** The volumes that hold something, in the order of the GPU's list. */
  drawn: readonly Volume[] = [];
  /** The metres round all that was edited since the frame before. */
  edited: Box | undefined;
  readonly #list: VolumeList;
  readonly #mirrors = new Map<VoxelScene, SceneMirror>();
  #main: Volume | undefined;
  /** Blocks within this many of their own cells from the camera keep every voxel. */
  #reach = Infinity;
  #frames = 0;

  /** Keeps its buffers in `resources`. */
  constructor(device: GPUDevice, resources: Resources, budgetBytes: number, pageBytes?: number) {
    this.heap = new Heap(device, resources, budgetBytes, pageBytes);
    this.types = new TypeTable(device, resources);
    this.#list = new VolumeList(device, resources);
  }

  /** Whether far detail has been given up to fit the budget. */
  get coarsened(): boolean {
    return this.#reach < Infinity;
  }

  /** Brings the GPU up to date with a world and further volumes, for a camera at `eye`. */
  update(world: VoxelScene, others: readonly Volume[], eye: Vec3): void {
    checkVolumes(world, others, this.#main?.scene.world.voxelSize);
    if (this.#main?.scene !== world) this.#main = new Volume(world);
    const volumes = [this.#main, ...others];
    if (this.types.follow(world.palette)) this.#keepOnly([]);
    this.#keepOnly(volumes);
    this.#upload(volumes, eye);
    this.heap.flush();
    this.types.upload();

    this.edited = undefined;
    this.drawn = volumes.filter(({ scene }) => this.#mirrors.get(scene)!.grid);
    for (const volume of volumes) this.#noteEdits(volume);
    this.drawn.forEach((volume, index) => this.#list.set(index, volume, this.#mirrors.get(volume.scene)!, eye));
    this.#list.upload(this.drawn.length);
  }

  /** Forgets every volume, and the voxel size. */
  reset(): void {
    this.#keepOnly([]);
    this.#main = undefined;
    this.drawn = [];
    this.#reach = Infinity;
  }

  /** Frees its buffers. */
  destroy(): void {
    this.reset();
    for (const part of [this.heap, this.types, this.#list]) part.destroy();
  }

  #keepOnly(volumes: readonly Volume[]): void {
    const scenes = new Set(volumes.map((volume) => volume.scene));
    for (const [scene, mirror] of this.#mirrors) {
      if (scenes.has(scene)) continue;
      mirror.release();
      this.#mirrors.delete(scene);
    }
    for (const scene of scenes) {
      if (!this.#mirrors.has(scene)) this.#mirrors.set(scene, new SceneMirror(scene, this.heap, this.types));
    }
  }

  #upload(volumes: readonly Volume[], eye: Vec3): void {
    const each = (step: "applyDetail" | "update"): void => {
      for (const volume of volumes) this.#mirrors.get(volume.scene)![step](detailRule(volume, eye, this.#reach));
    };
    if (this.coarsened && ++this.#frames % REVIEW_FRAMES === 0) {
      if (this.heap.usedBytes < ROOMY * this.heap.capacityBytes) this.#reach /= REACH_STEP;
      if (this.#reach > WIDEST_REACH) this.#reach = Infinity;
      each("applyDetail");
    }
    while (true) {
      try {
        return each("update");
      } catch (error) {
        if (!(error instanceof HeapFull)) throw error;
      }
      if (this.#reach < 1) {
        throw new GpuError(`Cannot fit even the coarsest form of the world in ${this.heap.capacityBytes} bytes`);
      }
      this.#reach = Math.min(this.#reach * REACH_STEP, WIDEST_REACH);
      each("applyDetail");
    }
  }

  #noteEdits(volume: Volume): void {
    const cells = this.#mirrors.get(volume.scene)!.takeEdited();
    if (!cells) return;
    const box = worldBox(volume, cells);
    this.edited = boxUnion(this.edited ?? box, box);
  }
}

function detailRule(volume: Volume, eye: Vec3, reach: number): DetailRule {
  if (reach === Infinity) return () => "voxels";
  const eyeCells = volume.toCells(eye);
  return (centre) => {
    const distance = length(subtract(centre, eyeCells));
    return distance < reach ? "voxels" : distance < reach * TABLE_REACHES ? "bricks" : "block";
  };
}

function checkVolumes(world: VoxelScene, others: readonly Volume[], sizeSoFar: number | undefined): void {
  const { voxelSize } = world.world;
  if (voxelSize !== (sizeSoFar ?? voxelSize)) {
    throw new Error(`Cannot draw a world of ${voxelSize} m voxels after one of ${sizeSoFar} m: call resetWorld first`);
  }
  if (others.length >= MAX_VOLUMES) {
    throw new RangeError(`Cannot draw ${others.length} volumes: the most is ${MAX_VOLUMES - 1}`);
  }
  for (const { scene } of others) {
    if (scene.palette !== world.palette) throw new Error("Cannot draw a volume whose palette is not the world's");
    if (scene.world.voxelSize !== voxelSize) {
      throw new Error(`Cannot draw a volume of ${scene.world.voxelSize} m voxels in a world of ${voxelSize} m voxels`);
    }
  }
}
