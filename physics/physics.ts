import "@coppice/voxel/disposal";
import type { ActorInstance } from "@coppice/model";
import { type Shape, type Vec3, Volume, type VoxelChange, type VoxelScene } from "@coppice/voxel";
import { vector, within } from "@coppice/voxel/internal";
import type { PhysicsSnapshot, SavedWorld } from "@coppice/voxel/saves";
import type { Body, BodyOptions } from "./bodies/body.ts";
import { castRay, castShape, overlapShape } from "./bodies/cast.ts";
import type { CastOptions, Hit, Overlap, QueryOptions, QueryShape } from "./bodies/queries.ts";
import { loadRapier } from "./bodies/rapier.ts";
import type { SimBody } from "./bodies/sim_body.ts";
import { Simulation } from "./bodies/simulation.ts";
import { checkBlast, craterOf, type ExplosionOptions, throwFrom } from "./breaking/blast.ts";
import { Breaker, type BreakerSettings } from "./breaking/breaker.ts";
import type { Cut, Cutting, CuttingOptions } from "./breaking/cut.ts";
import { Cuttings } from "./breaking/cuttings.ts";
import { checkShapes } from "./breaking/carving.ts";
import { fellingCut } from "./breaking/felling.ts";
import { Pace } from "./breaking/pace.ts";
import { Welder } from "./breaking/welder.ts";
import type { ContactListener, Trigger, TriggerOptions } from "./contacts/contact.ts";
import { Events } from "./contacts/events.ts";
import { loadEngine } from "./engine.ts";
import type { BodyJoint, JointOptions } from "./joints/joint.ts";
import { planJoint, SimJoint } from "./joints/sim_joint.ts";
import { frameTime } from "./limits.ts";
import { type PhysicsOptions, type PhysicsSettings, physicsSettings } from "./options.ts";
import { type PropOptions, Props, type SceneProp } from "./props.ts";
import { prepareRestore, type RestoreOptions } from "./saving/restore.ts";
import { snapshotOf } from "./saving/snapshot.ts";
import type { ShapeSource } from "./shapes/body_shape.ts";
import { finish } from "./work.ts";

/** What a {@linkcode Physics} is holding. */
export interface PhysicsStats {
  /** The bodies that are moving. */
  readonly awake: number;
  /** The world's colliders. */
  readonly colliders: number;
  /** How many of those have been built for this world so far, counting each rebuilding. */
  readonly collidersBuilt: number;
}

/** What felling needs to know of a {@linkcode Hit}. */
export type FellingHit = Pick<Hit, "point" | "normal"> & Partial<Pick<Hit, "body">>;

/** Keeps rounding from losing a fixed step when frames are exactly that long. */
const TIME_SLACK = 1e-9;
const USUAL_FRAME = 1 / 60;

/**
 * Rigid bodies in a world of voxels, and the breaking of that world into more of them. Lengths are metres.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { Physics } from "@coppice/physics";
 * import { VoxelScene } from "@coppice/voxel";
 *
 * const scene = new VoxelScene({ bounds: { min: [-256, -64, -256], max: [256, 256, 256] } });
 * const shell = scene.palette.intern(scene.palette.materials.add({ name: "stone" }));
 * scene.stamp([
 *   { kind: "box", min: [-256, -64, -256], max: [256, 0, 256], shell },
 *   { kind: "box", min: [-8, 0, -8], max: [8, 128, 8], shell },
 * ]);
 *
 * using physics = await Physics.create(scene);
 * const cut = physics.carve({ kind: "ellipsoid", center: [0, 1, 0], radii: [0.3, 0.3, 0.3] });
 * for (let frame = 0; frame < 60; frame++) physics.step(1 / 60);
 * assert.ok(cut.pieces[0]!.centre[1] < 1.2);
 * cut.undo();
 * assert.equal(scene.get(0, 100, 0), shell);
 * ```
 */
export class Physics {
  readonly #simulation: Simulation;
  readonly #breaking: BreakerSettings;
  readonly #cuttings = new Cuttings();
  readonly #events: Events;
  readonly #props = new Props();
  readonly #welder: Welder;
  readonly #cutMs: number;
  #breaker: Breaker;
  /** The scale that its bodies and colliders are at; `undefined` after `resetWorld`. */
  #voxelSize: number | undefined;
  #unspent = 0;
  #destroyed = false;

  /** Loads the rigid-body engine, if it has not been loaded. Throws a `RangeError` for an option out of range. */
  static async create(scene: VoxelScene, options: PhysicsOptions = {}): Promise<Physics> {
    const settings = physicsSettings(options, scene.world.voxelSize);
    await loadEngine();
    return new Physics(new Simulation(await loadRapier(), scene, settings.simulation), settings);
  }

