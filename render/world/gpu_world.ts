import { MAX_VOLUMES } from "@coppice/shaders/internal";
import { BLOCK_VOXELS } from "@coppice/units";
import { type Box, boxUnion, length, scale, subtract, type Vec3, Volume, type VoxelScene } from "@coppice/voxel";
import { scaled, turnedBox } from "@coppice/voxel/internal";
import { GpuError } from "../device.ts";
import type { GpuTools, Programs } from "../gpu/programs.ts";
import { largestOnScreen } from "./apparent_size.ts";
import { type DetailRule, FULL_DETAIL } from "./gpu_chunk.ts";
import { Heap, HeapFull } from "./heap.ts";
import { SceneMirror } from "./scene_mirror.ts";
import { TypeTable } from "./type_table.ts";
import { VolumeList } from "./volume_list.ts";
import { VolumeRecord } from "./volume_record.ts";

/** Where the search for a reach that fits starts, in cells, and how fast it closes in. */
const WIDEST_REACH = 2 ** 14;
const REACH_STEP = 0.8;
/** Blocks this many times the reach away keep no table either. */
const TABLE_REACHES = 4;
/** A volume this many cells wide is left out at the reach, and one twice as wide twice as far off. */
const NARROWEST_AT_REACH = 32;
/** While memory is short, detail follows the camera once in this many frames. */
const REVIEW_FRAMES = 30;
/** Below this share of the heap, detail may reach further again. */
const ROOMY = 0.6;

/**
 * The volumes of a frame, on the GPU. Volumes of one scene share one copy of its bricks. Short of memory, it coarsens the
 * blocks that are smallest on screen, and leaves out the smallest volumes.
 */
export class GpuWorld {
  /** The memory that the voxels are in. */
  readonly heap: Heap;
  /** The voxel types in use. */
  readonly types: TypeTable;
  /** The volumes as shaders know them. */
  readonly list: VolumeList;
  /** The metres round all that was edited since the frame before. */
  edited: Box | undefined;
  /** The metres round each tile that has come or gone since then. */
  readonly swapped: Box[] = [];
  readonly #programs: Programs;
  /** The world and the further volumes, as they were last given. */
  #volumes: readonly Volume[] = [];
  /** Those that are not left out. */
  #records: readonly VolumeRecord[] = [];
  /** One of those for each scene, whose place decides the scene's detail. */
  #leaders: readonly VolumeRecord[] = [];
  /** Blocks within this many of their own cells from the camera keep every voxel. */
  #reach = Infinity;
  #frames = 0;
  /** That of the worlds that have been uploaded. */
  #voxelSize: number | undefined;

  /** Keeps its buffers in `resources`. */
  constructor(tools: GpuTools, budgetBytes: number, pageBytes?: number) {
    const { device, resources, programs } = tools;
    this.#programs = programs;
    this.heap = new Heap(device, resources, budgetBytes, pageBytes);
    this.types = new TypeTable(tools);
    this.list = new VolumeList(device, resources);
  }

  /** Whether far detail has been given up to fit the budget. */
  get coarsened(): boolean {
    return this.#reach < Infinity;
  }

