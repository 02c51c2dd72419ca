// A viewer who flies over a streamed scene in real time, with the rings following on workers and the GPU kept up to date.
import type { BuiltScene } from "@coppice/assets";
import type { Camera } from "@coppice/render";
import { add, scale, type Vec3 } from "@coppice/voxel";
import { GpuWatch } from "../../render/device.ts";
import { Programs } from "../../render/gpu/programs.ts";
import { GpuWorld } from "../../render/world/gpu_world.ts";
import { threadMs } from "./_thread_time.ts";
import { watchHoles } from "./coverage.ts";
import type { Screen } from "./frames.ts";

export const FRAMES_A_SECOND = 60;
const GPU_BYTES = 2 ** 30;
const FRAMES_A_SAMPLE = 10;

/** A straight line from a scene's first camera. */
export interface Route {
  readonly heading: Vec3;
  readonly metresASecond: number;
  /** Metres above the ground or the water. */
  readonly altitude: number;
}

/** Milliseconds of one frame on the main thread. */
export interface FrameTime {
  /** In `Streamer.update`, which also uploads the tiles that are coming. */
  readonly update: number;
  /** In the renderer. */
  readonly render: number;
  /** Processor time from then until the next frame: the workers' messages, and collecting garbage. */
  readonly between: number;
  /** Processor time for all three, which other programs on the machine disturb less. */
  readonly processor: number;
}

/** How things stand, now and then. */
export interface Sample {
  readonly ringBytes: number;
  readonly gpuBytes: number;
  /** The changes that are needed and not yet made. */
  readonly backlog: number;
  /** The share of their full radii that the memory budget leaves the rings. */
  readonly reach: number;
  /** How far full detail reaches straight ahead, in whole metres. */
  readonly detailAhead: number;
  /** The width in voxels of the cells under the viewer. */
  readonly cellUnderfoot: number;
}

/** The GPU's side of a frame. */
interface Display extends Disposable {
  show(camera: Camera): void;
  usedBytes(): number;
}

function drawing(screen: Screen, built: BuiltScene): Display {
  return {
    show: (camera) => screen.renderer.render(built, camera, screen.target),
    usedBytes: () => screen.renderer.memory.usedBytes,
    [Symbol.dispose]: () => {},
  };
}

/** Does all that a renderer does with voxels before it draws. */
function uploading({ renderer: { device } }: Screen, built: BuiltScene): Display {
  const gpu = new GpuWorld({ device, resources: {}, programs: new Programs(device, new GpuWatch(device)) }, GPU_BYTES);
  gpu.anticipate(built.world, built.volumes);
  return {
    show({ position }) {
      gpu.upload(built.world, built.volumes, position);
      gpu.publish(position);
      device.queue.submit([]);
    },
    usedBytes: () => gpu.heap.usedBytes,
    [Symbol.dispose]: () => gpu.destroy(),
  };
}

/** A viewer on a route, and a record of its frames. */
export class Flight implements Disposable {
  readonly times: FrameTime[] = [];
  /** The share of the map that has no ground on it now. */
  readonly holes: () => number;
  /** How many of the recorded frames had a hole, or ground in two rings. */
  framesWithHoles = 0;
  readonly #built: BuiltScene;
  readonly #route: Route;
  #display: Display | undefined;
  /** Metres along the line, and which way along it the viewer faces. */
  #along = 0;
  #direction = 1;
  #nextFrame = 0;

  constructor(built: BuiltScene, route: Route) {
    this.#built = built;
    this.#route = route;
    this.holes = watchHoles(built);
  }

  get camera(): Camera {
    const [x, , z] = this.#place(0), [targetX, , targetZ] = this.#place(1);
    const y = Math.max(this.#built.altitude(x, z), 0) + this.#route.altitude;
    return { position: [x, y, z], target: [targetX, y - 0.1, targetZ] };
  }

  /** Starts showing frames, once the shaders are built. A software driver is too slow to draw, and is only uploaded to. */
  async showOn(screen: Screen): Promise<void> {
    if (screen.software) return void (this.#display = uploading(screen, this.#built));
    let ready = false;
    await Promise.all([screen.prepare(this.#built).finally(() => ready = true), this.hover(() => ready)]);
    this.#display = drawing(screen, this.#built);
  }

  /** Stays where it is until `done`. These frames are not recorded. */
  async hover(done: () => boolean): Promise<void> {
    do await this.#frame(); while (!done());
  }

  /** Flies along the line, or with a direction of -1 back, and returns the samples taken on the way. */
  async fly(seconds: number, direction: 1 | -1): Promise<Sample[]> {
    const samples: Sample[] = [];
    this.#direction = direction;
    for (let frame = 1; frame <= seconds * FRAMES_A_SECOND; frame++) {
      this.#along += direction * this.#route.metresASecond / FRAMES_A_SECOND;
      this.times.push(await this.#frame());
      if (this.holes() !== 0) this.framesWithHoles++;
      if (frame % FRAMES_A_SAMPLE === 0) samples.push(this.#sample());
    }
    return samples;
  }

  /** Whether there is full detail so many metres ahead. */
  hasDetail(metres: number): boolean {
    const place = this.#place(metres);
    return this.#built.streamer.isReady({ min: place, max: place });
  }

  [Symbol.dispose](): void {
    this.#built.streamer.close();
    this.#display?.[Symbol.dispose]();
  }

  #place(ahead: number): Vec3 {
    return add(this.#built.cameras[0].position, scale(this.#route.heading, this.#along + this.#direction * ahead));
  }

  async #frame(): Promise<FrameTime> {
    const { camera } = this, threadStart = threadMs(), start = performance.now();
    this.#built.streamer.update([camera]);
    const updated = performance.now();
    this.#display?.show(camera);
    const shown = performance.now(), resting = threadMs();
    // Timers fire late, and the flight must not slow down for it.
    this.#nextFrame = Math.max(this.#nextFrame + 1000 / FRAMES_A_SECOND, shown);
    await new Promise((resume) => setTimeout(resume, this.#nextFrame - shown));
    const end = threadMs();
    return { update: updated - start, render: shown - updated, between: end - resting, processor: end - threadStart };
  }

  #sample(): Sample {
    const { streamer, volumes, altitude } = this.#built, { bytes: ringBytes, pending: backlog, reach } = streamer.stats;
    let detailAhead = 0;
    while (this.hasDetail(detailAhead)) detailAhead++;
    const [x, , z] = this.#place(0), buried: Vec3 = [x, altitude(x, z) - 1, z];
    const ring = volumes.find((volume) => volume.scene.get(...add(volume.toCells(buried), [0, -1, 0])));
    return {
      ringBytes,
      backlog,
      reach,
      detailAhead,
      cellUnderfoot: ring?.cellVoxels ?? 1,
      gpuBytes: this.#display!.usedBytes(),
    };
  }
}
