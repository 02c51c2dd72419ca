// The definitions of one load, gathered before any of them reaches a library.
import type { Material } from "@coppice/voxel/material";
import type { Model } from "../models/model.ts";
import { readModel } from "../models/read_model.ts";
import type { Place } from "../toml/mod.ts";
import type { Namespace } from "./namespace.ts";
import type { VoxelTypeDefinition } from "./voxel_types.ts";

/** What a load has read so far. */
export interface Draft {
  readonly materials: Namespace<Material>;
  readonly voxelTypes: Namespace<VoxelTypeDefinition>;
  readonly models: Namespace<Model>;
}

/** Reads a model file into a draft. */
export function readModelFile(root: Place, draft: Draft): void {
  const model = readModel(root, draft);
  const place = root.at("model", "name");
  if (place.name !== undefined) draft.models.define(place, place.name, model);
}
