import { hasTextures } from "./actors/actor_source.ts";
import { atmosphereOf } from "./atmosphere.ts";
import { type Camera, lensOf, type Size } from "./camera.ts";
import type { GpuWatch } from "./device.ts";
import type { Frame, Gpu, Needs, Pass } from "./frame.ts";
import { FrameUniforms } from "./frame_uniforms.ts";
import { Commands } from "./gpu/commands.ts";
import type { PassTimer } from "./gpu/pass_timer.ts";
import type { Recipe } from "./gpu/program.ts";
import { Programs } from "./gpu/programs.ts";
import { hasParticles } from "./particles/emitters.ts";
import { geometryPasses, lightingPasses } from "./passes/list.ts";
import { present, presentRecipe, takesPicture } from "./passes/present.ts";
import type { Quality } from "./quality.ts";
import { actorsOf, checkStage, NONE, type Stage } from "./stage.ts";
import { type LensPoint, viewFrom } from "./still.ts";
import { Targets } from "./targets.ts";
import { GpuWorld } from "./world/gpu_world.ts";

/** One frame to draw. */
export interface Shot {
  /** What it shows. */
  readonly stage: Stage;
  /** From where. */
  readonly camera: Camera;
  /** The size of the picture. */
  readonly output: Size;
  /** What it spends its time on. */
  readonly quality: Quality;
  /** Where a live frame goes. Without one, it is a sample of a still. */
  readonly target?: GPUTexture;
  /** How many samples the still has. */
  readonly samples?: number;
  /** The point of the lens that this one is seen from; by default, its middle. */
  readonly through?: LensPoint;
  /** Whether the still leaves out the sky. */
  readonly transparent?: boolean;
  /** Whether to stop once each pixel's surface is known. */
  readonly unlit?: boolean;
  /** Times its passes. */
  readonly timer?: PassTimer;
}

/** Is told how many of the shaders that were missing have been built. */
export type BuildProgress = (done: number, total: number) => void;

/**
 * The most threads in one submission of a still. Windows resets a GPU that spends two seconds on one, and the dearest
 * pass takes an H200 under a millisecond over so many.
 */
const STILL_THREADS = 2 ** 20;
/** Prepared shaders can read this much of the heap, so that few worlds ever outgrow them. */
const PREPARED_HEAP_BYTES = 2 ** 30;
/** Shaders for the heap's next page are begun while it could still grow by this factor without it. */
const HEAP_HEADROOM = 1.5;
const ANY_LIVE_FRAME: Omit<Needs, "textures" | "particles"> = {
  still: false,
  actors: true,
  grass: true,
  relief: true,
  horizon: true,
  beams: true,
};

/** Turns shots into submitted frames. It owns the passes, and all that lasts from one frame to the next. */
export class FrameEncoder {
  /** The voxels on the GPU. */
  readonly world: GpuWorld;
  readonly #gpu: Gpu;
  readonly #watch: GpuWatch;
  readonly #uniforms: FrameUniforms;
  readonly #geometryPasses: readonly Pass[];
  readonly #allPasses: readonly Pass[];
  #targets: Targets | undefined;
  #frameIndex = 0;
  /** Whether live frames have shaders to go on with while newer ones are built. */
  #started = false;

  /** Keeps at most `voxelBytes` of voxels, in buffers of `pageBytes`. */
  constructor(device: GPUDevice, watch: GpuWatch, voxelBytes: number, pageBytes?: number) {
    const smooth = { magFilter: "linear", minFilter: "linear" } as const;
    const resources = {
      clampSampler: device.createSampler(smooth),
      repeatSampler: device.createSampler({
        ...smooth,
        addressModeU: "repeat",
        addressModeV: "repeat",
        addressModeW: "repeat",
      }),
    };
    const programs = new Programs(device, watch);
    this.world = new GpuWorld({ device, resources, programs }, voxelBytes, pageBytes);
    this.#watch = watch;
    this.#gpu = { device, resources, programs, world: this.world };
    this.#uniforms = new FrameUniforms(this.#gpu);
    this.#geometryPasses = geometryPasses(this.#gpu);
    this.#allPasses = [...this.#geometryPasses, ...lightingPasses(this.#gpu)];
  }

  /** The textures of the last frame. */
  get targets(): Targets {
    return this.#targets!;
  }

  /** Builds all that live frames can need of any stage with this palette and such things on it, for targets of these formats. */
  async prepareLive(
    stage: Stage,
    formats: readonly GPUTextureFormat[],
    onProgress?: BuildProgress,
  ): Promise<void> {
    const { programs, world: { types } } = this.#gpu;
    types.expect(stage.world.palette);
    await types.patterns.settle({ strict: false });
    this.world.chooseVariant(PREPARED_HEAP_BYTES);
    const needs = {
      ...ANY_LIVE_FRAME,
      textures: hasTextures(stage.actors),
      particles: hasParticles(stage),
      hooks: stage.hooks,
      altitude: stage.altitude,
    };
    const recipes = [...this.#recipes(this.#allPasses, needs), ...formats.map(presentRecipe)];
    await programs.build([...recipes, ...types.leafRecipes], onProgress);
    this.#watch.capture(() => {
      types.bakeLeaves();
      for (const pass of this.#allPasses) pass.warm?.();
    });
    this.#started = true;
  }

