// What a scene's ground needs that takes a file or a long sum. It is made once, when the scene is opened, and each worker
// is given the result.
import { loadJob } from "@coppice/voxel/jobs";
import type { AssetLibrary } from "../../asset_library.ts";
import { FileError } from "../../files/mod.ts";
import { decodeChannels } from "../../images/decode.ts";
import { LIMITS } from "../../limits.ts";
import type { Fault } from "../../toml/mod.ts";
import type { SceneDefinition } from "../definition.ts";
import type { Field } from "../generator/fields.ts";
import { Ground } from "../generator/ground.ts";
import type { Recipe } from "../generator/recipe.ts";
import type { HeightGrid } from "../land/height_grid.ts";
import { heightmapGrid, isColoured } from "../land/heightmap.ts";
import { type Relief, uplandOf } from "../land/upland.ts";
import type { Heightmap, Interval, SceneTerrain } from "../landscape.ts";
import { bindTerrain } from "./bind.ts";
import type { OpenSceneOptions } from "./built_scene.ts";
import { erodeScene } from "./erosions.ts";
import { digest, hashBytes } from "./fingerprint.ts";
import { readSceneFile, type SceneReading } from "./scene_files.ts";

/** A relief, with the part of it that can cross to a worker apart. */
export interface OpenedRelief {
  readonly data: Pick<Relief, "heightmap" | "erosion" | "heightRange">;
  readonly height?: Relief["height"];
}

/** A height function is tried at so many places each way, and may go this share of its span beyond what they show. */
const SURVEY_STEPS = 128, SURVEY_MARGIN = 0.5;
/** A river is reported if it has to cut this many of its widths into the land. */
const GORGE_WIDTHS = 3;

/** The ground of each opened scene that its definition alone does not give, by the terrain of that definition. */
const opened = new WeakMap<object, Ground>();

/** Reads a scene's heightmap, loads the program's height function, and erodes the sum. */
export async function readRelief(
  scene: SceneDefinition,
  own: Pick<OpenSceneOptions, "height" | "heightRange">,
  reading: SceneReading,
): Promise<OpenedRelief> {
  const { terrain, seed, center } = scene, side = Math.max(...scene.size) + 2 * scene.backdrop;
  if (!terrain && own.height) {
    throw new RangeError(
      `Cannot give "${scene.name}" a height function: it has no terrain to say what the ground is made of`,
    );
  }
  if (!terrain) return { data: {} };
  const heightmap = terrain.heightmap && await readHeightmap(terrain.heightmap, scene, reading);
  const height = own.height && await loadJob(own.height), bare = { seed, center, heightmap, height };
  const heightRange = height && checkRange(own.heightRange ?? survey(uplandOf(terrain, bare).altitude, scene, side));
  const erosion = await erodeScene(scene, { heightmap, height, heightRange });
  return { height, data: { heightmap, heightRange, ...erosion && { erosion } } };
}

function readHeightmap(
  heightmap: Heightmap,
  scene: SceneDefinition,
  { files, onWarning }: SceneReading,
): Promise<HeightGrid> {
  return readSceneFile(heightmap, scene, { files, maxBytes: LIMITS.imageBytes }, async (bytes, path) => {
    try {
      const picture = await decodeChannels(bytes);
      if (heightmap.encoding === "grey" && isColoured(picture)) {
        const message = `${path} is in colour, and is read as grey; for Terrain-RGB, set encoding = "terrain-rgb"`;
        onWarning({ ...heightmap.location ?? scene.location, severity: "warning", message });
      }
      return {
        ...heightmapGrid(picture, heightmap, scene.center),
        digest: digest(`${hashBytes(bytes)} ${heightmap.encoding}`),
      };
    } catch (error) {
      throw error instanceof RangeError ? new FileError("read", path, error.message) : error;
    }
  });
}

function survey(altitude: Field, { center: [x, z] }: SceneDefinition, side: number): Interval {
  let low = Infinity, high = -Infinity;
  for (let k = 0; k <= SURVEY_STEPS; k++) {
    for (let i = 0; i <= SURVEY_STEPS; i++) {
      const value = altitude(x + side * (i / SURVEY_STEPS - 0.5), z + side * (k / SURVEY_STEPS - 0.5));
      low = Math.min(low, value), high = Math.max(high, value);
    }
  }
  const margin = SURVEY_MARGIN * (high - low) + side / SURVEY_STEPS;
  return [Math.floor(low - margin), Math.ceil(high + margin)];
}

function checkRange(range: Interval): Interval {
  if (range.every(Number.isFinite) && range[0] <= range[1]) return range;
  throw new RangeError(`Cannot build a scene with the heightRange [${range}]: it must be [low, high] in metres`);
}

/** The ground of a scene that is being opened. It warns of each river that has to cut through a hill. */
export function openGround(
  scene: SceneDefinition,
  terrain: Recipe["terrain"],
  { data, height }: OpenedRelief,
  onWarning: (warning: Fault) => void,
): Ground {
  const ground = new Ground(terrain, { ...data, height, seed: scene.seed, center: scene.center });
  ground.rivers.forEach(({ river, deepestCut: { depth, at } }, i) => {
    if (depth < GORGE_WIDTHS * Math.max(...river.width)) return;
    const message = `the river cuts a gorge ${depth.toFixed(1)} m deep at [${
      at.map(Math.round).join(", ")
    }] to keep running downhill; lead it round the high ground`;
    onWarning({ ...scene.terrain!.rivers![i]!.location ?? scene.location, severity: "warning", message });
  });
  if (scene.terrain && (height || data.heightmap || data.erosion)) opened.set(scene.terrain, ground);
  return ground;
}

/** The ground of a definition, without waiting. */
export function groundOf(scene: SceneDefinition, library: AssetLibrary): Ground {
  const { terrain }: { terrain?: SceneTerrain<string> } = scene, known = terrain && opened.get(terrain);
  if (known) return known;
  if (!terrain?.heightmap && !terrain?.erosion) return new Ground(bindTerrain(terrain, library), scene);
  throw new RangeError(`Cannot find the ground of "${scene.name}": open the scene, and give its \`definition\``);
}
