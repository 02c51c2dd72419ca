import { isLeafPattern, Laying, type LeafPatternName, Optics, worldTypes } from "@coppice/shaders/internal";
import {
  AIR,
  BARK_NAMES,
  FACE_AXES,
  FACE_NAMES,
  type FaceParams,
  type Material,
  MaterialFlag,
  MAX_VOXEL_TYPES,
  NEUTRAL,
  scale,
  type VoxelId,
  type VoxelPalette,
  type VoxelType,
} from "@coppice/voxel";
import { CLEAR, GRASSY, SOFT, SOLID } from "@coppice/voxel/internal/traced";
import type { Recipe, Resources } from "../gpu/program.ts";
import type { GpuTools } from "../gpu/programs.ts";
import { StructList } from "../gpu/struct_list.ts";
import { LeafAtlas, leafRecipes } from "../leaf_atlas.ts";
import { hasHeight, PatternTable } from "../patterns/pattern_table.ts";
import { growthFields, sownDensity } from "./growth.ts";

const { ALONG_LIMB, ANY_WAY, IN_COURSES, SQUARE } = Laying;

const UNUSED = -1;
/** Relief of less amplitude than this is shallower than the steps that a drape would hide. */
const LEAST_DRAPED_AMPLITUDE = 24;
const TOP = FACE_NAMES.indexOf("py");
/** Leaves that reach further than this, in metres, would leave small plants bare if they shrank at an edge. */
const LARGEST_TRIMMED_LEAF = 0.1;

/** The voxel types that are really on the GPU, with their patterns. A palette often holds many more. */
export class TypeTable {
  /** The solid patterns of those types, and of any that are expected. */
  readonly patterns: PatternTable;
  /** The most seeds that any of them needs on a square metre. */
  grassDensity = 0;
  /** The tallest blade, in metres. */
  grassHeight = 0;
  /** Whether any of them, or of those that are expected, has ever had a current. */
  currents = false;
  /** Whether any has ever been water, or is expected to be. */
  water = false;
  /** Whether any has a glowing seam. */
  seams = false;
  /** Whether any has a seam or relief. */
  relief = false;
  readonly #resources: Resources;
  readonly #structs: StructList;
  readonly #atlas: LeafAtlas;
  readonly #traits = new Int16Array(MAX_VOXEL_TYPES);
  #palette: VoxelPalette | undefined;
  #revision = -1;
  #used: VoxelId[] = [];
  #written = 0;
  /** The revision of the patterns that the types were written for. */
  #writtenFor = 0;
  /** The leaf patterns of those types, and of any that are expected, whose sheets are not yet baked. */
  readonly #unbaked = new Set<LeafPatternName>();
  #allTraits = new Uint8Array(0);
  #expected: { palette: VoxelPalette; size: number } | undefined;

  /** Keeps the table and the leaf atlas in `resources`. */
  constructor({ device, resources, programs }: GpuTools) {
    this.patterns = new PatternTable({ device, resources, programs });
    this.#resources = resources;
    this.#structs = new StructList(device, resources, { name: "voxelTypes", wgsl: worldTypes, struct: "VoxelType" });
    this.#atlas = new LeafAtlas(device, programs);
  }

  /** Whether any type in use grows grass, even if it has yet to be sent. */
  get grassy(): boolean {
    return this.#used.some((id) => this.#traits[id]! & GRASSY);
  }

