import type { VoxelGrid } from "@coppice/model/voxel-grid";
import { type PropEntry, rasteriseProp } from "../props/read_props.ts";
import { type Fault, printWarning, Report } from "../toml/mod.ts";

/** Rasterises a project's prop, and warns of each part that yields no cells, where it was written. */
export function propGrid(entry: PropEntry, onWarning: (warning: Fault) => void = printWarning): VoxelGrid {
  const report = new Report();
  const grid = rasteriseProp(entry, report);
  report.finish(onWarning);
  return grid;
}
