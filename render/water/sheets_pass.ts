import { WaterSheets } from "@coppice/shaders/internal";
import type { Gpu, Pass } from "../frame.ts";
import { waterSheetLevels } from "./sheets.ts";

const { SHEET_TEXELS } = WaterSheets;

/** Adds `waterSheets` to the GPU's resources, and fills it once a world has water. */
export function waterSheetsPass({ device, resources, world }: Gpu): Pass {
  const texture = device.createTexture({
    label: "waterSheets",
    format: "rgba8unorm",
    size: [SHEET_TEXELS, SHEET_TEXELS, 2],
    mipLevelCount: Math.log2(SHEET_TEXELS) + 1,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  resources.waterSheets = texture.createView();
  let filled = false;
  const fill = (): void => {
    if (filled || !world.types.water) return;
    filled = true;
    for (const [mipLevel, texels] of waterSheetLevels().entries()) {
      const edge = SHEET_TEXELS >> mipLevel, layout = { bytesPerRow: 4 * edge, rowsPerImage: edge };
      device.queue.writeTexture({ texture, mipLevel }, texels, layout, [edge, edge, 2]);
    }
  };
  return { recipes: () => [], warm: fill, encode: fill, destroy: () => texture.destroy() };
}
