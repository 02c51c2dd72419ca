import { type Names, namesOf } from "../library/namespace.ts";
import { readVoxelTypes } from "../library/voxel_types.ts";
import { LIMITS } from "../limits.ts";
import { check, type Place, type Range } from "../toml/mod.ts";
import { emptyParts } from "./empty_parts.ts";
import type { Model, Part } from "./model.ts";
import { buildParts } from "./parts.ts";
import { coveredBox, type Demand, Demands, NOTHING, together } from "./reach.ts";
import { checkLinks, checkVoxels } from "./references.ts";
import { fixed, modelFileSchema, type PartKeys, partSchema } from "./schema.ts";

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
  const voxels = namesOf(new Set(local.map(({ name }) => name)), voxelTypes, materials);
  for (const place of places) checkVoxels(place, voxels);
  const linked = checkLinks(places);

  // The parts that are sound are judged even if others are not, so that one run reports every fault.
  const keys = file ? file.part ?? [] : places.map((place) => check(place, partSchema));
  const sound = soundParts(keys, linked);
  const parts = buildParts(sound.map((i) => keys[i]!));
  const placeOf = new Map(parts.map((part, i) => [part, places[sound[i]!]!]));
  const variation = file?.variation ?? check(root.at("variation"), modelFileSchema.shape.variation);
  for (const [part, place] of placeOf) warnOfIdleKeys(part, place);
  const fits = withinLimits(placeOf, variation?.scale ?? fixed(1));
  if (fits && variation && parts.length === places.length) {
    for (const part of emptyParts({ parts, variation })) {
      placeOf.get(part)!.warn(`this part yields no voxels; ${remedy(part)}`);
    }
  }
  if (!file || root.report.errorCount > before) return undefined;

  if (places.length === 0) root.at("model").warn("the model yields no voxels; add a [[part]]");
  return {
    ...file.model,
    location: root.at("model", "name").locate(),
    variation: file.variation,
    voxelTypes: local.map(({ definition }) => definition!),
    parts,
  };
}

/** The positions of the parts that could be read, as could all they refer to. Bad links leave only those with none. */
function soundParts(all: readonly (PartKeys | undefined)[], linked: boolean): number[] {
  const byId = new Map(all.map((keys) => [keys?.id, keys]));
  const known = new Map<PartKeys, boolean>();
  const isSound = (keys: PartKeys | undefined): boolean => {
    if (keys?.type !== "branches" && keys?.type !== "scatter") return keys !== undefined;
    if (!linked) return false;
    const needed = keys.type === "scatter" ? [keys.child] : [keys.parent, keys.tip ?? keys.parent];
    if (!known.has(keys)) known.set(keys, needed.every((id) => isSound(byId.get(id))));
    return known.get(keys)!;
  };
  return all.flatMap((keys, i) => isSound(keys) ? [i] : []);
}

/** Reports each part at which the model, at its largest, passes a limit. Such a part is left out of the totals. */
function withinLimits(placeOf: ReadonlyMap<Part, Place>, scale: Range): boolean {
  const demands = new Demands([...placeOf.keys()]);
  let total = NOTHING, within = true;
  for (const part of demands.graph.roots) {
    const next = together(total, demands.of(part));
    const excess = describeExcess(next, scale);
    if (excess === undefined) total = next;
    else {
      placeOf.get(part)!.error(`with this part and all that grows from it, the model can ${excess}`);
      within = false;
      // A model that is only too large as a whole is one fault, not one for each part past the limit.
      if (describeExcess(demands.of(part), scale) === undefined) break;
    }
  }
  return within;
}

function describeExcess(demand: Demand, scale: Range): string | undefined {
  const { min, max } = coveredBox(demand, scale), surface = Math.ceil(demand.surface * scale[1] * scale[1]);
  const amounts = [
    [demand.primitives, LIMITS.primitives, "expand to", "primitives", "lower the counts or segments"],
    [demand.gridCells, LIMITS.gridCells, "hold", "grid cells", "use smaller or fewer layers"],
    [Math.max(-min[1], ...max), LIMITS.extent, "reach an extent of", "voxels", "make it smaller"],
    [surface, LIMITS.surface, "have a surface of", "voxel faces", `use smaller or fewer solids, or grain = "clump"`],
  ] as const;
  for (const [amount, limit, verb, unit, fix] of amounts) {
    if (amount <= limit) continue;
    const shown = amount <= LIMITS.magnitude ? amount : `more than ${LIMITS.magnitude.toExponential()}`;
    return `${verb} ${shown} ${unit}, past the limit of ${limit}; ${fix}`;
  }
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
