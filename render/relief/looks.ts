import { Optics, ReliefLayout } from "@coppice/shaders/internal";
import { AIR, FACE_AXES, FACE_NAMES, type Grass, MAX_VOXEL_TYPES, type VoxelPalette } from "@coppice/voxel";
import { FaceTable } from "@coppice/voxel/mesher";
import { hasHeight } from "../patterns/pattern_table.ts";
import { isDraped, opticsOf } from "../world/type_table.ts";

const { LOOK_AMPLITUDE_SHIFT, LOOK_AXIS_SHIFT, LOOK_FREQUENCY_SHIFT, LOOK_SEAM } = ReliefLayout;

/** The bit of {@linkcode ReliefLooks.bodies} for an id that stops every ray. */
export const SOLID = 1;
/** The bit for one that the drape covers. */
export const DRAPED = 2;

/** Whether blades have more area than the ground they stand on, whose relief would then be drawn in vain. */
function hidesGround(grass: Grass | undefined): boolean {
  return grass !== undefined && grass.form !== "moss" &&
    grass.density * grass.width * (grass.height[0] + grass.height[1]) > 1;
}

/** Says which faces of a palette merge: those of one material and pattern, whatever their tint. */
export class ReliefLooks {
  /** For the mesher. A key is a place in `looks`. */
  readonly table: FaceTable = new FaceTable();
  /** By key: WGSL's `Quad.look`. */
  readonly looks: number[] = [0];
  /** By id: {@linkcode SOLID} and {@linkcode DRAPED}. */
  readonly bodies: Uint8Array = new Uint8Array(MAX_VOXEL_TYPES);
  readonly #palette: VoxelPalette;
  readonly #revision: number;
  readonly #keys = new Map<string, number>();
  #known = AIR + 1;

  /** Follows a palette for as long as its materials stay as they are. */
  constructor(palette: VoxelPalette) {
    this.#palette = palette;
    this.#revision = palette.materials.revision;
  }

  /** Takes in new voxel types. Returns false if this is another palette, or its materials have changed. */
  follow(palette: VoxelPalette): boolean {
    if (palette !== this.#palette || palette.materials.revision !== this.#revision) return false;
    const { patterns } = palette.materials;
    for (; this.#known < palette.size; this.#known++) {
      const type = palette.get(this.#known), material = palette.material(this.#known);
      const solid = opticsOf(type, material) === Optics.OPTICS_SOLID, seam = material.seamStrength > 0;
      const keys = type.faces.map(({ pattern, amplitude, frequency, axis = "y" }, face) => {
        const hidden = FACE_NAMES[face] === "py" && hidesGround(material.grass);
        const depth = hasHeight(patterns, pattern) && !hidden ? amplitude : 0;
        const packed = patterns.idOf(pattern) | depth << LOOK_AMPLITUDE_SHIFT |
          frequency << LOOK_FREQUENCY_SHIFT | (seam ? LOOK_SEAM : 0) | FACE_AXES.indexOf(axis) << LOOK_AXIS_SHIFT;
        return solid && (seam || depth > 0) ? this.#keyOf(type.material, packed) : 0;
      });
      this.table.set(this.#known, { occludes: solid, keys });
      this.bodies[this.#known] = (solid ? SOLID : 0) | (isDraped(palette, this.#known) ? DRAPED : 0);
    }
    return true;
  }

  #keyOf(material: number, packed: number): number {
    const name = `${material} ${packed}`;
    if (!this.#keys.has(name)) this.#keys.set(name, this.looks.push(packed) - 1);
    return this.#keys.get(name)!;
  }
}
