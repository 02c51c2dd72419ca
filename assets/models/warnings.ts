// What loads, but cannot be what its author meant.
import type { Place, Range } from "../toml/mod.ts";
import type { Part, PartGraph } from "./model.ts";

const isZero = ([low, high]: Range) => low === 0 && high === 0;

const trunkOf = (part: Part, graph: PartGraph): Part =>
  part.type === "branches" ? trunkOf(graph.parent(part), graph) : part;

/** What a part lacks, each with the keys that do nothing without it. */
function lacks(part: Part, graph: PartGraph): (readonly [needed: string, ...keys: string[]] | false)[] {
  if (!("filling" in part)) return [];
  const { core, alt, grain } = part.filling, branches = part.type === "branches" ? part : undefined;
  return [
    core === undefined && ["a core", "core_inset"],
    alt === undefined && ["an alt", "alt_ratio", "alt_size"],
    grain !== "clump" && [`grain = "clump"`, "cell"],
    "copies" in part && part.copies[1] === 1 && ["copies above 1", "step"],
    "bend" in part && part.segments[1] === 1 && !isZero(part.bend) && ["segments above 1", "bend"],
    !!branches && branches.tip === undefined && ["a tip", "tip_along", "tip_count", "tip_align"],
    !!branches && branches.along[0] === branches.along[1] && ["a range for along", "pitch_gain"],
    !!branches && graph.parent(branches).type === "capsule" && ["branches for a parent", "fan"],
    !!branches?.template && !trunkOf(branches, graph).template && ["a template capsule to grow from", "template"],
  ];
}

/** Warns of keys that do nothing without another. */
export function warnOfIdleKeys(part: Part, place: Place, graph: PartGraph): void {
  for (const [needed, ...keys] of lacks(part, graph).filter((each) => each !== false)) {
    const idle = keys.find((key) => place.at(key).value !== undefined);
    if (idle) place.at(idle).warn(`"${idle}" has no effect without ${needed}`, { on: "key" });
  }
}

/** Warns that a part yields no voxels, and says how it could. */
export function warnOfEmptyPart(part: Part, place: Place): void {
  const own = {
    capsule: "make it thicker than its clump cells",
    ellipsoid: "make it large enough to hold the centre of a voxel or clump cell, with holes below 1",
    box: "put max at least one voxel or clump cell above min on every axis",
    layers: "use characters from its legend",
    branches: "give it a count above 0, on a parent that is placed",
    scatter: "give it a count above 0",
  }[part.type];
  const remedy = part.template ? `a template must be named by a tip or a child; if it is, ${own}` : own;
  place.warn(`this part yields no voxels; ${remedy}`);
}
