import { ownShare, type Primitive, PrimitiveSet, type VoxelChoice } from "@coppice/voxel";
import { mixSwatches, type Swatches, thinned } from "./swatches.ts";

/** Primitives for cells this wide, in which what is finer than a cell takes a mean colour. */
export function blendPrimitives(primitives: PrimitiveSet, swatches: Swatches, cellVoxels: number): PrimitiveSet {
  const blended = primitives.items.map((primitive) =>
    blendStem(blendPatches(primitive, swatches, cellVoxels), swatches, cellVoxels)
  );
  return blended.every((primitive, i) => primitive === primitives.items[i]) ? primitives : new PrimitiveSet(blended);
}

/** Foliage whose patches of `alt` are smaller than a cell takes the mean colour of the two. */
function blendPatches(primitive: Primitive, swatches: Swatches, cellVoxels: number): Primitive {
  if (primitive.kind === "grid" || primitive.alt === undefined || !primitive.altRatio) return primitive;
  const { altRatio, altSize = 1 } = primitive, shell = first(primitive.shell), alt = first(primitive.alt);
  if (altSize >= cellVoxels || !swatches.foliage.has(shell) || !swatches.foliage.has(alt)) return primitive;
  return { ...primitive, shell: mixSwatches(swatches, [[shell, 1 - altRatio], [alt, altRatio]])!, alt: undefined };
}

/** A stem that is drawn wider than it is takes that much of the colour of the leaves behind it. */
function blendStem(primitive: Primitive, swatches: Swatches, cellVoxels: number): Primitive {
  if (primitive.kind !== "capsule" || swatches.halved.size === 0) return primitive;
  const share = ownShare(primitive, cellVoxels), { shell, alt, top } = primitive;
  const thin = (choice: VoxelChoice) => thinned(swatches, first(choice), share);
  if (thin(shell) === first(shell)) return primitive;
  return { ...primitive, shell: thin(shell), alt: alt && thin(alt), top: top && thin(top) };
}

function first(choice: VoxelChoice): number {
  return typeof choice === "number" ? choice : choice[0]!;
}