  /** Uploads a still's voxels, and builds no more than it needs: on a software driver, each shader takes seconds. */
  async prepareStill({ stage, camera, output, quality, unlit }: Shot): Promise<void> {
    const { device, programs, world } = this.#gpu;
    Targets.check(device, output);
    checkStage(stage);
    lensOf(camera, output);
    const actors = actorsOf(stage, camera.position);
    this.#watch.capture(() => this.#upload(stage, camera));
    await world.types.patterns.settle({ strict: true });
    this.world.chooseVariant();
    const needs = {
      still: true,
      actors: actors.length > 0,
      textures: hasTextures(actors),
      grass: quality.grass > 0 && world.types.grassy,
      // Whether any face is near enough to be displaced is known only once it is drawn.
      relief: false,
      particles: hasParticles({ ...stage, actors }),
      hooks: stage.hooks,
      altitude: stage.altitude,
      horizon: stage.horizon !== undefined,
      beams: atmosphereOf(stage.sun, stage.sky).shafts > 0,
    };
    await programs.build([...this.#recipes(this.#passesOf(unlit), needs), ...world.types.leafRecipes]);
  }

  /** Encodes and submits one frame. */
  draw(shot: Shot): void {
    this.#watch.capture(() => {
      let followed = false;
      const frame: Frame = this.#begin(shot, () => {
        if (!followed) this.#uniforms.follow(frame);
        followed = true;
        for (const { buffer, firstRow } of frame.commands.finish()) {
          this.#uniforms.upload(firstRow);
          frame.device.queue.submit([buffer]);
        }
      });
      const passes = this.#passesOf(shot.unlit);
      for (let i = 0; i < passes.length; i++) passes[i]!.encode(frame);
      if (shot.target && shot.target !== frame.display) present(frame, frame.display, shot.target);
      frame.submit();
      this.#started ||= !frame.still;
    });
  }

  /** Drops what earlier frames have gathered. */
  resetHistory(): void {
    this.#frameIndex = 0;
  }

  /** Forgets the world, and frees its voxels. */
  resetWorld(): void {
    this.world.reset();
    for (const pass of this.#allPasses) pass.reset?.();
    this.resetHistory();
  }

  /** Frees everything on the GPU. */
  destroy(): void {
    for (const part of [...this.#allPasses, this.world, this.#uniforms, this.#targets]) part?.destroy?.();
  }

  #passesOf(unlit: boolean | undefined): readonly Pass[] {
    return unlit ? this.#geometryPasses : this.#allPasses;
  }

  #recipes(passes: readonly Pass[], needs: Needs): Recipe[] {
    return passes.flatMap((pass) => pass.recipes(needs));
  }

  #begin(shot: Shot, submit: () => void): Frame {
    const { stage, camera, output, quality, target, samples = 1, timer, unlit, transparent = false } = shot;
    checkStage(stage);
    const still = !target, atmosphere = atmosphereOf(stage.sun, stage.sky);
    const { eye, lens } = viewFrom(camera, output, shot.through);
    const traced = {
      width: Math.ceil(output.width * quality.resolution),
      height: Math.ceil(output.height * quality.resolution),
    };
    this.#fitTargets(output, quality, still);
    this.#updateWorld(stage, camera, still);
    this.world.publish(eye);
    // A hook is promised a picture that it can read and draw on.
    const direct = target && !stage.hooks && takesPicture(target) ? target : undefined;
    this.targets.advance(direct);
    // Spreading these into the frame would make several times the garbage.
    const { device, resources, programs, world } = this.#gpu;
    return {
      device,
      resources,
      programs,
      world,
      stage,
      actors: actorsOf(stage, camera.position),
      camera,
      eye,
      lens,
      traced,
      output,
      pixelAngle: 2 * lens.halfHeight / traced.height,
      outputPixelAngle: 2 * lens.halfHeight / output.height,
      still,
      lit: !unlit,
      transparent,
      quality,
      atmosphere,
      index: this.#frameIndex++,
      samples,
      lights: (stage.lights ?? NONE).slice(),
      commands: new Commands(device, still ? STILL_THREADS : Infinity, timer),
      display: direct ?? this.targets.texture("display"),
      submit,
      farTiles: false,
      rasterised: false,
      grassy: false,
      farActors: false,
      actorCount: 0,
      particleCount: 0,
    };
  }

  #fitTargets({ width, height }: Size, { bounceStride }: Quality, still: boolean): void {
    const shape = { width, height, bounceStride, still }, { device, resources } = this.#gpu;
    if (this.#targets?.fits(shape)) return;
    Targets.check(device, shape);
    // The old ones go first, so that a device that has room for either is not asked for both.
    this.#targets?.destroy();
    this.#targets = new Targets(device, resources, shape);
    this.resetHistory();
  }

  #updateWorld(stage: Stage, camera: Camera, still: boolean): void {
    const { world, programs } = this.#gpu;
    // Tiles bring their patterns a few at a time, and each lot would otherwise be another build of the largest shader.
    if (!still) world.types.expect(stage.world.palette);
    this.#upload(stage, camera);
    programs.pagesToServe = this.#started && !still ? world.heap.pageCount : undefined;
    this.world.chooseVariant(still ? 0 : world.heap.usedBytes * HEAP_HEADROOM);
  }

  #upload(stage: Stage, camera: Camera): void {
    this.world.upload(stage.world, stage.volumes ?? NONE, camera.position);
    for (let i = 0; i < this.#allPasses.length; i++) this.#allPasses[i]!.upload?.(stage);
  }
}
