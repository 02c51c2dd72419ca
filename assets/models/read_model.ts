import { type Names, namesOf } from "../library/namespace.ts";
import { readVoxelTypes } from "../library/voxel_types.ts";
import { LIMITS } from "../limits.ts";
import { check, type Place } from "../toml/mod.ts";
import { emptyParts } from "./empty_parts.ts";
import type { Model, Part } from "./model.ts";
import { buildParts } from "./parts.ts";
import { coveredBox, Demands } from "./reach.ts";
import { checkReferences } from "./references.ts";
import { modelFileSchema } from "./schema.ts";

/** The names that a model may use besides its own. */
export interface KnownNames {
  readonly materials: Names;
  readonly voxelTypes: Names;
}

/** Reads a model file, and reports its faults. The result is `undefined` after an error. */
export function readModel(root: Place, { materials, voxelTypes }: KnownNames): Model | undefined {
  const before = root.report.errorCount;
  const file = check(root, modelFileSchema);
  const local = readVoxelTypes(root, file?.voxels, materials);
  const places = root.at("part").items();
  checkReferences(places, namesOf(new Set(local.map(({ name }) => name)), voxelTypes, materials));
  if (!file || root.report.errorCount > before) return undefined;

  const model: Model = {
    ...file.model,
    location: root.at("model", "name").locate(),
    variation: file.variation,
    voxelTypes: local.map(({ definition }) => definition!),
    parts: buildParts(file.part ?? []),
  };
  const placeOf = new Map(model.parts.map((part, i) => [part, places[i]!]));
  if (!withinLimits(model, placeOf)) return undefined;
  for (const [part, place] of placeOf) warnOfIdleKeys(part, place);
  if (places.length === 0) root.at("model").warn("the model yields no voxels; add a [[part]]");
  for (const part of emptyParts(model)) placeOf.get(part)!.warn(`this part yields no voxels; ${remedy(part)}`);
  return model;
}

/** Reports the first part at which the model, at its largest, passes a limit. */
function withinLimits(model: Model, placeOf: ReadonlyMap<Part, Place>): boolean {
  const demands = new Demands(model.parts);
  let primitives = 0, gridCells = 0;
  for (const part of demands.graph.roots) {
    const demand = demands.of(part);
    const { min, max } = coveredBox(demand, model.variation.scale);
    const excess = [
      [primitives += demand.primitives, LIMITS.primitives, "expand to", "primitives", "lower the counts or segments"],
      [gridCells += demand.gridCells, LIMITS.gridCells, "hold", "grid cells", "use smaller or fewer layers"],
      [Math.max(-min[1], ...max), LIMITS.extent, "reach an extent of", "voxels", "make it smaller"],
    ] as const;
    for (const [amount, limit, verb, unit, fix] of excess) {
      if (amount <= limit) continue;
      const subject = "with this part and all that grows from it, the model";
      placeOf.get(part)!.error(`${subject} can ${verb} ${amount} ${unit}, past the limit of ${limit}; ${fix}`);
      return false;
    }
  }
  return true;
}

/** Warns of keys that do nothing without another. */
function warnOfIdleKeys(part: Part, place: Place): void {
  if (!("filling" in part)) return;
  const { core, alt, grain } = part.filling;
  const needs = [
    [core === undefined, "a core", "core_inset"],
    [alt === undefined, "an alt", "alt_ratio", "alt_size"],
    [grain !== "clump", `grain = "clump"`, "cell"],
    [part.type === "branches" && part.tip === undefined, "a tip", "tip_along", "tip_count"],
    ["copies" in part && part.copies[1] === 1, "copies above 1", "step"],
  ] as const;
  for (const [lacking, needed, ...keys] of needs) {
    const idle = keys.find((key) => lacking && place.at(key).value !== undefined);
    if (idle) place.at(idle).warn(`"${idle}" has no effect without ${needed}`, { on: "key" });
  }
}

function remedy(part: Part): string {
  const own = {
    capsule: "make it thicker than its clump cells",
    ellipsoid: "make it large enough to hold the centre of a voxel or clump cell, with holes below 1",
    box: "put max at least one voxel or clump cell above min on every axis",
    layers: "use characters from its legend",
    branches: "give it a count above 0, on a parent that is placed",
    scatter: "give it a count above 0",
  }[part.type];
  return part.template ? `a template must be named by a tip or a child; if it is, ${own}` : own;
}
