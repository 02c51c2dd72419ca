import { BLOCK_VOXELS } from "@coppice/units";
import { LIMITS } from "../../limits.ts";
import type { Model } from "../../models/model.ts";
import { modelReach, modelSurface } from "../../models/reach.ts";
import { makeEmitter } from "../../props/emitters.ts";
import { check, type Place, warnOfIdle } from "../../toml/mod.ts";
import { isStreamed } from "../building/extent.ts";
import { isColourKey } from "../../vox/colour_keys.ts";
import type { PlacedModel, SceneDefinition } from "../definition.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { checkLandforms, checkLandformScale, checkRows, withLocations } from "./check_landforms.ts";
import { checkScenery, eachName } from "./check_scenery.ts";
import { SCENE_FILE } from "./schema.ts";

/** What a scene file may refer to, and the scale it is built at. */
export interface SceneNames {
  /** The names of voxel types, and of materials. */
  readonly voxels: Iterable<string>;
  /** The names of models. */
  readonly models: Iterable<string>;
  /** The model of a name. */
  readonly model: (name: string) => Model | undefined;
  /** The ids of props. */
  readonly props: Iterable<string>;
  /** The edge of a voxel, in metres. */
  readonly voxelSize: number;
}

/** Reads a scene file's top table. Every fault is reported where it was written; after an error there is no scene. */
export function readScene(root: Place, known: SceneNames): SceneDefinition | undefined {
  const before = root.report.errorCount;
  const scene = check(root, SCENE_FILE);
  checkNames(root, known);
  checkScenery(root);
  checkStrata(root.at("terrain"));
  checkLandforms(root.at("terrain"));
  checkCameras(root.at("camera").items());
  if (!scene) return undefined;
  scene.cameras.forEach(({ at, above, target }, i) => {
    if (String([at, above]) !== String([target.at, target.above])) return;
    root.at("camera", i, "target").error("the camera looks at its own position; move one of them");
  });
  scene.emitters?.forEach((keys, i) => makeEmitter(root.at("emitter", i), keys));
  checkScale(root, scene, known.voxelSize);
  scene.models.forEach((placed, i) => {
    checkGrowth(root.at("model", i), placed, known);
    warnOfUnchangedArt(root.at("model", i), [placed.model], known, placed.yaw);
  });
  const plantings = modelPlantings(root);
  scene.plantings.forEach(({ models, scale, height, spread }, i) => {
    const largest = { scale: scale[1], height: height?.[1], spread: spread?.[1] };
    for (const model of models) checkGrowth(plantings[i]!, { ...largest, model }, known);
    warnOfUnchangedArt(plantings[i]!, models, known);
  });
  checkRows(root, scene.rows);
  if (scene.terrain) checkLandformScale(root.at("terrain"), scene.terrain, known.voxelSize);
  if (!(scene.horizon ?? (scene.backdrop > 0 || isStreamed(scene, known.voxelSize)))) {
    warnOfIdle(root.at("terrain", "lake"), ["swell"], `in a scene with no horizon; set "horizon = true" under [scene]`);
  }
  scene.rows?.forEach(({ models, scale }, i) => {
    for (const model of models) checkGrowth(root.at("row", i), { scale: scale[1], model }, known);
  });
  if (root.report.errorCount > before) return undefined;
  const voxFiles = scene.voxFiles.map((placed, i) => ({ ...placed, location: root.at("vox", i, "file").locate() }));
  const terrain = scene.terrain && withLocations(scene.terrain, root.at("terrain"));
  return { ...scene, ...terrain && { terrain }, voxFiles, location: root.at("scene", "name").locate() };
}

/** The tables of a definition's `plantings`. */
function modelPlantings(root: Place): Place[] {
  return root.at("planting").items().filter((table) =>
    (table.at("prop").value ?? table.at("body").value) === undefined
  );
}

function checkNames(root: Place, known: SceneNames): void {
  const lookUp = (kind: string, names: Iterable<string>, places: Place[]) => {
    const set = new Set(names);
    for (const place of places) if (place.name !== undefined && !set.has(place.name)) place.unknown(kind, set);
  };
  const keysOf = (tables: Place, key: string) => tables.items().map((table) => table.at(key));
  const terrain = root.at("terrain"), mapped = keysOf(root.at("vox"), "materials").flatMap((table) => table.entries());
  lookUp("voxel type or material", known.voxels, [
    ...["stratum", "cover", "pad", "path", "pool", "river"].flatMap((key) => keysOf(terrain.at(key), "voxel")),
    terrain.at("lake", "voxel"),
    ...terrain.at("cliff").items().flatMap((
      cliff,
    ) => [cliff.at("top"), cliff.at("tide"), ...keysOf(cliff.at("stratum"), "voxel")]),
    ...keysOf(terrain.at("river"), "bed"),
    ...keysOf(root.at("dusting"), "voxel"),
    ...mapped.map(([, entry]) => entry),
  ]);
  for (const [key, entry] of mapped.filter(([key]) => !isColourKey(key))) {
    entry.error(`"${key}" is no colour; give its number in the palette, from 1 to 255, or "#rrggbb"`, { on: "key" });
  }
  lookUp("model", known.models, [
    ...["planting", "row"].flatMap((key) => keysOf(root.at(key), "model")).flatMap(eachName),
    ...keysOf(root.at("model"), "name"),
  ]);
  lookUp("prop", known.props, [
    ...keysOf(root.at("prop"), "name"),
    ...keysOf(root.at("planting"), "prop").flatMap(eachName),
  ]);
}

