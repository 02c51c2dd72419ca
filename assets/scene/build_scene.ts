import type { ActorInstance, PropModel } from "@coppice/model";
import { type Box, rotationAbout, scale, type Vec3, type Volume, type VoxelScene } from "@coppice/voxel";
import { type Progress, Streamer, type StreamerOptions, type Viewer } from "@coppice/voxel/streaming";
import type { AssetLibrary } from "../asset_library.ts";
import { defaultFiles, type Files } from "../files/mod.ts";
import { unknownName } from "../toml/mod.ts";
import { type Binding, bindModel, bindPlanting, bindTerrain, locate } from "./_bind.ts";
import { isStreamed, sceneBounds } from "./_extent.ts";
import { bindVoxFile } from "./_vox_files.ts";
import type { SceneCamera, SceneDefinition, SceneLight, SceneSky, SceneSun } from "./definition.ts";
import { sceneGenerator } from "./generator.ts";
import { Ground } from "./ground.ts";
import type { Recipe } from "./recipe.ts";

/** What a scene is built from. A loaded project is one. */
export interface SceneContent {
  /** Its materials, voxel types and models. The built world uses this library's palette. */
  readonly library: AssetLibrary;
  /** The edge of a voxel, in metres. */
  readonly voxelSize: number;
  /** Its props, by id. */
  readonly props?: ReadonlyMap<string, { readonly model: PropModel }>;
  /** Its scenes, by name. */
  readonly scenes?: ReadonlyMap<string, SceneDefinition>;
  /** Where its `.vox` files are read from. */
  readonly files?: Files;
}

/** How to open a scene. The streamer's options take the place of the scene's own. */
export interface OpenSceneOptions
  extends
    Pick<StreamerOptions, "executor" | "radius" | "unseenDetail" | "memoryBytes" | "updateMs" | "edits" | "onError"> {
  /** Takes the place of the scene's seed. */
  readonly seed?: number;
  /** `false` leaves out the land beyond the scene's size, as for an export. */
  readonly backdrop?: boolean;
}

/** How to build a scene. */
export interface BuildSceneOptions extends Omit<OpenSceneOptions, "onError"> {
  /** What the rings are built around: one of the scene's cameras by name, or any other; by default, the first. */
  readonly camera?: string | Viewer;
  /** Is told how far the build has come. */
  readonly onProgress?: (progress: Progress) => void;
}

/** A scene ready to draw: a renderer takes it as its stage. Lengths are metres. */
export interface BuiltScene {
  /** The voxels at full detail. */
  readonly world: VoxelScene;
  /** The coarse rings beyond them; none for a scene that is built whole with no backdrop. */
  readonly volumes: Volume[];
  /** The props, in the order of the definition's. */
  readonly actors: ActorInstance[];
  /** The point lights. */
  readonly lights: SceneLight[];
  /** The sun. */
  readonly sun: SceneSun;
  /** The sky. */
  readonly sky: SceneSky;
  /** The wind's velocity. */
  readonly wind?: Vec3;
  /** The cameras. A scene that names none has one, `overview`. */
  readonly cameras: readonly [SceneCamera, ...SceneCamera[]];
  /** What it was built from, with the seed that was used. */
  readonly definition: SceneDefinition;
  /** Whether `world` holds only what is near the viewers, instead of all of the scene's size. */
  readonly streamed: boolean;
  /** Moves the rings with the viewers, and keeps the edits. */
  readonly streamer: Streamer;
  /** The altitude of the ground, as generated. */
  readonly altitude: (x: number, z: number) => number;
}

/**
 * Builds a scene, given as a definition or by name (by default, the first): all of it if it is small enough, and
 * otherwise the rings around a camera. It rejects if any tile cannot be generated.
 */
export async function buildScene(
  content: SceneContent,
  scene?: SceneDefinition | string,
  { camera, onProgress, ...options }: BuildSceneOptions = {},
): Promise<BuiltScene> {
  const failure = Promise.withResolvers<never>();
  let onError = failure.reject;
  const built = await openScene(content, scene, { ...options, onError: (error) => onError(error) });
  const viewer = typeof camera === "string"
    ? find("camera", camera, byName(built.cameras))
    : camera ?? built.cameras[0];
  try {
    await Promise.race([failure.promise, built.streamer.settle([viewer], { onProgress })]);
  } catch (error) {
    built.streamer.close();
    throw error;
  }
  onError = console.error;
  return built;
}

