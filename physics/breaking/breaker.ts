import {
  type Box,
  type Shape,
  type Vec3,
  Volume,
  type VoxelChange,
  VoxelEditor,
  type VoxelScene,
} from "@coppice/voxel";
import { scaled } from "@coppice/voxel/internal";
import type { SimBody } from "../bodies/sim_body.ts";
import type { Simulation } from "../bodies/simulation.ts";
import { voxelsIn } from "../kinds.ts";
import type { PieceNotes } from "../saving/description.ts";
import { DEFAULT_MAX_PARTS, shapeOfCells } from "../shapes/body_shape.ts";
import { cellsOfVolume } from "../shapes/cells.ts";
import { levelWater, openingOf } from "../water/level.ts";
import type { Work } from "../work.ts";
import { brushFor, carve } from "./carving.ts";
import type { Cut } from "./cut.ts";
import { planLoads } from "./detach.ts";
import { Lift, lower, volumeFor } from "./lift.ts";
import type { Pace } from "./pace.ts";
import { describePieces, type Piece } from "./pieces.ts";
import type { SupportSettings } from "./support.ts";
import { Toppler } from "./topple.ts";

export interface BreakerSettings {
  readonly crumbVolume: number | undefined;
  readonly maxCrumbs: number;
  readonly topple: boolean;
  readonly waterReach: number;
  readonly search: Omit<SupportSettings, "grounded" | "see">;
}

/** What one cut did to the world, or to one body. */
interface Wound {
  readonly scene: VoxelScene;
  readonly body: SimBody | undefined;
  readonly change: VoxelChange;
  /** Holds the way back from a carve. */
  readonly editor?: VoxelEditor;
  readonly lifted: Volume[];
  /** Holds the way back from what water then did. */
  flood?: VoxelEditor;
}

/** All that is kept of a wound, so that it can be healed. */
type Scar = Omit<Wound, "change">;

/** What a cut has made so far. */
interface Outcome {
  readonly pieces: SimBody[];
  readonly crumbs: SimBody[];
  readonly trees: SimBody[];
  crumbled: number;
}

/** Cuts the world and its pieces, and turns what comes loose into bodies. */
export class Breaker {
  readonly #sim: Simulation;
  readonly #settings: BreakerSettings;
  readonly #started: { finish(): void };
  /** The crumbs there are, oldest first. */
  #crumbs: SimBody[] = [];
  readonly #bodies = new WeakMap<Volume, SimBody>();
  /** The cuts that have been made into each piece, which must be undone before it can go back. */
  readonly #cutsInto = new WeakMap<Volume, Cut[]>();
  readonly #toppler: Toppler;
  #closed = false;

  /** `started` are the cuts that are under way, which are finished before any is undone. */
  constructor(sim: Simulation, settings: BreakerSettings, started: { finish(): void }) {
    this.#sim = sim;
    this.#settings = settings;
    this.#started = started;
    this.#toppler = new Toppler(sim.settings.gravity);
  }

  /** Follows a fixed step of the simulation. */
  step(): void {
    this.#toppler.step(this.#sim.settings.timeStep);
  }

  /** Its cuts can no longer be undone, as the bodies that they refer to are gone. */
  close(): void {
    this.#closed = true;
  }

  /** Makes the largest piece of a cut fall in a direction. */
  aim({ pieces: [largest] }: Cut, direction: Vec3): void {
    if (largest) this.#toppler.aim(largest as SimBody, direction);
  }

