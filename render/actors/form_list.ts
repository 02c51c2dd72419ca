import { JOINT_FLOATS } from "@coppice/model";
import { FormLayout, NO_PREVIOUS_MATRIX } from "@coppice/shaders/internal";
import type { Frame, Gpu } from "../frame.ts";
import { WordBuffer } from "../gpu/word_buffer.ts";
import { Hierarchy } from "../hierarchy.ts";
import type { Form } from "./form.ts";
import type { GpuMesh } from "./gpu_mesh.ts";
import type { Placement } from "./placements.ts";
import { isLargeEnough } from "./view_culling.ts";

const { INSTANCE_WORDS } = FormLayout;
/** The most words of forms. With a frame's instances, they fit the binding that every device allows. */
const MOST_WORDS = 2 ** 24;
/** The most instances. */
const MOST_INSTANCES = 2 ** 17;

/** WGSL's `forms`: those of the meshes in use, an instance for each actor or joint, and a hierarchy over these. */
export class FormList {
  readonly #gpu: Gpu;
  readonly #buffer: WordBuffer;
  readonly #hierarchy = new Hierarchy();
  /** The address of the first form of each mesh, in words. The rest follow it. */
  #addresses = new Map<GpuMesh, number>();
  /** The words that those take, and how many of them the GPU has. */
  #stored = 0;
  #sent = 0;

  /** Starts empty. */
  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#buffer = new WordBuffer(gpu.device, "forms", GPUBufferUsage.STORAGE);
    gpu.resources.forms = this.#buffer.binding;
  }

  /** Lists a frame's actors, whose matrices these are, and tells the frame where. One that is left out is not `traced`. */
  update(frame: Frame, placements: readonly Placement[], matrices: Float32Array): void {
    this.#store(placements);
    const buffer = this.#buffer, hierarchy = this.#hierarchy, first = this.#stored;
    let count = 0;
    for (let i = 0; i < placements.length; i++) {
      const placement = placements[i]!, { mesh, matrix, matrixBefore, veil } = placement, { forms, formBoxes } = mesh;
      let address = this.#addresses.get(mesh);
      if (address === undefined || count >= MOST_INSTANCES || !isLargeEnough(placement, frame.outputPixelAngle)) {
        placement.traced = false;
        continue;
      }
      frame.farActors ||= placement.traced;
      buffer.reserve(first + (count + forms.length) * INSTANCE_WORDS);
      hierarchy.reserve(count + forms.length);
      for (let k = 0; k < forms.length; address += forms[k++]!.words.length) {
        const form = forms[k]!, { joint } = form, at = first + count * INSTANCE_WORDS, { words, floats } = buffer;
        if (!writeTransform(floats, at, form, matrices, (matrix + joint) * JOINT_FLOATS)) continue;
        words[at + 12] = address / 4;
        words[at + 13] = form.bricks[0] | form.bricks[1] << 8 | form.bricks[2] << 16;
        words[at + 15] = veil;
        words[at + 16] = Number(placement.traced);
        words[at + 17] = matrix + joint;
        words[at + 18] = matrixBefore === NO_PREVIOUS_MATRIX ? matrixBefore : matrixBefore + joint;
        floats[at + 19] = form.cell;
        formBoxes.move(k, matrices, matrix, hierarchy.boxes, 6 * count++);
      }
    }
    const nodes = first + count * INSTANCE_WORDS;
    buffer.upload(hierarchy.write(count, buffer, nodes), this.#sent);
    this.#sent = first;
    this.#gpu.resources.forms = buffer.binding;
    frame.forms = { formInstances: first / 4, formNodes: nodes / 4, formNodeCount: hierarchy.nodeCount };
  }

  /** Forgets the meshes that are stored, so that those no longer in use give back their room. */
  clear(): void {
    this.#addresses = new Map();
    this.#stored = this.#sent = 0;
  }

  /** Frees the buffer. */
  destroy(): void {
    this.#buffer.destroy();
  }

  /** Adds the forms of the meshes that are new. If not all fit, those that are smallest on screen go without. */
  #store(placements: readonly Placement[]): void {
    const missing = placements.filter(({ mesh }) => !this.#addresses.has(mesh));
    if (missing.length === 0) return;
    for (const { mesh } of missing.sort((a, b) => b.radius * a.distance - a.radius * b.distance)) {
      if (this.#addresses.has(mesh) || this.#stored >= MOST_WORDS) continue;
      this.#addresses.set(mesh, this.#stored);
      for (const { words } of mesh.forms) {
        this.#buffer.reserve(this.#stored + words.length);
        this.#buffer.words.set(words, this.#stored);
        this.#stored += words.length;
      }
    }
  }
}

/** Writes the inverse of the matrix that starts at `row`, and the size of a cell. Returns false if it flattens the form, as a joint that is hidden does. */
function writeTransform(
  floats: Float32Array,
  at: number,
  { box: { min }, cell }: Form,
  m: Float32Array,
  row: number,
): boolean {
  const a = m[row]!, b = m[row + 1]!, c = m[row + 2]!, d = m[row + 4]!, e = m[row + 5]!, f = m[row + 6]!;
  const g = m[row + 8]!, h = m[row + 9]!, i = m[row + 10]!;
  const determinant = a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g), k = 1 / (determinant * cell);
  if (!(Math.abs(determinant) > 1e-18)) return false;
  const x = m[row + 3]!, y = m[row + 7]!, z = m[row + 11]!, perCell = 1 / cell;
  const ax = (e * i - f * h) * k, ay = (c * h - b * i) * k, az = (b * f - c * e) * k;
  const bx = (f * g - d * i) * k, by = (a * i - c * g) * k, bz = (c * d - a * f) * k;
  const cx = (d * h - e * g) * k, cy = (b * g - a * h) * k, cz = (a * e - b * d) * k;
  floats[at] = ax, floats[at + 1] = ay, floats[at + 2] = az;
  floats[at + 3] = -(ax * x + ay * y + az * z) - min[0] * perCell;
  floats[at + 4] = bx, floats[at + 5] = by, floats[at + 6] = bz;
  floats[at + 7] = -(bx * x + by * y + bz * z) - min[1] * perCell;
  floats[at + 8] = cx, floats[at + 9] = cy, floats[at + 10] = cz;
  floats[at + 11] = -(cx * x + cy * y + cz * z) - min[2] * perCell;
  floats[at + 14] = cell * Math.sqrt(a * a + d * d + g * g);
  return true;
}
