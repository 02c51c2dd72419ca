// Where two surfaces of the ground blend, the voxels are of materials part of the way from one to the other.
import { type Grass, lerp, type Litter, type Material, type VoxelId, type VoxelPalette } from "@coppice/voxel";
import { mix } from "@coppice/voxel/internal";
import { ContentError } from "../../toml/mod.ts";
import type { SceneDefinition } from "../definition.ts";
import { FRINGE_STEPS, fringeKey, type Fringes } from "../generator/fringe.ts";
import type { Recipe } from "../generator/recipe.ts";
import { SCENE_LIMITS } from "../limits.ts";

/** The voxels between each surface that has a fringe and each that it may lie on; none if no surface has one. */
export function bindFringes(
  { strata, covers, pads, paths, rivers = [] }: Recipe["terrain"],
  palette: VoxelPalette,
  { location }: Pick<SceneDefinition, "location">,
): Fringes | undefined {
  const beds = rivers.map(({ bed, fringe }) => ({ voxel: bed?.voxel, fringe }));
  const surfaces: { voxel?: readonly VoxelId[]; fringe?: number }[] = [
    ...strata.slice(0, 1),
    ...covers,
    ...pads,
    ...paths,
    ...beds,
  ];
  if (!surfaces.some(({ voxel, fringe }) => voxel && fringe)) return undefined;
  const kinds = new Set(surfaces.flatMap(({ voxel }) => voxel?.[0] ?? [])).size, most = SCENE_LIMITS.fringedTypes;
  if (kinds > most) {
    const message = `the ground's surfaces are of ${kinds} voxel types; with a "fringe", the limit is ${most}`;
    throw new ContentError([{ ...location, severity: "error", message }]);
  }
  const fringes = new Map<number, (readonly VoxelId[])[]>(), earlier = new Set<VoxelId>();
  for (const { voxel, fringe } of surfaces) {
    if (!voxel) continue;
    const over = voxel[0]!;
    for (const under of fringe ? earlier : []) {
      if (fringes.has(fringeKey(over, under))) continue;
      const steps = Array.from({ length: FRINGE_STEPS }, (_, i) => [stepBetween(palette, under, over, i + 1)]);
      fringes.set(fringeKey(over, under), steps);
    }
    earlier.add(over);
  }
  return fringes;
}

/** The voxel so many steps from one towards another. It has the faces of the nearer. */
function stepBetween(palette: VoxelPalette, from: VoxelId, to: VoxelId, step: number): VoxelId {
  const whole = FRINGE_STEPS + 1;
  if (2 * step > whole) return stepBetween(palette, to, from, whole - step);
  const main = palette.material(from), other = palette.material(to);
  if (main === other) return from;
  const name = `${main.name} with ${step}/${whole} ${other.name}`;
  const material = palette.materials.find(name) ?? palette.materials.add({ ...mixed(main, other, step / whole), name });
  return palette.intern({ material, faces: palette.get(from).faces });
}

function mixed(main: Material, other: Material, share: number): Material {
  return {
    ...main,
    albedo: lerp(main.albedo, other.albedo, share),
    roughness: mix(main.roughness, other.roughness, share),
    emissive: lerp(main.emissive, other.emissive, share),
    grass: main.grass && other.grass
      ? mixGrass(main.grass, other.grass, share)
      : thinned(main.grass, 1 - share) ?? thinned(other.grass, share),
    litter: (main.litter || other.litter) && mixLitter(main.litter ?? {}, other.litter ?? {}, share),
  };
}

/** The main plants, with some of the others' colour. They grow lower towards shorter ones, and never taller. */
function mixGrass(main: Grass, other: Grass, share: number): Grass {
  const lower = (end: 0 | 1) => Math.min(main.height[end], mix(main.height[end], other.height[end], 1.5 * share));
  return {
    ...main,
    height: [lower(0), lower(1)],
    base: lerp(main.base, other.base, share),
    tip: lerp(main.tip, other.tip, share),
    flowers: main.flowers * (1 - share),
  };
}

/** Plants that give out onto bare ground, where a share of them is left: fewer, and worn short. */
function thinned(grass: Grass | undefined, left: number): Grass | undefined {
  if (!grass) return undefined;
  const worn = mix(0.18, 1, left * left);
  return {
    ...grass,
    height: [grass.height[0] * worn, grass.height[1] * worn],
    density: grass.density * Math.min(1.3 * left, 1),
    flowers: grass.flowers * left * left,
  };
}

function mixLitter(main: Litter, other: Litter, share: number): Litter {
  const count = (kind: "stones" | "twigs" | "leaves") => mix(main[kind] ?? 0, other[kind] ?? 0, share);
  return {
    stones: count("stones"),
    twigs: count("twigs"),
    leaves: count("leaves"),
    stone: main.stones ? main.stone : other.stone,
    leaf: main.leaves ? main.leaf : other.leaf,
  };
}
