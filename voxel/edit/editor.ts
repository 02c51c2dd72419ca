import { AIR } from "../materials/palette.ts";
import type { Box, Vec3 } from "../maths/geometry.ts";
import type { VoxelScene } from "../scene/scene.ts";
import type { Primitive, Shape, VoxelChoice } from "../shapes/primitive.ts";
import type { Priority } from "../shapes/priority.ts";
import type { VoxelChange } from "../storage/change.ts";
import { type Clipboard, copyRegion, pastedBox, type PasteOptions, pasteRegion } from "./clipboard.ts";
import { type HistoryCodec, Step, StepStack } from "./history.ts";

/** What an edit is made with: a bare shape, a primitive, or several of either, such as a `PrimitiveSet`. */
export type Brush = Shape | Primitive | Iterable<Shape | Primitive>;

/** How much an editor remembers. */
export interface EditorOptions {
  /** The most bytes of history; 64 MiB by default. The oldest steps go first, and the latest stays. 0 keeps none. */
  readonly historyBytes?: number;
}

const DEFAULT_HISTORY_BYTES = 64 * 2 ** 20;

/**
 * Fills, carves, paints, copies and pastes, with undo and redo. Lengths are voxels. Each edit is one change of the
 * scene, and returns it, or `undefined` if no voxel changed.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { VoxelEditor, VoxelScene } from "@coppice/voxel";
 *
 * const scene = new VoxelScene({ bounds: { min: [-64, -64, -64], max: [64, 64, 64] } });
 * const chalk = scene.palette.intern(scene.palette.materials.add({ name: "chalk" }));
 * const editor = new VoxelEditor(scene);
 * editor.fill({ kind: "box", min: [-40, -40, -40], max: [40, 0, 40] }, chalk);
 * const change = editor.carve({ kind: "ellipsoid", center: [0, 0, 0], radii: [16, 16, 16] });
 * assert.deepEqual(change?.box, { min: [-16, -16, -16], max: [16, 0, 16] });
 * editor.undo();
 * assert.equal(scene.get(0, -1, 0), chalk);
 * ```
 */
export class VoxelEditor {
  /** The scene it edits. */
  readonly scene: VoxelScene;
  readonly #limit: number;
  #undo = new StepStack();
  #redo = new StepStack();
  #grouping = false;

  /** Starts with no history. */
  constructor(scene: VoxelScene, { historyBytes = DEFAULT_HISTORY_BYTES }: EditorOptions = {}) {
    if (!(historyBytes >= 0)) {
      throw new RangeError(`Cannot keep ${historyBytes} bytes of history: it must be 0 or more`);
    }
    this.scene = scene;
    this.#limit = historyBytes;
  }

  /** Whether there is a step to undo. */
  get canUndo(): boolean {
    return this.#undo.size > 0;
  }

  /** Whether there is a step to redo. */
  get canRedo(): boolean {
    return this.#redo.size > 0;
  }

  /** The bytes that undo and redo hold. */
  get historyBytes(): number {
    return this.#undo.bytes + this.#redo.bytes;
  }

  /** Replaces everything in the brush: with `voxel`, or without it with the primitives' own voxels. */
  fill(brush: Brush, voxel?: VoxelChoice): VoxelChange | undefined {
    return this.stamp(dip(brush, "embed", voxel));
  }

  /**
   * Empties everything in the brush.
   *
   * **The brush is in VOXELS.** `Physics.carve` takes the same `Shape` in metres, and the type checker cannot tell the
   * two apart. At the default voxel size, a radius of 0.5 there is 32 here.
   */
  carve(brush: Brush): VoxelChange | undefined {
    return this.stamp(dip(brush, "embed", AIR));
  }

  /** As `fill`, but only where there is already something other than air or water. */
  paint(brush: Brush, voxel?: VoxelChoice): VoxelChange | undefined {
    return this.stamp(dip(brush, "overlay", voxel));
  }

  /** Stamps primitives by their own priorities, as a step that can be undone. */
  stamp(primitives: Iterable<Primitive>): VoxelChange | undefined {
    return this.group(() => this.scene.stamp(primitives));
  }

  /** Copies a box of voxels. */
  copy(box: Box): Clipboard {
    return copyRegion(this.scene, box);
  }

  /** Pastes a copy, from this scene or any other, with its lowest corner at `at`. */
  paste(clipboard: Clipboard, at: Vec3, { air = false }: PasteOptions = {}): VoxelChange | undefined {
    const { scene } = this, box = pastedBox(clipboard, at);
    return this.group(() => scene.write((writer) => pasteRegion(writer, scene.palette, clipboard, at, air), box));
  }

  /** Runs `edit`, and makes every write to the scene meanwhile, by anyone, one step of the history. */
  group<Result>(edit: () => Result): Result {
    if (this.#grouping || this.#limit === 0) return edit();
    return this.#record(edit, (step) => {
      this.#undo.push(step);
      if (this.canRedo) this.#redo = new StepStack();
    });
  }

  /** Takes back the latest step. Voxels that it did not change are left alone, whoever has written them since. */
  undo(): VoxelChange | undefined {
    return this.#replay(this.#undo, this.#redo);
  }

  /** Takes back the latest undo. */
  redo(): VoxelChange | undefined {
    return this.#replay(this.#redo, this.#undo);
  }

  /**
   * Makes all that can be undone one step, and keeps it compressed.
   *
   * @internal
   */
  squeezeHistory(codec: HistoryCodec): void {
    this.#undo.squeeze(codec);
  }

  /** Forgets every step. */
  clearHistory(): void {
    this.#undo = new StepStack();
    this.#redo = new StepStack();
  }

  #replay(from: StepStack, to: StepStack): VoxelChange | undefined {
    if (this.#grouping) throw new Error("Cannot undo or redo during an edit: let it finish first");
    const step = from.pop();
    return step &&
      this.#record(() => this.scene.write((writer) => step.takeBack(writer)), (inverse) => to.push(inverse));
  }

  /** Runs `edit`, and hands `keep` the way back if anything changed, even if `edit` threw half way. */
  #record<Result>(edit: () => Result, keep: (step: Step) => void): Result {
    const step = new Step(this.scene);
    this.#grouping = true;
    try {
      return step.record(edit);
    } finally {
      this.#grouping = false;
      if (!step.isEmpty) keep(step);
      while (this.historyBytes > this.#limit && this.#undo.size > 1) this.#undo.dropOldest();
    }
  }
}

/** A brush as primitives of one priority, made all of `voxel` if that is given. */
function dip(brush: Brush, priority: Priority, voxel: VoxelChoice | undefined): Primitive[] {
  return ("kind" in brush ? [brush] : [...brush]).map((part): Primitive => {
    if (voxel === undefined) {
      if (part.kind === "grid" || "shell" in part) return { ...part, priority };
      throw new TypeError(`Cannot edit with a bare ${part.kind} and no voxel: say which voxel to use`);
    }
    if (part.kind !== "grid") {
      return { ...part, priority, shell: voxel, core: undefined, top: undefined, alt: undefined };
    }
    return { ...part, priority, cells: part.cells.map((value) => Math.sign(value)), legend: [AIR, voxel] };
  });
}