  /** What a save must keep of what it knows about a body. */
  notesOn(body: SimBody): PieceNotes {
    return { crumb: this.#crumbs.includes(body) || undefined, ...this.#toppler.notesOn(body) };
  }

  /** Takes charge of a body from a save. */
  adopt(body: SimBody, notes: PieceNotes): void {
    if (notes.crumb && body.volume) this.#crumbs.push(body);
    this.#toppler.resume(body, notes);
  }

  *carve(shapes: readonly Shape[], pace: Pace): Work<Cut> {
    const wounds: Wound[] = [], bodies = [...this.#sim.bodies].filter(({ volume }) => volume);
    const targets = [undefined, ...bodies].map((body) => ({ body, brush: brushFor(shapes, this.#volumeOf(body)) }));
    try {
      for (const { body, brush } of targets) {
        const { scene } = this.#volumeOf(body), editor = new VoxelEditor(scene, { historyBytes: Infinity });
        const stop = scene.onChangeFirst(() => body && (body.frozen = true));
        const change = yield* withCleanup(carve(editor, brush, pace), stop);
        if (change) wounds.push({ scene, body, change, editor, lifted: [] });
      }
      return yield* this.#open(wounds, pace);
    } finally {
      for (const body of bodies) if (body.frozen) body.thaw();
    }
  }

  *breakOff(change: VoxelChange | undefined, body: SimBody | undefined, pace: Pace): Work<Cut> {
    if (!change) return yield* this.#open([], pace);
    if (body) body.frozen = true;
    const wound = { scene: this.#volumeOf(body).scene, body, change, lifted: [] };
    return yield* withCleanup(this.#open([wound], pace), () => body?.thaw());
  }

  #volumeOf(body: SimBody | undefined): Volume {
    return body?.volume ?? new Volume(this.#sim.scene);
  }

  /** Takes what is loose out of each wound. The new bodies all start to move together, at the end. */
  *#open(wounds: readonly Wound[], pace: Pace): Work<Cut> {
    const made: Outcome = { pieces: [], crumbs: [], trees: [], crumbled: 0 };
    try {
      for (const wound of wounds) {
        yield* this.#detach(wound, made, pace);
        if (wound.body) yield* this.#reshape(wound.body, pace);
        else yield* this.#flood(wound);
      }
      if (!pace.hurried) { for (const piece of made.pieces) yield* this.#sim.groundFor(piece); }
    } finally {
      for (const piece of made.pieces) piece.thaw();
    }
    if (this.#settings.topple) { for (const tree of made.trees) this.#toppler.watch(tree, this.#sim.scene); }
    this.#crumbs = [...this.#crumbs.filter((body) => body.state !== "removed"), ...made.crumbs];
    for (const old of this.#crumbs.splice(0, Math.max(this.#crumbs.length - this.#settings.maxCrumbs, 0))) {
      made.crumbled += voxelsIn(old.volume!.scene);
      old.remove();
    }
    this.#sim.refresh();
    return this.#record(wounds, made);
  }

  /** Each piece is a body before its voxels move, so that whatever stands on it stays up meanwhile. */
  *#detach(wound: Wound, made: Outcome, pace: Pace): Work {
    const { scene, body, change, lifted } = wound, { search, crumbVolume, maxCrumbs } = this.#settings;
    const source = this.#volumeOf(body), limits = { crumbVolume, room: maxCrumbs - made.crumbs.length };
    const pieces = yield* pace.read(scene, function* (see) {
      const loads = yield* planLoads(scene, change, { ...search, grounded: !body, see });
      return yield* describePieces(source, loads, limits);
    });
    const lift = new Lift(scene, pieces.map(({ load }) => load)), bodies: SimBody[] = [];
    try {
      for (const piece of pieces) {
        const volume = volumeFor(piece.load, source), child = this.#release(piece, volume, wound, made);
        lifted.push(volume);
        if (child) bodies.push(child);
        yield;
      }
      for (const child of bodies) yield* child.fit();
      if (pace.hurried) lift.stop();
      yield* lift.into(lifted.map((volume) => volume.scene), pace);
    } finally {
      lift.stop();
      for (const child of bodies) child.reshape(child.shape);
    }
  }

  /** Makes a body of a piece, unless it crumbles. It carries on as the part of its parent that it was. */
  #release(piece: Piece, volume: Volume, { body: parent, change, scene }: Wound, made: Outcome): SimBody | undefined {
    if (!piece.shape) return void (made.crumbled += piece.voxels);
    const inherited = parent && {
      ...parent.substance,
      density: parent.options.density,
      position: parent.positionAt(parent.pose),
      rotation: parent.pose.rotation,
      spin: parent.spin,
    };
    const body = this.#sim.prepare(volume, { maxParts: piece.maxParts, ...inherited }, piece.shape);
    const isTree = !parent && piece.isLiving && !piece.isCrumb, cut: Box = scaled(change.box, scene.world.voxelSize);
    if (parent) body.velocity = parent.velocityAt(body.pose.centre);
    // A crumb that passed through twigs would be lifted out of each as if it were buried, and never come to rest.
    if (!piece.isCrumb) body.felling = isTree ? { cut, crushing: false } : parent?.felling;
    body.frozen = true;
    body.enter();
    this.#bodies.set(volume, body);
    made.pieces.push(body);
    if (piece.isCrumb) made.crumbs.push(body);
    if (isTree) made.trees.push(body);
    return body;
  }

  /** Lets water into what has been carved or lifted out of the world. */
  *#flood(wound: Wound): Work {
    const { scene, change, lifted } = wound, { waterReach, search: { isReady } } = this.#settings;
    const editor = wound.flood = new VoxelEditor(scene, { historyBytes: Infinity });
    yield* levelWater(editor, openingOf(change, lifted), { waterReach, isReady });
  }

  /** Fits a body to what a cut has left of it. */
  *#reshape(body: SimBody, pace: Pace): Work {
    const volume = body.volume!, { world } = volume.scene, { maxParts = DEFAULT_MAX_PARTS } = body.options;
    const shape = yield* pace.read(volume.scene, function* (see) {
      see(world.bounds);
      return world.occupiedBounds() && (yield* shapeOfCells(yield* cellsOfVolume(volume), maxParts));
    });
    if (body.state !== "removed") body.reshape(shape);
    yield* body.fit();
  }

  #record(wounds: readonly Wound[], { pieces, crumbs, crumbled }: Outcome): Cut {
    let pending = wounds.map(({ scene, body, editor, lifted, flood }): Scar => {
      return { scene, body, editor, lifted, flood: flood?.canUndo ? flood : undefined };
    });
    const undo = (): void => {
      if (this.#closed) {
        throw new Error("Cannot undo a cut: its physics has been reset or destroyed, or has restored a save");
      }
      this.#started.finish();
      const undone = pending;
      pending = [];
      for (const wound of undone) this.#heal(wound);
    };
    const lasting = new Set(pieces.filter((body) => !crumbs.includes(body)).map(({ volume }) => volume));
    const wayBack = {
      editors: pending.flatMap(({ editor, flood }) => [editor ?? [], flood ?? []].flat()),
      crumbBytes: pending.flatMap(({ lifted }) => lifted)
        .reduce((sum, volume) => sum + (lasting.has(volume) ? 0 : volume.scene.world.bytes), 0),
    };
    const cut: Cut = { pieces, crumbled, undo, wayBack };
    for (const { body } of wounds) {
      if (body) this.#cutsInto.set(body.volume!, [cut, ...this.#cutsInto.get(body.volume!) ?? []]);
    }
    return cut;
  }

  #heal({ scene, body, editor, lifted, flood }: Scar): void {
    while (flood?.canUndo) flood.undo();
    for (const volume of lifted) {
      for (const later of this.#cutsInto.get(volume) ?? []) later.undo();
      this.#bodies.get(volume)?.remove();
      lower(volume.scene, scene);
    }
    while (editor?.canUndo) editor.undo();
    body?.refresh(true);
  }
}

function* withCleanup<Result>(work: Work<Result>, cleanUp: () => void): Work<Result> {
  try {
    return yield* work;
  } finally {
    cleanUp();
  }
}