  /** What is needed to bake the sheets of leaves that are missing. */
  get leafRecipes(): Recipe[] {
    return leafRecipes(this.#unbaked);
  }

  /** Counts the patterns of all a palette's types as in use. */
  expect(palette: VoxelPalette): void {
    this.patterns.follow(palette.materials.patterns);
    const known = this.#expected?.palette === palette ? this.#expected.size : 0;
    if (known === palette.size) return;
    for (let id = known; id < palette.size; id++) {
      this.#notePatterns(palette.get(id));
      this.water ||= (palette.material(id).flags & MaterialFlag.water) !== 0;
    }
    this.#expected = { palette, size: palette.size };
  }

  /** Follows a palette and changes to its materials. Returns true if bricks encoded so far are no longer right. */
  follow(palette: VoxelPalette): boolean {
    this.patterns.follow(palette.materials.patterns);
    return (palette !== this.#palette || palette.materials.revision !== this.#revision) && this.#restart(palette);
  }

  /** Forgets which types were in use, from the next `follow` on. Their patterns stay built. */
  reset(): void {
    this.#palette = undefined;
  }

  /** The traits of an id, which is from now on in the table. */
  use(id: VoxelId): number {
    const known = this.#traits[id]!;
    if (known !== UNUSED) return known;
    const traits = this.#traits[id] = traitsOf(this.#palette!, id);
    this.#used.push(id);
    this.#notePatterns(this.#palette!.get(id));
    return traits;
  }

  /** The traits of every id of the palette, in use or not. */
  allTraits(): Uint8Array {
    const palette = this.#palette!;
    if (this.#allTraits.length === palette.size) return this.#allTraits;
    return this.#allTraits = Uint8Array.from({ length: palette.size }, (_, id) => traitsOf(palette, id));
  }

  /** Bakes those missing sheets of leaves that can be had now. */
  bakeLeaves(): void {
    if (this.#unbaked.size > 0 && this.#atlas.bake(this.#unbaked)) this.#written = 0;
  }

  /** Sends new and changed types to the GPU, and bakes their leaves. Those with no sheet yet are drawn plain. */
  upload(): void {
    this.bakeLeaves();
    this.patterns.upload();
    if (this.#writtenFor !== this.patterns.revision) this.#written = 0;
    this.#writtenFor = this.patterns.revision;
    if (this.#written < this.#used.length) this.#uploadFresh();
  }

  /** Frees the table and the atlas. */
  destroy(): void {
    this.#structs.destroy();
    this.#atlas.destroy();
    this.patterns.destroy();
  }

  // These two stand apart from their callers, which run each frame: V8 allocates on entering a function with closures.
  #restart(palette: VoxelPalette): boolean {
    const changed = palette !== this.#palette || this.#used.some((id) => this.#traits[id] !== traitsOf(palette, id));
    this.#palette = palette;
    this.#revision = palette.materials.revision;
    this.#written = this.grassDensity = this.grassHeight = 0;
    this.seams = this.relief = false;
    this.#allTraits = new Uint8Array(0);
    if (changed) {
      this.#traits.fill(UNUSED);
      this.#used = [];
      this.use(AIR);
    }
    return changed;
  }

  #uploadFresh(): void {
    const palette = this.#palette!, fresh = this.#used.slice(this.#written);
    Object.assign(this.#resources, { leafColour: this.#atlas.colour, leafShape: this.#atlas.shape });
    for (const id of fresh) this.#write(id, palette.get(id), palette.material(id));
    this.#structs.upload(this.#used.reduce((a, b) => Math.max(a, b)) + 1);
    this.#written = this.#used.length;
  }

  #notePatterns({ faces }: VoxelType): void {
    this.currents ||= faces[TOP]!.current !== undefined;
    for (const { pattern } of faces) {
      if (isLeafPattern(pattern)) {
        if (!this.#atlas.sheet(pattern)) this.#unbaked.add(pattern);
      } else this.patterns.use(pattern);
    }
  }

  #write(id: VoxelId, type: VoxelType, material: Material): void {
    const { emissive, flags, grass } = material, palette = this.#palette!, albedo = palette.albedo(id, 0);
    const glowsItsOwnColour = flags & MaterialFlag.emissive && emissive.every((channel) => channel === 0);
    this.grassDensity = Math.max(this.grassDensity, sownDensity(material));
    this.grassHeight = Math.max(this.grassHeight, grass?.height[1] ?? 0);
    this.seams ||= material.seamStrength > 0;
    this.relief ||= this.seams || type.faces.some((face) => face.amplitude > 0);
    const { velocity = [0, 0, 0], foam = 0, surf = 0 } = flags & MaterialFlag.water && type.faces[TOP]!.current || {};
    const optics = opticsOf(type, material);
    this.water ||= optics === Optics.OPTICS_WATER;
    this.#structs.set(id, {
      albedo,
      roughness: material.roughness,
      metal: material.metal ?? 0,
      subsurface: material.subsurface,
      emission: glowsItsOwnColour ? albedo : emissive,
      seam: scale(material.seamColor, material.seamStrength),
      optics,
      dressed: flags & MaterialFlag.dressed,
      draped: Number(isDraped(palette, id)),
      foliage: flags & MaterialFlag.foliage,
      surf,
      current: [...velocity, foam],
      ...growthFields(material),
      faces: type.faces.map((face, i) => ({
        ...this.#face(face, optics === Optics.OPTICS_LEAVES),
        albedo: palette.albedo(id, i),
      })),
    });
  }

  #face({ pattern, amplitude, frequency, tint, axis = "y" }: FaceParams, blown: boolean): object {
    const sheet = this.#atlas.sheet(pattern);
    const tilesPerMetre = Math.max(frequency, 1) / NEUTRAL / (sheet?.tileMetres ?? 1);
    const trimmed = sheet && sheet.leafRadius / tilesPerMetre < LARGEST_TRIMMED_LEAF;
    const { patterns } = this.#palette!.materials, flags = this.patterns.flagsOf(pattern);
    return {
      pattern: patterns.idOf(pattern),
      amplitude: isLeafPattern(pattern) || (flags && hasHeight(patterns, pattern)) ? amplitude / 255 : 0,
      frequency,
      axis: FACE_AXES.indexOf(axis),
      laying: flags?.laid
        ? SQUARE
        : flags?.coursed
        ? IN_COURSES
        : axis === "y" && BARK_NAMES.has(pattern)
        ? ALONG_LIMB
        : ANY_WAY,
      tint: scale(tint, 1 / NEUTRAL),
      leaves: {
        layer: sheet?.layer ?? -1,
        tilesPerMetre,
        radius: trimmed ? sheet.leafRadius : 0,
        sway: blown ? sheet?.sway ?? 0 : 0,
      },
    };
  }
}

/** How rays treat a voxel type: one of `Optics`. */
export function opticsOf(type: VoxelType, { flags }: Material): number {
  if (flags & MaterialFlag.water) return Optics.OPTICS_WATER;
  if (flags & MaterialFlag.glass) return Optics.OPTICS_GLASS;
  if (flags & MaterialFlag.foliage) {
    return type.faces.some((face) => isLeafPattern(face.pattern)) ? Optics.OPTICS_LEAVES : Optics.OPTICS_SOLID;
  }
  // A glowing thing has to stop rays to be found by them, and so to light anything.
  return flags & (MaterialFlag.opaque | MaterialFlag.emissive) ? Optics.OPTICS_SOLID : Optics.OPTICS_SHADOWLESS;
}

/** Whether a voxel type takes relief on its turned and round surfaces. Blades and seams keep to the voxels' own faces. */
export function isDraped(palette: VoxelPalette, id: VoxelId): boolean {
  const type = palette.get(id), material = palette.material(id), { flags, grass, seamStrength } = material;
  if (id === AIR || flags & MaterialFlag.dressed || grass?.density || seamStrength > 0) return false;
  return opticsOf(type, material) === Optics.OPTICS_SOLID &&
    type.faces.every(({ pattern }) => !isLeafPattern(pattern)) &&
    type.faces.some((face) =>
      face.amplitude >= LEAST_DRAPED_AMPLITUDE && hasHeight(palette.materials.patterns, face.pattern)
    );
}

function traitsOf(palette: VoxelPalette, id: VoxelId): number {
  if (id === AIR) return 0;
  const material = palette.material(id), optics = opticsOf(palette.get(id), material);
  const body = optics === Optics.OPTICS_SOLID ? SOLID : optics === Optics.OPTICS_LEAVES ? SOFT : SOFT | CLEAR;
  return body | (sownDensity(material) > 0 ? GRASSY : 0);
}
