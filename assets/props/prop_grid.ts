import { PropModel } from "@coppice/model/prop-model";
import type { VoxelGrid } from "@coppice/model/voxel-grid";
import { type Fault, printWarning } from "../toml/mod.ts";
import type { PropEntry } from "./read_props.ts";

/** Rasterises a project's prop, and warns of each part that yields no cells or carves none, where it was written. */
export function propGrid(
  { name, model, partLocations }: PropEntry,
  onWarning: (warning: Fault) => void = printWarning,
): VoxelGrid {
  return model.rasterise({
    onEmptyPart(index): void {
      const { shape, carve } = model.parts[index]!;
      const fault = carve
        ? "carves no cells; it removes only from the parts before it, so move it or put it later"
        : `yields no cells; make it larger, or "cell" smaller than ${model.cell}`;
      const message = `this ${shape} of the prop "${name}" ${fault}`;
      onWarning({ ...partLocations[index]!, severity: "warning", message });
    },
  });
}

/** Gives the warnings of {@linkcode propGrid} alone. Patterns take most of its time and decide no cell, so they go. */
export function checkPropCells(entry: PropEntry, onWarning: (warning: Fault) => void): void {
  const { id, cell, parts } = entry.model;
  const model = new PropModel({ id, cell, parts: parts.map((part) => ({ ...part, pattern: undefined })) });
  propGrid({ ...entry, model }, onWarning);
}