  private constructor(simulation: Simulation, { breaking, cutMs, weldAfter }: PhysicsSettings) {
    this.#welder = new Welder(simulation, this.#cuttings, weldAfter);
    simulation.regions.weld = (body) => (this.#checkAlive(), this.#welder.now(body));
    this.#cutMs = cutMs;
    this.#simulation = simulation;
    this.#events = new Events(simulation);
    this.#breaking = breaking;
    this.#breaker = new Breaker(simulation, breaking, this.#cuttings);
    this.#voxelSize = simulation.scene.world.voxelSize;
  }

  /** The world. Setting it keeps the bodies, and throws for another voxel size unless `resetWorld` came first. */
  get scene(): VoxelScene {
    return this.#simulation.scene;
  }

  set scene(scene: VoxelScene) {
    const sim = this.#live(), { voxelSize } = scene.world, soFar = this.#voxelSize ?? voxelSize;
    if (voxelSize !== soFar) {
      throw new Error(
        `Cannot simulate a world of ${voxelSize} m voxels after one of ${soFar} m: call resetWorld first`,
      );
    }
    this.#cuttings.finish();
    this.#voxelSize = voxelSize;
    sim.setScene(scene);
  }

  /** Every body. The set is live, so a character can keep it as its `obstacles`. */
  get bodies(): ReadonlySet<Body> {
    return this.#simulation.bodies;
  }

  /** Every joint. */
  get joints(): ReadonlySet<BodyJoint> {
    this.#simulation.dropBrokenJoints();
    return this.#simulation.joints;
  }

  /** The loose pieces, for a stage's `volumes`. */
  get volumes(): Volume[] {
    return [...this.bodies].flatMap((body) => body.volume ?? []);
  }

  /** The props and grids, for a stage's `actors`. Those of `addProps` are left out, as their scene has them. */
  get actors(): ActorInstance[] {
    return [...this.#simulation.bodies].flatMap((body) => body.isBorrowed ? [] : body.actor ?? []);
  }

  /** Whether any cut that was started is not yet done. */
  get cutting(): boolean {
    return this.#cuttings.size > 0;
  }

  /** How much it is holding. */
  get stats(): PhysicsStats {
    const { regions, collidersBuilt } = this.#simulation;
    const awake = [...this.bodies].filter((body) => body.state === "awake").length;
    return { awake, colliders: regions.all.reduce((sum, { ground }) => sum + ground.size, 0), collidersBuilt };
  }

  /** Makes a body of a prop, a grid or a volume, with the mass and inertia of its cells. */
  add(source: ShapeSource, options: BodyOptions = {}): Body {
    const sim = this.#live(), { voxelSize } = this.scene.world;
    if (source instanceof Volume) {
      if (source.scene.world.voxelSize !== voxelSize) {
        throw new Error(
          `Cannot add a volume of ${source.scene.world.voxelSize} m voxels to a world of ${voxelSize} m voxels`,
        );
      }
      if (this.volumes.includes(source)) throw new Error("Cannot add a volume twice: it is already a body");
    }
    const body = sim.prepare(source, options);
    body.enter();
    this.#voxelSize = voxelSize;
    return body;
  }

  /**
   * Gives bodies to the props of a built scene, and returns them. They are fixed, unless `options` says `fixed: false`.
   * The scene's own actors move with them.
   */
  addProps(scene: { readonly props?: readonly SceneProp[] }, options: PropOptions = {}): Body[] {
    const sim = this.#live();
    this.#voxelSize = sim.scene.world.voxelSize;
    return this.#props.add(sim, scene.props ?? [], options);
  }

  /** Joins a body to another, or to the world if `b` is `undefined`, as they lie now. */
  addJoint(a: Body, b: Body | undefined, options: JointOptions): BodyJoint {
    const { joints } = this.#live();
    if (a === b || !this.bodies.has(a) || (b && !this.bodies.has(b))) {
      throw new TypeError("Cannot add a joint: it needs two different bodies of this physics, or one and undefined");
    }
    const [first, second] = [a, b] as [SimBody, SimBody | undefined];
    const joint = new SimJoint(joints, first, second, planJoint(first, second, options));
    first.wake(), second?.wake();
    return joint;
  }

  /** Adds a volume that tells when a body or a character enters or leaves it. */
  addTrigger(shape: QueryShape, options: TriggerOptions): Trigger {
    this.#checkAlive();
    return this.#events.triggers.add(shape, options);
  }

  /**
   * Calls a listener once as each contact begins, until the returned function is called. The calls come at the end of
   * `step`, so a listener may add, remove and carve.
   */
  onContact(listener: ContactListener): () => void {
    this.#checkAlive();
    const own: ContactListener = (contact) => listener(contact), { listeners } = this.#events.contacts;
    listeners.add(own);
    return () => void listeners.delete(own);
  }

  /**
   * Works on the cuts that have been started. Then it runs the fixed steps that a frame's time holds, up to a quarter of a
   * second, and interpolates the rest. A `cutMs` stands in for that option in this frame.
   */
  step(seconds: number, { cutMs = this.#cutMs }: Pick<PhysicsOptions, "cutMs"> = {}): void {
    const sim = this.#live(), { timeStep } = sim.settings;
    const elapsed = frameTime("step physics", seconds);
    this.#cuttings.advance(within("step physics", "cutMs", cutMs, 0) * Math.max(elapsed / USUAL_FRAME, 1), elapsed);
    if (this.#destroyed) return;
    this.#unspent += elapsed;
    for (; this.#unspent >= timeStep - TIME_SLACK; this.#unspent -= timeStep) {
      this.#events.step(Math.max(Math.floor((this.#unspent + TIME_SLACK) / timeStep), 1));
      this.#breaker.step();
    }
    for (const body of sim.bodies) body.show(Math.max(this.#unspent / timeStep, 0));
    this.#welder.step(elapsed);
    this.#events.tell();
  }

  /** Works on the cuts that have been started for about so many milliseconds, and moves nothing. It is for a frame's spare time. */
  advanceCuts(ms: number): void {
    this.#live();
    this.#cuttings.advance(within("advance the cuts", "ms", ms, 0), 0);
  }

  /**
   * Empties a shape out of the world and every loose piece, and lets fall what that cuts off.
   *
   * **The shape is in METRES.** `VoxelEditor.carve` takes the same `Shape` in voxels, and the type checker cannot tell
   * the two apart. At the default voxel size, a radius of 32 there is 0.5 here.
   */
  carve(shape: Shape | Iterable<Shape>): Cut {
    const shapes = this.#prepareCarve(shape);
    this.#cuttings.finish();
    return finish(this.#breaker.carve(shapes, new Pace(true)));
  }

  /**
   * As `carve`, but `step` does the work, `cutMs` at a time, so that felling a large tree drops no frame. The shape is in
   * metres. Saving the scene, or making or undoing a cut at once, first finishes those that have been started.
   */
  startCarve(shape: Shape | Iterable<Shape>, options: CuttingOptions = {}): Cutting {
    const shapes = this.#prepareCarve(shape).map((each) => ({ ...each }));
    return this.#cuttings.add(this.scene, (pace) => this.#breaker.carve(shapes, pace), options);
  }

  /**
   * Cuts through the trunk or the limb that a ray has hit, with a wedge that makes it fall in a direction. It returns
   * `undefined`, and cuts nothing, if that is a prop, or too thick to be a tree, or if the direction is straight up or down.
   */
  fell(hit: FellingHit, direction: Vec3): Cut | undefined {
    const shapes = this.#prepareFell(hit, direction), cut = shapes && this.carve(shapes);
    if (cut) this.#breaker.aim(cut, direction);
    return cut;
  }

  /** As `fell`, but spread over frames as `startCarve` is. */
  startFell(hit: FellingHit, direction: Vec3, { onDone }: CuttingOptions = {}): Cutting | undefined {
    const shapes = this.#prepareFell(hit, direction), way: Vec3 = [...direction];
    return shapes && this.startCarve(shapes, { onDone: (cut) => (this.#breaker.aim(cut, way), onDone?.(cut)) });
  }

  /** Carves a ball, and throws the bodies and characters that are near. Undoing the cut does not bring those back. */
  explode(centre: Vec3, options: ExplosionOptions): Cut {
    const blast = checkBlast(centre, options), cut = this.carve(craterOf(blast, this.scene.world.voxelSize));
    throwFrom(blast, this.#simulation, this.#events.crowd.characters);
    return cut;
  }

  /** Lets fall what an edit of your own has cut off: from the world, or from the piece whose volume you edited. */
  breakOff(change: VoxelChange | undefined, piece?: Body): Cut {
    const body = this.#prepareBreak(piece);
    this.#cuttings.finish();
    return finish(this.#breaker.breakOff(change, body, new Pace(true)));
  }

  /** As `breakOff`, but spread over frames as `startCarve` is. */
  startBreakOff(change: VoxelChange | undefined, piece?: Body, options: CuttingOptions = {}): Cutting {
    const body = this.#prepareBreak(piece);
    if (body && change) body.frozen = true;
    return this.#cuttings.add(this.scene, (pace) => this.#breaker.breakOff(change, body, pace), options);
  }

  /** The first thing along a ray. It is exact to the voxel for the world and its pieces. */
  raycast(origin: Vec3, direction: Vec3, options: CastOptions = {}): Hit | undefined {
    return castRay(this.#live(), origin, direction, options);
  }

  /** The first collider that a shape meets as it moves in a straight line. */
  sweep(shape: QueryShape, from: Vec3, direction: Vec3, options: CastOptions = {}): Hit | undefined {
    return castShape(this.#live(), shape, from, direction, options);
  }

  /** What a shape overlaps at a place. */
  overlap(shape: QueryShape, at: Vec3, options: QueryOptions = {}): Overlap {
    return overlapShape(this.#live(), shape, at, options);
  }

  /** What a save keeps of it. Saving calls this, when it is given `physics`. Any cuts that have been started are finished. */
  snapshot(): PhysicsSnapshot {
    this.#checkAlive();
    this.#cuttings.finish();
    return snapshotOf(this.#live(), this.#props, this.#breaker);
  }

  /**
   * Replaces its bodies and joints with those of an open save. A scene's props keep their bodies, which are put where they
   * were. A save that has no physics changes nothing, and nor does one that cannot be read.
   */
  async restore(saved: Pick<SavedWorld, "voxelSize" | "loadPhysics">, options: RestoreOptions = {}): Promise<void> {
    const snapshot = await saved.loadPhysics(this.#live().scene.palette),
      sim = this.#live(),
      { voxelSize } = sim.scene.world;
    if (!snapshot) return;
    if (saved.voxelSize !== voxelSize) {
      throw new RangeError(`Cannot restore bodies of ${saved.voxelSize} m voxels to a world of ${voxelSize} m voxels`);
    }
    this.#cuttings.finish();
    let putInPlace: (breaker: Breaker) => void;
    try {
      putInPlace = prepareRestore(sim, this.#props, snapshot, options);
    } catch (cause) {
      throw new RangeError(`Cannot restore the saved bodies, which are not valid: ${(cause as Error).message}`, {
        cause,
      });
    }
    this.#forget();
    this.#voxelSize = voxelSize;
    putInPlace(this.#breaker);
  }

  /** Removes every body, joint, trigger and collider, so that `scene` can be set to a world at any scale. */
  resetWorld(): void {
    const sim = this.#live();
    this.#cuttings.finish();
    this.#props.clear();
    for (const body of sim.bodies) body.remove();
    sim.dropBrokenJoints();
    this.#events.triggers.clear();
    for (const { ground } of sim.regions.all) ground.clear();
    this.#forget();
    this.#voxelSize = undefined;
  }

  /** Frees the engine's memory, and stops following the scene. It cannot be used again. */
  destroy(): void {
    if (this.#destroyed) return;
    this.#cuttings.finish();
    this.#destroyed = true;
    this.#breaker.close();
    this.#props.clear();
    this.#events.close();
    this.#simulation.destroy();
  }

  /** Calls `destroy`. */
  [Symbol.dispose](): void {
    this.destroy();
  }

  /** Forgets what has happened to bodies that have all gone. */
  #forget(): void {
    this.#events.contacts.clear();
    this.#breaker.close();
    this.#breaker = new Breaker(this.#simulation, this.#breaking, this.#cuttings);
    this.#unspent = 0;
  }

  #prepareCarve(shape: Shape | Iterable<Shape>): Shape[] {
    const shapes = "kind" in shape ? [shape] : [...shape];
    this.#voxelSize = this.#live().scene.world.voxelSize;
    checkShapes(shapes);
    return shapes;
  }

  #prepareFell({ point, normal, body }: FellingHit, direction: Vec3): Shape[] | undefined {
    const action = "fell a tree", volume = body ? body.volume : new Volume(this.#live().scene);
    const hit = { point: vector(action, "point", point), normal: vector(action, "normal", normal) };
    return volume && fellingCut(volume, hit, vector(action, "direction", direction));
  }

  #prepareBreak(piece: Body | undefined): SimBody | undefined {
    this.#checkAlive();
    if (piece && !(piece.volume && this.bodies.has(piece))) {
      throw new TypeError(
        "Cannot break anything off this body: it must be one of these bodies, and made from a volume",
      );
    }
    this.#voxelSize = this.scene.world.voxelSize;
    return piece as SimBody | undefined;
  }

  #checkAlive(): void {
    if (this.#destroyed) throw new Error("Cannot use physics that has been destroyed");
  }

  /** The simulation, caught up with every edit. */
  #live(): Simulation {
    this.#checkAlive();
    this.#simulation.refresh();
    return this.#simulation;
  }
}
