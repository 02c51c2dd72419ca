import type { ActorInstance, Scenery, Sky, Sun } from "@coppice/model";
import type { Emitter, PackedParticles, Particle } from "@coppice/model/particles";
import type { Horizon, Rgb, Vec3, Volume, VoxelScene } from "@coppice/voxel";
import type { Hooks } from "./hooks/types.ts";

/** The wind of a stage that gives none. */
export const BREEZE: Vec3 = [1.6, 0, 0.7];

/** Stands for a list that a stage leaves out, so that each frame need not make an empty one. */
export const NONE: readonly never[] = [];

/** A lamp. */
export interface PointLight {
  /** Where it is, in metres. */
  readonly position: Vec3;
  /** Its colour. */
  readonly colour: Rgb;
  /** How bright it makes a white surface a metre away. The midday sun makes one about 3. */
  readonly intensity: number;
  /** Its radius in metres, 0.05 by default. It softens shadows, and nothing inside it casts one. */
  readonly radius?: number;
}

/** Someone whom grass parts round. */
export interface Walker {
  /** Where their feet are, in metres. */
  readonly position: Vec3;
  /** Half their width in metres; 0.3 by default. */
  readonly radius?: number;
}

/** Everything there is to draw. It is plain data: make a new one for each frame, or change the last. */
export interface Stage {
  /** The voxels. Changes made through the scene show in the next frame. */
  readonly world: VoxelScene;
  /** Far rings and loose bodies. They share the world's palette and voxel size. */
  readonly volumes?: readonly Volume[];
  /** Land and water beyond the voxels. */
  readonly horizon?: Horizon;
  /** Props and actors. */
  readonly actors?: readonly ActorInstance[];
  /** Further actors, which follow from the time and from where the camera is. */
  readonly scenery?: Scenery;
  /** Those whom grass parts round, besides the actors that have joints. The 8 nearest of them all are used. */
  readonly walkers?: readonly Walker[];
  /** Lamps. The 64 that are brightest at the camera are used. */
  readonly lights?: readonly PointLight[];
  /** Particles, one by one or packed. Give an empty list to `prepare` if there will be some later. */
  readonly particles?: readonly (Particle | PackedParticles)[] | PackedParticles;
  /** Fire, smoke, weather and the like, besides what the actors' meshes carry. */
  readonly emitters?: readonly Emitter[];
  /** Passes of one's own, from `createHooks`. */
  readonly hooks?: Hooks;
  /** The sun. */
  readonly sun?: Sun;
  /** The sky. */
  readonly sky?: Sky;
  /** The wind, in metres a second; a light breeze by default. */
  readonly wind?: Vec3;
  /** The ground's altitude at a place. With it, the wind bends trees by their height. Keep to the same function. */
  readonly altitude?: (x: number, z: number) => number;
  /** Seconds, which move grass, water, clouds and emitters; 0 by default. */
  readonly time?: number;
}

/** A stage's own actors, and those that its scenery has for an eye. */
export function actorsOf({ scenery, actors = NONE, world, time = 0 }: Stage, eye: Vec3): readonly ActorInstance[] {
  return scenery ? actors.concat(scenery.actorsAt({ time, eye, world })) : actors;
}

/** Throws a `RangeError` for a number that is not finite, which would blacken this frame and those blended with it. */
export function checkStage({ lights = NONE, wind = BREEZE, time = 0, hooks, walkers = NONE }: Stage): void {
  if (hooks && !hooks.createPass) {
    throw new TypeError(`Cannot run these hooks: make them with createHooks, from "@coppice/render/hooks"`);
  }
  if (!Number.isFinite(time + wind[0] + wind[1] + wind[2])) {
    throw new RangeError(`Cannot draw at time ${time} in a wind of (${wind}): they must be finite`);
  }
  for (const { position, radius = 0 } of walkers) {
    if (position?.length >= 3 && Number.isFinite(position[0] + position[1] + position[2] + radius) && radius >= 0) {
      continue;
    }
    throw new RangeError(
      `Cannot part grass round a walker at (${position}) of radius ${radius}: they must be finite, and the radius 0 or more`,
    );
  }
  for (const light of lights) {
    if (isDrawable(light)) continue;
    throw new RangeError(
      `Cannot draw the light ${JSON.stringify(light)}: ` +
        "it needs a finite position, colour and intensity, and no amount below 0",
    );
  }
}

/** A program with no types may leave out any field. */
function isDrawable({ position, colour, intensity, radius = 0 }: PointLight): boolean {
  if (!(position?.length >= 3 && colour?.length >= 3)) return false;
  const amounts = [...colour, intensity, radius];
  return [...position, ...amounts].every(Number.isFinite) && Math.min(...amounts) >= 0;
}
