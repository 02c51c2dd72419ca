import type { ActorInstance } from "@coppice/model";
import { TILE_PIXELS } from "@coppice/shaders/internal";
import type { Vec3 } from "@coppice/voxel";
import type { Atmosphere } from "./atmosphere.ts";
import type { Camera, Lens, Size } from "./camera.ts";
import type { Commands } from "./gpu/commands.ts";
import type { Recipe } from "./gpu/program.ts";
import type { GpuTools } from "./gpu/programs.ts";
import type { Quality } from "./quality.ts";
import type { PointLight, Stage } from "./stage.ts";
import type { GpuWorld } from "./world/gpu_world.ts";

const PIXELS_A_LIST_GROUP = 512, MAX_LIST_GROUPS = 8192;

/** What lasts from frame to frame, and every pass shares. */
export interface Gpu extends GpuTools {
  /** The volumes. */
  readonly world: GpuWorld;
}

/** One frame, as it is being encoded. */
export interface Frame extends Gpu {
  /** What is drawn. */
  readonly stage: Stage;
  /** Its actors, with those of its scenery. */
  readonly actors: readonly ActorInstance[];
  /** From where. */
  readonly camera: Camera;
  /** The camera's place. The GPU measures every position from here. */
  readonly eye: Vec3;
  /** Its axes. */
  readonly lens: Lens;
  /** The pixels that are traced. They fill the top left corner of the frame's textures. */
  readonly traced: Size;
  /** The size of the picture, and of those textures. */
  readonly output: Size;
  /** The angle that a traced pixel spans, in radians. */
  readonly pixelAngle: number;
  /** The angle that a pixel of the output spans. What is drawn follows this, so it is the same at any resolution. */
  readonly outputPixelAngle: number;
  /** Whether it is averaged into a still, rather than shown live. */
  readonly still: boolean;
  /** Whether that still leaves out the sky. */
  readonly transparent: boolean;
  /** Whether its surfaces will be lit. */
  readonly lit: boolean;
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
  /** The finished picture, once it has been resolved. */
  readonly display: GPUTexture;
  /** Submits the commands so far. After the first time, the frame's lamps and counts can no longer change. */
  submit(): void;
  /** Whether the furthest ray of each tile has been found. */
  farTiles: boolean;
  /** Whether anything was rasterised. */
  rasterised: boolean;
  /** Whether grass was drawn. */
  grassy: boolean;
  /** Whether any actor is to be drawn by rays. */
  farActors: boolean;
  /** How many others may be in view. */
  actorCount: number;
  /** How many particles are drawn. */
  particleCount: number;
  /** Where light rays find the actors, if there are any. */
  forms?: Readonly<Record<"formInstances" | "formNodes" | "formNodeCount", number>>;
}

/** What the frames to come may have to draw. */
export type Needs =
  & Readonly<Record<"still" | "actors" | "textures" | "grass" | "relief" | "horizon" | "particles" | "beams", boolean>>
  & Pick<Stage, "hooks" | "altitude">;

/** One step of a frame. */
export interface Pass {
  /** The pipelines that it would use, so that they can be built beforehand. */
  recipes(needs: Needs): readonly Recipe[];
  /** Makes beforehand whatever else would stall its first frame. */
  warm?(): void;
  /** Uploads what it draws of a stage, before the frame's shaders are chosen by the voxel types in use. */
  upload?(stage: Stage): void;
  /** Adds its commands to the frame. */
  encode(frame: Frame): void;
  /** Forgets what it knows of the world. */
  reset?(): void;
  /** Frees what it holds on the GPU. */
  destroy?(): void;
}

/** Runs a compute shader, timed under its label. */
export function dispatch(frame: Frame, recipe: Recipe, groupsX: number, groupsY: number = 1, layers: number = 1): void {
  const program = frame.programs.get(recipe), pass = frame.commands.compute(recipe.label);
  program.use(pass, frame.resources);
  pass.dispatchWorkgroups(groupsX, groupsY, layers);
}

/**
 * Runs a compute shader whose threads loop over a list that only the GPU knows the length of. That is quicker than an
 * indirect dispatch, which WebGPU checks with a pass of its own. Larger pictures have longer lists, and get more threads.
 */
export function dispatchList(frame: Frame, recipe: Recipe): void {
  const { width, height } = frame.output;
  dispatch(frame, recipe, Math.min(Math.ceil(width * height / PIXELS_A_LIST_GROUP), MAX_LIST_GROUPS));
}

/** Runs a compute shader over so many threads across and down, in workgroups `tile` square. It must heed `firstRow`. */
export function dispatchScreen(
  frame: Frame,
  recipe: Recipe,
  width: number,
  height: number,
  tile: number = TILE_PIXELS,
): void {
  for (let row = 0, rows; row < height; row += rows) {
    rows = frame.commands.band(width, row, height - row, tile);
    dispatch(frame, recipe, Math.ceil(width / tile), Math.ceil(rows / tile));
  }
}
