import { type ShaderModule, TILE_PIXELS } from "@coppice/shaders/internal";
import type { Vec3 } from "@coppice/voxel";
import type { Atmosphere } from "./atmosphere.ts";
import type { Lens } from "./camera.ts";
import type { Commands } from "./gpu/commands.ts";
import type { Programs, Resources } from "./gpu/programs.ts";
import type { Quality } from "./quality.ts";
import type { PointLight, Stage } from "./stage.ts";
import type { TargetShape } from "./targets.ts";
import type { GpuWorld } from "./world/gpu_world.ts";

const PIXELS_A_LIST_GROUP = 512, MAX_LIST_GROUPS = 8192;

/** What lasts from frame to frame, and every pass shares. */
export interface Gpu {
  /** The device. */
  readonly device: GPUDevice;
  /** Compiled shaders. */
  readonly programs: Programs;
  /** Buffers, textures and samplers by the names that shaders bind. A pass adds its own. */
  readonly resources: Resources;
  /** The volumes. */
  readonly world: GpuWorld;
}

/** One frame, as it is being encoded. */
export interface Frame extends Gpu {
  /** What is drawn. */
  readonly stage: Stage;
  /** The camera's place. The GPU measures every position from here. */
  readonly eye: Vec3;
  /** Its axes. */
  readonly lens: Lens;
  /** The angle that a pixel spans, in radians. */
  readonly pixelAngle: number;
  /** The size of the frame's textures. */
  readonly shape: TargetShape;
  /** The settings. */
  readonly quality: Quality;
  /** The light of the hour. */
  readonly atmosphere: Atmosphere;
  /** Frames since history was dropped. */
  readonly index: number;
  /** How many frames a still averages; 1 when live. */
  readonly samples: number;
  /** The stage's lamps. A pass may add to them: they are sent after all passes are encoded. */
  readonly lights: PointLight[];
  /** Where commands go. */
  readonly commands: Commands;
  /** Whether anything was rasterised. */
  rasterised: boolean;
  /** Whether grass was drawn. */
  grassy: boolean;
}

/** One step of a frame. */
export interface Pass {
  /** Adds its commands to the frame. */
  encode(frame: Frame): void;
  /** Forgets what it knows of the world. */
  reset?(): void;
  /** Frees what it holds on the GPU. */
  destroy?(): void;
}

/** Runs a compute shader, timed under `name`. */
export function dispatch(frame: Frame, name: string, shader: ShaderModule, groupsX: number, groupsY: number = 1): void {
  const program = frame.programs.compute(name, shader), pass = frame.commands.compute(name);
  pass.setPipeline(program.pipeline);
  pass.setBindGroup(0, program.bindGroup(frame.resources));
  pass.dispatchWorkgroups(groupsX, groupsY);
}

/**
 * Runs a compute shader whose threads loop over a list that only the GPU knows the length of. That is quicker than an
 * indirect dispatch, which WebGPU checks with a pass of its own. Larger pictures have longer lists, and get more threads.
 */
export function dispatchList(frame: Frame, name: string, shader: ShaderModule): void {
  const { width, height } = frame.shape;
  dispatch(frame, name, shader, Math.min(Math.ceil(width * height / PIXELS_A_LIST_GROUP), MAX_LIST_GROUPS));
}

/** Runs a compute shader once for each rectangle of so many pixels across and down. */
export function dispatchScreen(
  frame: Frame,
  name: string,
  shader: ShaderModule,
  across: number = 1,
  down: number = across,
): void {
  const { width, height } = frame.shape;
  dispatch(frame, name, shader, Math.ceil(width / (TILE_PIXELS * across)), Math.ceil(height / (TILE_PIXELS * down)));
}
