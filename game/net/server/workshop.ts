import type { Cut, Cutting } from "@coppice/physics";
import { type Box, boxIntersection, length, subtract, VoxelEditor, type VoxelId } from "@coppice/voxel";
import { clamp, grown, perAxis } from "@coppice/voxel/internal";
import { applyBrush, boxOfEdit, definitionOf, type Edit, FELLING_REACH, type SharedScene } from "../edit.ts";
import type { Said } from "../protocol.ts";
import { Allowance } from "./allowance.ts";
import { History } from "./history.ts";
import { guarded, type Player, type Rules } from "./options.ts";

/** The seconds' worth of edits that may come at once. */
const BURST_SECONDS = 2;
/** The ground is fetched this far round an edit, in metres, as what it cuts loose must be known. */
const MARGIN = 2;

/** The voxel types that the server has, by their definitions. A client cannot add to them. */
export class KnownTypes {
  readonly #scene: SharedScene;
  readonly #ids = new Map<string, VoxelId>();
  #listed = 1;

  constructor(scene: SharedScene) {
    this.#scene = scene;
  }

  find(definition: string): VoxelId | undefined {
    const { palette } = this.#scene.world;
    for (; this.#listed < palette.size; this.#listed++) {
      this.#ids.set(definitionOf(palette, this.#listed), this.#listed);
    }
    return this.#ids.get(definition);
  }
}

/** Judges and makes one player's edits, one at a time and in order, and keeps their undo. */
export class Workshop {
  /** The number of the last edit that has come, and of the last that has been made or refused. */
  received = 0;
  done = 0;
  /** The edits that were not made, until the player is known to have heard of it. */
  readonly refusals: Map<number, string> = new Map();
  readonly #player: Player;
  readonly #scene: SharedScene;
  readonly #rules: Rules;
  readonly #types: KnownTypes;
  readonly #allowance: Allowance;
  readonly #waiting: Generator<void>[] = [];
  readonly #history: History;
  #undone: Edit[][] = [];
  #site: Box | undefined;

  constructor(player: Player, scene: SharedScene, rules: Rules, types: KnownTypes) {
    this.#player = player;
    this.#scene = scene;
    this.#rules = rules;
    this.#types = types;
    this.#history = new History(rules.undoBytes);
    this.#allowance = new Allowance(
      rules.editsPerSecond,
      Math.max(BURST_SECONDS, rules.maxEditSize ** 2 / rules.editsPerSecond),
    );
  }

  /** How many edits are not yet done. */
  get backlog(): number {
    return this.#waiting.length;
  }

  /** Whether the edit that is being made reaches a box of metres, so that the player must be sent what changed there. */
  reaches(box: Box): boolean {
    return this.#site !== undefined && boxIntersection(this.#site, box) !== undefined;
  }

  /** Lets time pass. */
  refill(seconds: number): void {
    this.#allowance.refill(seconds);
  }

  /** Takes an edit, unless it has come before. It is judged by where the player is now. */
  receive({ number, edit }: Said<"edit">): void {
    if (number <= this.received) return;
    this.received = number;
    this.#waiting.push(this.#handle(number, this.#judge(edit)));
  }

  /** Works on the first edit until it is done or has to wait. */
  advance(): void {
    if (this.#waiting[0]?.next().done) this.#waiting.shift();
  }

  /** Gives up the edits that are waiting. */
  close(): void {
    for (const work of this.#waiting.splice(0)) work.return(undefined);
  }

  /** Returns the edit, or why it may not be made. */
  #judge(asked: Said<"edit">["edit"]): Edit | string {
    const { reach, maxEditSize, allowEdit } = this.#rules, { position } = this.#player;
    const voxel = "voxel" in asked ? asked.voxel.map((definition) => this.#types.find(definition)) : [];
    if (voxel.includes(undefined)) return "The server has no such voxel type";
    const edit = ("voxel" in asked ? { ...asked, voxel } : asked) as Edit, box = boxOfEdit(edit);
    if (box) {
      const nearest = perAxis((axis) => clamp(position[axis], box.min[axis], box.max[axis]));
      if (length(subtract(nearest, position)) > reach) return "That is out of reach";
      if ("shape" in edit && longestSide(box) > maxEditSize) return `That is larger than ${maxEditSize} m`;
    }
    if (!this.#allowance.spend(costOf(edit))) return "That is too many edits at once";
    const verdict = !allowEdit || guarded(this.#rules, () => allowEdit(this.#player, edit));
    return verdict === true ? edit : verdict || "That is not allowed";
  }

  *#handle(number: number, edit: Edit | string): Generator<void> {
    try {
      const refusal = typeof edit === "string" ? edit : yield* this.#perform(edit);
      if (refusal) this.refusals.set(number, refusal);
    } catch (error) {
      this.#rules.onError(error);
      this.refusals.set(number, "The server could not make that edit");
    }
    this.done = number;
  }

  *#perform(edit: Edit): Generator<void, string | undefined> {
    if (edit.kind === "undo") return yield* this.#undo();
    const edits = edit.kind === "redo" ? this.#undone.pop() : [edit];
    if (!edits) return "Nothing to redo";
    if (edit.kind !== "redo") this.#undone = [];
    for (const each of edits) {
      // A redo is paid for as its edits are, but waits instead of being refused.
      while (edit.kind === "redo" && !this.#allowance.spend(costOf(each))) yield;
      const made = yield* this.#onGround(each, this.#make(each));
      if (!made) return "Aim at a trunk or a limb to fell it";
      this.#history.push(each, made);
    }
  }

  *#undo(): Generator<void, string | undefined> {
    const edits: Edit[] = [];
    for (let made; (made = this.#history.pop());) {
      const { edit, by } = made;
      yield* this.#onGround(
        edit,
        function* () {
          by.undo();
          yield;
        }(),
      );
      edits.unshift(edit);
      if (!("joins" in edit && edit.joins)) break;
    }
    if (edits.length === 0) return "Nothing to undo";
    this.#undone.push(edits);
  }

  /** Does some work once the ground round an edit is there, and keeps it there meanwhile. */
  *#onGround<Result>(edit: Edit, work: Generator<void, Result>): Generator<void, Result> {
    const { streamer } = this.#scene, box = grown(boxOfEdit(edit)!, MARGIN), release = streamer?.hold(box);
    try {
      while (streamer && !streamer.isReady(box)) yield;
      this.#site = boxOfEdit(edit);
      return yield* work;
    } finally {
      this.#site = undefined;
      release?.();
    }
  }

  /** Returns the way back, unless there was nothing to fell. */
  *#make(edit: Edit): Generator<void, Cut | VoxelEditor | undefined> {
    const { physics } = this.#rules, { world } = this.#scene;
    let cutting: Cutting | undefined;
    if (edit.kind === "fell") {
      const hit = physics?.raycast(edit.origin, edit.direction, { maxDistance: FELLING_REACH });
      cutting = hit && physics?.startFell(hit, edit.direction);
    } else if (edit.kind === "dig" && physics) {
      cutting = physics.startCarve(edit.shape);
    } else if ("shape" in edit) {
      const editor = new VoxelEditor(world);
      applyBrush(editor, edit);
      return editor;
    }
    while (cutting && !cutting.cut) yield;
    return cutting?.cut;
  }
}

function longestSide({ min, max }: Box): number {
  return Math.max(...subtract(max, min));
}

function costOf(edit: Edit): number {
  const box = boxOfEdit(edit);
  return Math.max(1, box ? longestSide(box) ** 2 : 0);
}
