import { hash, hashText, type VoxelChoice, type VoxelPalette } from "@coppice/voxel";
import type { Job } from "@coppice/voxel/jobs";
import type { MeshFilePart, Model, ResolvedModel } from "../../models/model.ts";
import type { OwnJobs } from "../generator/generator.ts";
import type { Recipe } from "../generator/recipe.ts";

/** Raise this whenever the same recipe starts to give other voxels, so that older saves say so when they open. */
const GENERATOR_VERSION = 1;
/** Raise this whenever it starts to give other cells in any ring, so that caches forget their tiles. A test says when. */
export const TILE_VERSION = 3;

/** The keys of a recipe that follow from the rest of it, or that something else stands for. */
const DERIVED = new Set(["reach", "samples", "dustedLeaves", "fringes"]);

/** A short text that stands for a long one. */
export function digest(text: string): string {
  return [1, 2].map((seed) => hashText(seed, text).toString(16).padStart(8, "0")).join("");
}

/** A digest of all that a recipe's voxels depend on. Ids, the order of files, comments and colours play no part in it. */
export function fingerprintOf(recipe: Recipe, palette: VoxelPalette, voxelSize: number): string {
  const types = (choice: VoxelChoice) =>
    [choice].flat().map((id) => [palette.material(id).name, palette.material(id).flags, palette.get(id).faces]);
  const digests = new Map<object, string>();
  const once = (value: object, describe: () => unknown) => {
    if (!digests.has(value)) digests.set(value, digest(JSON.stringify(describe())));
    return digests.get(value);
  };
  const describeParts = ({ variation, parts }: Model): unknown[] => [
    variation,
    parts.map((part) =>
      part.type === "model"
        ? { ...part, model: once(part.model, () => describeParts(part.model)) }
        : part.type === "mesh"
        ? { ...part, colours: undefined, mesh: once(part.mesh, () => describeMesh(part.mesh)) }
        : part
    ),
  ];
  const describeModel = ({ model, voxels }: ResolvedModel) => [
    ...describeParts(model),
    [...voxels].map(([name, ids]) => [name, types(ids)]),
  ];
  const stable = (key: string, value: never): unknown => {
    if (value === undefined || DERIVED.has(key)) return undefined;
    if (key === "voxel") return types(value);
    if (key === "model") return once(value, () => describeModel(value));
    if (key === "legend") return once(value, () => (value as VoxelChoice[]).map(types));
    if (key === "cells" && typeof value === "object") return once(value, () => (value as Uint8Array).join());
    return value;
  };
  return digest(
    JSON.stringify([GENERATOR_VERSION, voxelSize, recipe], stable as (key: string, value: unknown) => unknown),
  );
}

/** All that decides which voxels a mesh fills, and with which of its values. */
function describeMesh({ parts }: MeshFilePart["mesh"]): unknown {
  return JSON.stringify(parts, (_, value) => ArrayBuffer.isView(value) ? hashBytes(value) : value);
}

/** A digest of all that a worker is given, and so of all that the tiles of every ring depend on, their ids included. */
export function tileFingerprintOf(recipe: Recipe, palette: VoxelPalette, ownFingerprint?: string): string {
  if (recipe.own && !ownFingerprint) {
    throw new TypeError(
      "Cannot cache the tiles of your own `height` or `afterTile` with no fingerprint to tell its code by",
    );
  }
  const digests = new Map<object, string>();
  const describe = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return typeof value === "string" ? value : `#${value}`;
    if (!digests.has(value)) {
      const members = ArrayBuffer.isView(value)
        ? hashBytes(value)
        : (value instanceof Map || value instanceof Set ? [...value.entries()] : Object.entries(value))
          .filter(([key]) => key !== "location").map(([key, member]) => [describe(key), describe(member)]);
      digests.set(value, digest(JSON.stringify(members)));
    }
    return digests.get(value);
  };
  return `${GENERATOR_VERSION} ${TILE_VERSION} ${describe([recipe, palette.flags(), ownFingerprint])}`;
}

/** Two hashes of an array, which may hold a heightmap of many megabytes. */
export function hashBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): number[] {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let first = byteLength, second = 0;
  for (let i = 0; i < bytes.length; i += 2) {
    const pair = bytes[i]! | (bytes[i + 1] ?? 0) << 8;
    first = hash(first, pair) | 0;
    second = second + hash(i, pair) | 0;
  }
  return [first, second];
}

/** What a fingerprint can know of a program's own functions: that they are there, and a job's name and parameters. */
export function describeOwn({ height, afterTile }: OwnJobs): Recipe["own"] {
  const describe = (job?: Job<never, unknown>) =>
    job && digest(typeof job === "function" ? "" : JSON.stringify([job.name, job.parameters]));
  return (height || afterTile) && { height: describe(height), afterTile: describe(afterTile) };
}
