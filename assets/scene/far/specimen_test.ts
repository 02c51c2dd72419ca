import assert from "node:assert/strict";
import { NEUTRAL } from "@coppice/voxel";
import { expandModel } from "../../models/expand.ts";
import { loadProject } from "../../project/load_project.ts";
import { starterUrl } from "../../starter.ts";
import { forEachSpriteCell } from "../generator/sprite.ts";
import { Outline } from "./outline.ts";
import { GrownSpecimen } from "./specimen.ts";
import { internSwatches } from "./swatches.ts";

Deno.test("trees with bright stems keep their cover from ring to ring, and never brighten", async () => {
  const { library } = await loadProject(starterUrl()), { palette } = library;
  const models = new Map(["birch", "scots_pine"].map((name) => [name, library.resolve(name)]));
  const swatches = internSwatches(models, palette), flags = palette.flags();
  const red = (id: number) => palette.albedo(id, 0)[0] * palette.get(id).faces[0]!.tint[0] / NEUTRAL;
  for (const [name, model] of models) {
    const tree = new GrownSpecimen(expandModel(model, { seed: 1, base: [0, 0, 0] }), swatches.get(name));
    const [near, ...far] = [4, 16, 32, 64, 128, 256].map((cellVoxels) => {
      const outline = new Outline(cellVoxels, flags),
        { larger } = tree.sprites({ cellVoxels, voxelSize: 1 / 64, flags });
      forEachSpriteCell(larger, (x, y, z, id) => y >= 0 && outline.add(x, y, z, id));
      const shown = [...outline.shown()],
        sum = (of: typeof red) => shown.reduce((total, [id, area]) => total + of(id) * area, 0);
      return { cellVoxels, area: outline.area, red: sum(red) / sum(() => 1) };
    });
    for (const { cellVoxels, area, red } of far) {
      assert.ok(Math.abs(area / near!.area - 1) < 0.25, `${name} in cells of ${cellVoxels} hides ${area / near!.area}`);
      assert.ok(red > near!.red / 2 && red < near!.red * 1.05, `${name} in cells of ${cellVoxels}: ${red / near!.red}`);
    }
  }
});