function checkStrata(terrain: Place): void {
  const written = terrain.at("stratum").value, strata = terrain.at("stratum").items();
  if (terrain.value !== undefined && strata.length === 0 && (written === undefined || Array.isArray(written))) {
    terrain.error(`the terrain is made of nothing; add a [[terrain.stratum]] with a "voxel"`, { on: "key" });
  }
  strata.forEach((stratum, i) => {
    const thickness = stratum.at("thickness"), last = i === strata.length - 1;
    if (last && thickness.value !== undefined) {
      thickness.warn("the last stratum reaches the bottom; remove its thickness");
    }
    if (!last && thickness.value === undefined) stratum.error(`"thickness" is missing; only the last stratum has none`);
  });
}

function checkCameras(cameras: Place[]): void {
  const first = new Map<string, Place>();
  for (const camera of cameras) {
    const place = camera.at("name"), { name } = place;
    if (name !== undefined && first.has(name)) place.duplicate("camera", name, first.get(name)!.locate());
    else if (name !== undefined) first.set(name, place);
  }
}

/** The limits that depend on the voxel size. */
function checkScale(root: Place, scene: Omit<SceneDefinition, "location">, voxelSize: number): void {
  const { forcedWholeVoxels, plantsPerBlock, reachVoxels, detailVoxels } = SCENE_LIMITS, { size, center } = scene;
  const head = root.at("scene"), metres = (voxels: number) => `${voxels * voxelSize} m at this voxel size`;
  const reach = Math.max(...[0, 1].map((axis) => Math.abs(center[axis]!) + size[axis]! / 2)) + scene.backdrop;
  if (reach > reachVoxels * voxelSize) {
    head.at("size").error(`the scene reaches ${reach} m from the origin; the limit is ${metres(reachVoxels)}`);
  }
  if (scene.stream === false && Math.sqrt(size[0] * size[1]) > forcedWholeVoxels * voxelSize) {
    head.at("stream").error(
      `the scene is too large to build whole; the limit is a square of ${metres(forcedWholeVoxels)}`,
    );
  }
  if (scene.detail !== undefined && !(scene.detail >= voxelSize && scene.detail <= detailVoxels * voxelSize)) {
    head.at("detail").error(`"detail" must be from ${voxelSize} to ${metres(detailVoxels)}, not ${scene.detail}`);
  }
  const blockMetres = BLOCK_VOXELS * voxelSize, densest = plantsPerBlock / blockMetres / blockMetres;
  scene.plantings.forEach(({ density }, i) => {
    if (density <= densest) return;
    modelPlantings(root)[i]!.at("density").error(
      `"density" is plants a square metre; the limit is ${densest} at this voxel size`,
    );
  });
}

/** A model that a scene enlarges is held to the limits of one that is written that large. */
function checkGrowth(
  table: Place,
  wanted: Pick<PlacedModel, "model" | "scale" | "height" | "spread">,
  { voxelSize, ...known }: SceneNames,
): void {
  const model = known.model(wanted.model), fitted = (wanted.height ?? wanted.spread) !== undefined;
  if (!model || (!fitted && wanted.scale <= 1)) return;
  const { min, max } = modelReach(model), natural = { height: max[1], spread: max[0] - min[0] };
  for (const key of fitted ? ["height", "spread"] as const : ["scale"] as const) {
    const amount = wanted[key];
    if (amount === undefined) continue;
    const scale = key === "scale" ? amount : natural[key] > 0 ? amount / voxelSize / natural[key] : 1;
    if (key !== "scale" && amount > LIMITS.extent * voxelSize) {
      table.at(key).error(`"${key}" is ${amount} m; the limit is ${LIMITS.extent * voxelSize} m at this voxel size`);
    } else if (modelSurface(model, scale) > LIMITS.surface) {
      const limit = `the limit of ${LIMITS.surface} voxel faces`;
      table.at(key).error(`at this ${key}, the surface of "${model.name}" can pass ${limit}; make it smaller`);
    }
  }
}

/** Voxel art keeps its size and turns only by quarters, so some keys do nothing for models that are all `layers`. */
function warnOfUnchangedArt(table: Place, models: readonly string[], known: SceneNames, yaw: number = 0): void {
  const isArt = (parts: Model["parts"] = []) => parts.length > 0 && parts.every(({ type }) => type === "layers");
  if (!models.every((name) => isArt(known.model(name)?.parts))) return;
  const art = `"${models[0]}", which is made of layers`;
  for (const key of ["scale", "height", "spread"]) {
    const { value } = table.at(key);
    if (value === undefined || (key === "scale" && [value].flat().every((factor) => factor === 1))) continue;
    table.at(key).warn(`"${key}" has no effect on ${art}; voxel art is never scaled`, { on: "key" });
  }
  for (const key of ["pitch", "roll"].filter((key) => table.at(key).value)) {
    table.at(key).warn(`"${key}" does not tilt ${art}; voxel art turns only about y`, { on: "key" });
  }
  if (yaw % 90 === 0) return;
  const taken = 90 * Math.round(yaw / 90);
  table.at("yaw").warn(`a "yaw" of ${yaw} acts as ${taken} on ${art}; voxel art turns only by multiples of 90`);
}