  /**
   * Has a streamed world's tiles encoded by its workers and uploaded as they come, ahead of its first frame. It does
   * nothing while it holds another world, which may still be drawn.
   */
  anticipate(world: VoxelScene, others: readonly Volume[]): void {
    if (world.streaming && this.#volumes.length === 0) this.#follow(world, others, [0, 0, 0]);
  }

  /** Brings the heap up to date with a world and further volumes, for a camera at `eye`. */
  upload(world: VoxelScene, others: readonly Volume[], eye: Vec3): void {
    // In a still world this makes no garbage, which is why its loops count and nothing here makes a closure.
    if (!this.#follows(world, others)) this.#follow(world, others, eye);
    this.#voxelSize = world.world.voxelSize;
    if (this.types.follow(world.palette)) {
      this.#keepOnly([]);
      this.#choose(eye);
    }
    this.#uploadAll(eye);
    this.heap.flush();
  }

  /** Then describes them to the shaders: their voxel types, and their places as that camera sees them. */
  publish(eye: Vec3): void {
    this.types.upload();
    this.edited = undefined;
    this.swapped.length = 0;
    for (let i = 0; i < this.#leaders.length; i++) {
      const { volume, mirror } = this.#leaders[i]!, cells = mirror.takeEdited();
      if (cells) this.#noteEdit(worldBox(volume, cells));
      while (mirror.swapped.length > 0) this.swapped.push(worldBox(volume, mirror.swapped.pop()!));
    }
    this.list.update(this.#records, eye);
  }

  /**
   * Has the shaders linked for what it holds, with pages for at least `heapBytes`. They only ever gain built-in patterns and
   * pages, so going back to an earlier world builds nothing.
   */
  chooseVariant(heapBytes: number = 0): void {
    const { heap, types } = this, { variant } = this.#programs, { currents } = types, patterns = types.patterns.variant;
    const heapPages = Math.max(variant.heapPages, heap.pageCount, heap.pagesFor(heapBytes));
    if (variant.heapPages === heapPages && variant.patterns === patterns.patterns && variant.currents === currents) {
      return;
    }
    this.#programs.variant = { heapPages, pageShift: heap.pageShift, currents, ...patterns };
  }

  /** Forgets every volume, and the voxel size. */
  reset(): void {
    this.#keepOnly(this.#volumes = []);
    this.list.update(this.#records, [0, 0, 0]);
    this.types.reset();
    this.#reach = Infinity;
    this.#frames = 0;
    this.#voxelSize = undefined;
  }

  /** Frees its buffers. */
  destroy(): void {
    this.#keepOnly(this.#volumes = []);
    for (const part of [this.heap, this.types, this.list]) part.destroy();
  }

  #follows(world: VoxelScene, others: readonly Volume[]): boolean {
    const volumes = this.#volumes;
    if (volumes.length !== others.length + 1 || volumes[0]!.scene !== world) return false;
    for (let i = 0; i < others.length; i++) if (volumes[i + 1] !== others[i]) return false;
    return true;
  }

  #follow(world: VoxelScene, others: readonly Volume[], eye: Vec3): void {
    const [main] = this.#volumes;
    checkVolumes(world, others, this.#voxelSize);
    // A new mirror looks up its scene's types at once, so the palette comes first.
    if (this.types.follow(world.palette)) this.#keepOnly([]);
    this.#volumes = [main?.scene === world ? main : new Volume(world), ...others];
    this.#choose(eye);
  }

  /** Whether some volumes may have to be left out. */
  get #selective(): boolean {
    return this.coarsened || this.#volumes.length > MAX_VOLUMES;
  }

  #choose(eye: Vec3): void {
    const [main, ...others] = this.#volumes,
      limits = { most: MAX_VOLUMES - 1, least: NARROWEST_AT_REACH / this.#reach };
    this.#keepOnly([main!, ...this.#selective ? largestOnScreen(others, (volume) => volume, eye, limits) : others]);
  }

  #keepOnly(volumes: readonly Volume[]): void {
    const records = new Map(this.#records.map((record) => [record.volume, record]));
    const mirrors = new Map(this.#leaders.map(({ volume, mirror }) => [volume.scene, mirror]));
    const leaders = new Map<VoxelScene, VolumeRecord>();
    this.#records = [...new Set(volumes)].map((volume) => {
      const { scene } = volume, leader = leaders.get(scene);
      const mirror = leader?.mirror ?? mirrors.get(scene) ?? new SceneMirror(scene, this.heap, this.types);
      const record = records.get(volume) ?? new VolumeRecord(volume, mirror);
      if (!leader) leaders.set(scene, record);
      return record;
    });
    for (const [scene, mirror] of mirrors) if (!leaders.has(scene)) mirror.release();
    this.#leaders = [...leaders.values()];
  }

  #uploadAll(eye: Vec3): void {
    if (this.#selective && ++this.#frames % REVIEW_FRAMES === 0) {
      const reach = this.heap.usedBytes < ROOMY * this.heap.capacityBytes ? this.#reach / REACH_STEP : this.#reach;
      this.#reachOut(reach > WIDEST_REACH ? Infinity : reach, eye);
    }
    while (!this.#tryUpload(eye)) {
      if (this.#reach < 1) {
        throw new GpuError(`Cannot fit even the coarsest form of the world in ${this.heap.capacityBytes} bytes`);
      }
      this.#reachOut(Math.min(this.#reach * REACH_STEP, WIDEST_REACH), eye);
    }
  }

  /** Returns false if the heap filled up. */
  #tryUpload(eye: Vec3): boolean {
    try {
      for (let i = 0; i < this.#leaders.length; i++) {
        const { volume, mirror } = this.#leaders[i]!;
        if (this.coarsened) mirror.rule = detailRule(volume, eye, this.#reach);
        mirror.update();
      }
      return true;
    } catch (error) {
      if (error instanceof HeapFull) return false;
      throw error;
    }
  }

  #reachOut(reach: number, eye: Vec3): void {
    this.#reach = reach;
    this.#choose(eye);
    for (const { volume, mirror } of this.#leaders) {
      mirror.applyDetail(reach === Infinity ? FULL_DETAIL : detailRule(volume, eye, reach));
    }
  }

  #noteEdit(box: Box): void {
    this.edited = boxUnion(this.edited ?? box, box);
  }
}

/** The world's metres round a box of a volume's cells. */
function worldBox({ cellSize, position, rotation }: Volume, cells: Box): Box {
  return turnedBox(scaled(cells, cellSize), position, rotation);
}

function detailRule(volume: Volume, eye: Vec3, reach: number): DetailRule {
  const eyeCells = volume.toCells(eye);
  return (x, y, z) => {
    const distance = length(subtract(scale([x + 0.5, y + 0.5, z + 0.5], BLOCK_VOXELS), eyeCells));
    return distance < reach ? "voxels" : distance < reach * TABLE_REACHES ? "bricks" : "block";
  };
}

function checkVolumes(world: VoxelScene, others: readonly Volume[], sizeSoFar: number | undefined): void {
  const { voxelSize } = world.world;
  if (voxelSize !== (sizeSoFar ?? voxelSize)) {
    throw new Error(`Cannot draw a world of ${voxelSize} m voxels after one of ${sizeSoFar} m: call resetWorld first`);
  }
  for (const { scene } of others) {
    if (scene.palette !== world.palette) throw new Error("Cannot draw a volume whose palette is not the world's");
    if (scene.world.voxelSize !== voxelSize) {
      throw new Error(`Cannot draw a volume of ${scene.world.voxelSize} m voxels in a world of ${voxelSize} m voxels`);
    }
  }
}
