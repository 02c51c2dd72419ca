// A small stage for each pattern: a block, a bank of leaves or a pane, with a camera close to it.
import type { Camera } from "@coppice/render";
import { isLeafPattern, LEAVES, PATTERNS, type PatternSwatch } from "@coppice/shaders";
import {
  add,
  type Box,
  type MaterialInit,
  normalize,
  PATTERN_FAMILIES,
  PATTERN_NAMES,
  type PatternName,
  scale,
  type Vec3,
  VoxelPalette,
  VoxelScene,
} from "@coppice/voxel";
import { choose, type Exhibition } from "./exhibition.ts";

/** How a kind of pattern is shown. Every set has its front at z = 0 and its top at y = 0. */
interface Setting {
  /** Voxels from the front to the back. */
  readonly depth: number;
  /** What the camera looks at, in widths of the view. */
  readonly target: Vec3;
  /** The direction from there to the camera. */
  readonly towardsCamera: Vec3;
  readonly material?: Omit<MaterialInit, "name">;
  /** The albedo of a wall behind it. */
  readonly backing?: Vec3;
}

const EDGE: Setting = { depth: 120, target: [0, -0.2, 0], towardsCamera: [0.15, 0.6, 1] };
const FLOOR: Setting = { depth: 120, target: [0, 0, -1], towardsCamera: [0, 1, 0.45] };
const WALL: Setting = { depth: 16, target: [0, -0.8, 0], towardsCamera: [0, 0.05, 1] };
const HEDGE: Setting = {
  ...WALL,
  depth: 9,
  material: { flags: ["foliage"], subsurface: 0.4 },
  backing: [0.03, 0.035, 0.02],
};
const WINDOW: Setting = { ...WALL, depth: 1, material: { flags: ["glass", "dressed"] }, backing: [0.9, 0.9, 0.9] };

/** Swatches ignore the project's voxel size, because it scales their relief. */
const VOXEL_SIZE = 1 / 64;
/** The width and height of a set, and the distance from one to the next, in voxels. */
const SIDE = 128;
const SPACING = 192;
const FOV = 20;
/** From the left and a little in front, so that it rakes both tops and fronts. */
const SUN = { azimuth: 232, elevation: 38 };
const SKY = { clouds: 0, haze: 0, exposure: -0.3 };

function settingOf(pattern: PatternName): Setting {
  const inFamily = (family: keyof typeof PATTERN_FAMILIES) => PATTERN_FAMILIES[family].some((name) => name === pattern);
  if (isLeafPattern(pattern)) return HEDGE;
  if (pattern.startsWith("glass")) return WINDOW;
  if (pattern.startsWith("bark") || inFamily("built")) return WALL;
  return inFamily("rock") || pattern === "strata" || pattern === "flat" ? EDGE : FLOOR;
}

/** The material that suits a pattern. */
export function swatchOf(pattern: PatternName): PatternSwatch {
  return (isLeafPattern(pattern) ? LEAVES[pattern] : PATTERNS[pattern]!).swatch;
}

/** These patterns, or all. They stand in a row in one world, so that the renderer compiles its shaders once. */
export function patternExhibition(only?: readonly string[]): Exhibition {
  const patterns = choose(PATTERN_NAMES, { only, kind: "pattern", nameOf: (name) => name });
  const bounds: Box = { min: [0, -SIDE, -SIDE], max: [SPACING * PATTERN_NAMES.length, 0, 0] };
  const world = new VoxelScene({ bounds, palette: new VoxelPalette(), voxelSize: VOXEL_SIZE });
  const stage = { world, sun: SUN, sky: SKY };
  const exhibits = patterns.map((pattern) => ({ label: pattern, stage, camera: buildSwatch(world, pattern) }));
  return { count: exhibits.length, exhibits };
}

/** Builds a pattern's set at its own place in the row, and returns the camera for it. */
function buildSwatch(world: VoxelScene, pattern: PatternName): Camera {
  const { albedo, roughness, amplitude, viewMetres } = swatchOf(pattern);
  const { depth, target, towardsCamera, material, backing } = settingOf(pattern);
  const left = SPACING * PATTERN_NAMES.indexOf(pattern);
  const slab = (front: number, back: number, init: MaterialInit) => {
    const shell = world.palette.intern(world.palette.materials.add(init));
    world.stamp([{ kind: "box", min: [left, -SIDE, -back], max: [left + SIDE, 0, -front], shell }]);
  };
  slab(0, depth, { name: pattern, albedo, roughness, face: { pattern, amplitude }, ...material });
  if (backing) slab(depth, depth + 1, { name: `behind ${pattern}`, albedo: backing });

  const lookAt = add([(left + SIDE / 2) * VOXEL_SIZE, 0, 0], scale(target, viewMetres));
  const distance = viewMetres / 2 / Math.tan(FOV / 2 * Math.PI / 180);
  return { position: add(lookAt, scale(normalize(towardsCamera), distance)), target: lookAt, fov: FOV };
}
