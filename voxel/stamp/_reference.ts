import { forEachCell } from "../geometry.ts";
import { MaterialFlag } from "../material.ts";
import { AIR } from "../palette.ts";
import { type Primitive, PrimitiveSet } from "../primitive.ts";
import { VoxelWorld } from "../world.ts";
import { NOTHING } from "./_layer.ts";
import { prepareLayers } from "./_prepare.ts";
import { TAGS } from "./_rules.ts";
import type { StampOptions } from "./stamp.ts";

/** The slow, plain stamp that the fast one is held to: it tests each cell of each primitive's box. */
export function referenceStamp(
  world: VoxelWorld,
  primitives: Iterable<Primitive>,
  flags: Uint8Array,
  { cellVoxels = 1, offset = [0, 0, 0] }: Omit<StampOptions, "clip"> = {},
): void {
  const layers = prepareLayers(new PrimitiveSet(primitives), world.bounds, offset, cellVoxels);
  const isSoft = (id: number) => id === AIR || (flags[id]! & (MaterialFlag.water | MaterialFlag.foliage)) !== 0;
  const claimed = new VoxelWorld({ bounds: world.bounds });
  for (const { layer, box, tag } of layers.filter(({ tag }) => tag !== TAGS.overlay).reverse()) {
    forEachCell(box, (x, y, z) => {
      const id = layer.sample(x, y, z);
      if (id === NOTHING || !claimed.set(x, y, z, 1)) return;
      const old = world.get(x, y, z);
      if (tag === TAGS.embed || (tag === TAGS.foliage ? old === AIR : isSoft(old))) world.set(x, y, z, id);
    });
  }
  const painted = new VoxelWorld({ bounds: world.bounds });
  for (const { layer, box } of layers.filter(({ tag }) => tag === TAGS.overlay).reverse()) {
    forEachCell(box, (x, y, z) => {
      const id = layer.sample(x, y, z);
      if (id === NOTHING || !painted.set(x, y, z, 1)) return;
      const old = world.get(x, y, z);
      if (old !== AIR && !(flags[old]! & MaterialFlag.water)) world.set(x, y, z, id);
    });
  }
}