/** Opens a scene with no voxels yet: they come as its `streamer` is updated, nearest first. */
export async function openScene(
  content: SceneContent,
  scene?: SceneDefinition | string,
  { seed, backdrop = true, ...streaming }: OpenSceneOptions = {},
): Promise<BuiltScene> {
  const { library, voxelSize } = content,
    given = typeof scene === "object" ? scene : find("scene", scene, content.scenes);
  const definition = { ...given, seed: seed ?? given.seed };
  const terrain = bindTerrain(definition.terrain, library), ground = new Ground(terrain, definition);
  const recipe = await bindRecipe(definition, terrain, { library, voxelSize, ground }, content.files);
  const boundsWith = (margin: number) => sceneBounds(definition, { recipe, ground, voxelSize, margin });
  const margin = backdrop ? definition.backdrop : 0, streamed = isStreamed(definition, voxelSize);
  const altitude = (x: number, z: number) => ground.altitude(x, z);

  const streamer = new Streamer({
    ...streaming,
    generator: sceneGenerator(recipe),
    palette: library.palette,
    bounds: boundsWith(margin),
    voxelSize,
    altitude,
    radius: streaming.radius ?? definition.detail,
    horizon: streamed || margin > 0 ? Infinity : voxelSize,
    memoryBytes: streaming.memoryBytes ?? definition.memoryBytes ?? (streamed ? undefined : Infinity),
  });
  const { min, max } = boundsWith(0), metres: Box = { min: scale(min, voxelSize), max: scale(max, voxelSize) };
  if (!streamed) streamer.hold(metres);

  const { sun, sky, wind, lights, props } = definition;
  return {
    ...{
      world: streamer.scene,
      volumes: [...streamer.volumes],
      sun,
      sky,
      wind,
      definition,
      streamed,
      streamer,
      altitude,
    },
    lights: lights.map(({ at, above, ...light }) => ({ ...light, position: locate({ at, above }, ground) })),
    cameras: placeCameras(definition, ground),
    actors: props.map((placed) => ({
      mesh: find("prop", placed.prop, content.props).model.mesh(),
      position: locate(placed, ground),
      rotation: rotationAbout([0, 1, 0], placed.yaw),
    })),
  };
}

async function bindRecipe(
  scene: SceneDefinition,
  terrain: Recipe["terrain"],
  binding: Binding,
  files?: Files,
): Promise<Recipe> {
  const placements = scene.models.map((placed) => bindModel(placed, scene.seed, binding));
  const plantings = scene.plantings.map((planting) => bindPlanting(planting, scene, binding));
  // One at a time, so that their colours enter the palette in the same order on every run.
  for (const placed of scene.voxFiles) {
    placements.push(await bindVoxFile(placed, scene, binding, files ?? defaultFiles()));
  }
  return { seed: scene.seed, center: scene.center, terrain, placements, plantings };
}

/** The overview stands this far off a corner, and this high, as shares of the scene's longer side. */
const OVERVIEW_BACK = 0.75, OVERVIEW_UP = 0.55;

function placeCameras({ cameras, center: [x, z], size }: SceneDefinition, ground: Ground): BuiltScene["cameras"] {
  const [first, ...others] = cameras.map(({ name, fov, target, ...position }): SceneCamera => ({
    name,
    position: locate(position, ground),
    target: locate(target, ground),
    ...(fov !== undefined && { fov }),
  }));
  if (first) return [first, ...others];
  const side = Math.max(...size), y = ground.altitude(x, z), back = OVERVIEW_BACK * side;
  const height = Math.max(y, ground.altitude(x + back, z + back)) + OVERVIEW_UP * side;
  return [{ name: "overview", position: [x + back, height, z + back], target: [x, y, z] }];
}

function byName(cameras: readonly SceneCamera[]): Map<string, SceneCamera> {
  return new Map(cameras.map((camera) => [camera.name, camera]));
}

/** The entry of a name, or the first. */
function find<T>(kind: string, name: string | undefined, known: ReadonlyMap<string, T> = new Map()): T {
  const found = name === undefined ? known.values().next().value : known.get(name.normalize());
  if (found !== undefined) return found;
  const reason = name === undefined ? `there is no ${kind}` : unknownName(kind, name, known.keys()).message;
  throw new RangeError(`Cannot build a scene: ${reason}`);
}
