import type { ActorInstance } from "@coppice/model";
import {
  add,
  type Box,
  cross,
  dot,
  length,
  NO_ROTATION,
  type Quat,
  rotate,
  scale,
  subtract,
  type Vec3,
  Volume,
} from "@coppice/voxel";
import { positive, refuse, turnedBox, unitRotation, vector, within } from "@coppice/voxel/internal";
import { type BodyShape, bodyShape, checkSource, type ShapeSource } from "../shapes/body_shape.ts";
import { DEFAULT_DENSITY } from "../shapes/densities.ts";
import { finish, type Work } from "../work.ts";
import type { Body, BodyOptions, BodyState } from "./body.ts";
import { attachColliders, createRigidBody, type Substance } from "./create.ts";
import { Cylinders } from "./cylinders.ts";
import type { Felling } from "./growth.ts";
import { type Model, modelOf } from "./model.ts";
import { limited, type Motion, struck } from "./motion.ts";
import { advanced, between, type Pose, poseOf, steer } from "./pose.ts";
import { type Collider, fromVector, type RigidBody, toRotation, toVector } from "./rapier.ts";
import type { Space } from "./space.ts";

const STILL: Vec3 = [0, 0, 0];

/** What keeps the bodies, and gives each a space. */
export interface Home {
  /** Takes a body in, and calls its `moveInto`. */
  admit(body: SimBody): void;
  dismiss(body: SimBody): void;
  /** Is told that a body has moved. */
  follow(body: SimBody): void;
  weld(body: SimBody): boolean;
}

/** A body and its counterpart in Rapier. The poses here, in double precision, are the ones that count. */
export class SimBody implements Body {
  shape: BodyShape;
  readonly volume: Volume | undefined;
  /** At the latest fixed step. */
  pose: Pose;
  fixed: boolean;
  name: string | undefined;
  readonly options: BodyOptions;
  /** For part of a tree, how that was felled. Set it before the body enters. */
  felling: Felling | undefined;
  /** While a cut is making or changing it, it stays still, keeps its shape, and may lack some of its colliders. */
  frozen = false;
  /** Where its counterpart is, unless it has been removed. */
  space: Space | undefined;
  cylinders: Cylinders | undefined;
  /** Whether its volume has changed since its shape was made. */
  #stale = false;
  #before: Pose;
  #shown: Pose;
  #bounds: Box | undefined;
  #rigid: RigidBody | undefined;
  /** Its motion while it is waiting or removed. */
  #motion: Motion;
  #waiting = false;
  #kinematic: boolean;
  readonly #substance: Omit<Substance, "density"> & Partial<Substance>;
  /** What is left of giving its counterpart colliders. */
  #fitting: Work | undefined;
  #actor: ActorInstance | undefined;
  #unwatch: (() => void) | undefined;
  /** Whether its actor is a scene's. */
  #borrowed = false;
  readonly model: Model | undefined;
  readonly #home: Home;

  /** Checks the options. It takes no part until it has entered. */
  constructor(home: Home, source: ShapeSource, options: BodyOptions, shape?: BodyShape) {
    checkSource(source);
    const action = "add a body", volume = this.volume = source instanceof Volume ? source : undefined;
    if (volume && (options.scale ?? 1) !== 1) {
      throw new RangeError(`Cannot add a volume with scale ${options.scale}: only props and grids are drawn scaled`);
    }
    const position = vector(action, "position", options.position ?? volume?.position ?? STILL);
    const rotation = unitRotation(action, options.rotation ?? volume?.rotation ?? NO_ROTATION);
    this.#substance = {
      density: options.density === undefined ? undefined : positive(action, "density", options.density),
      friction: within(action, "friction", options.friction ?? 0.8, 0),
      bounce: within(action, "bounce", options.bounce ?? 0, 0, 1),
    };
    this.#motion = {
      velocity: vector(action, "velocity", options.velocity ?? STILL),
      spin: vector(action, "spin", options.spin ?? STILL),
    };
    this.fixed = options.fixed ?? false;
    this.#kinematic = options.kinematic ?? false;
    if (this.fixed && this.#kinematic) throw new TypeError(`Cannot ${action} that is both fixed and kinematic`);
    if (typeof (this.name = options.name) !== "string" && this.name !== undefined) {
      refuse(action, "name", this.name, "a text");
    }
    this.model = source instanceof Volume ? undefined : modelOf(source, options);
    this.shape = shape ?? this.model?.shape ?? bodyShape(source, options);
    this.options = options;
    this.#home = home;
    this.pose = this.#before = this.#shown = this.#poseAt(position, rotation);
    this.show(1);
  }

  get substance(): Substance {
    return { ...this.#substance, density: this.#substance.density ?? this.shape.density ?? DEFAULT_DENSITY };
  }

  get mass(): number {
    return this.shape.volume * this.substance.density;
  }

  /** Whether forces move it. */
  get isDynamic(): boolean {
    return !this.fixed && !this.#kinematic;
  }

  get kinematic(): boolean {
    return this.#kinematic;
  }

  set kinematic(kinematic: boolean) {
    if (kinematic === this.#kinematic) return;
    const { space } = this;
    this.#leaveSpace();
    if (kinematic) this.#motion = { velocity: STILL, spin: STILL }, this.fixed = false;
    this.#kinematic = kinematic;
    if (space) this.moveInto(space);
  }

  get rigid(): RigidBody | undefined {
    return this.#rigid;
  }

  /** How it is really moving, which for a kinematic body includes being put from place to place. */
  get motion(): Motion {
    const rigid = this.#waiting ? undefined : this.#rigid;
    return rigid ? { velocity: fromVector(rigid.linvel()), spin: fromVector(rigid.angvel()) } : this.#motion;
  }

  get position(): Vec3 {
    return this.positionAt(this.#shown);
  }

  set position(position: Vec3) {
    this.moveTo(this.#poseAt(vector("move a body", "position", position), this.rotation));
  }

  get rotation(): Quat {
    return this.#shown.rotation;
  }

  set rotation(rotation: Quat) {
    this.moveTo(this.#poseAt(this.position, unitRotation("turn a body", rotation)));
  }

  get centre(): Vec3 {
    return this.#shown.centre;
  }

  get bounds(): Box {
    return this.#bounds ??= turnedBox(this.shape.bounds, this.pose.centre, this.pose.rotation);
  }

  get velocity(): Vec3 {
    return this.#rigid && !this.#waiting && !this.#kinematic ? fromVector(this.#rigid.linvel()) : this.#motion.velocity;
  }

  set velocity(velocity: Vec3) {
    this.#setMotion({ velocity: vector("move a body", "velocity", velocity), spin: this.spin });
  }

  get spin(): Vec3 {
    return this.#rigid && !this.#waiting && !this.#kinematic ? fromVector(this.#rigid.angvel()) : this.#motion.spin;
  }

  set spin(spin: Vec3) {
    this.#setMotion({ velocity: this.velocity, spin: vector("turn a body", "spin", spin) });
  }

  get state(): BodyState {
    if (!this.#rigid) return "removed";
    if (this.#kinematic) return "kinematic";
    return this.fixed ? "fixed" : this.#waiting ? "waiting" : this.#rigid.isSleeping() ? "asleep" : "awake";
  }

  get actor(): ActorInstance | undefined {
    const model = this.model, { scale } = this.options;
    if (!model || this.#actor) return this.#actor;
    return this.#actor = { mesh: model.mesh(), position: this.position, rotation: this.rotation, scale };
  }

  /** Whether a scene draws it. */
  get isBorrowed(): boolean {
    return this.#borrowed;
  }

  /** Moves a scene's actor from now on, and hides it when it is removed. */
  borrow(actor: ActorInstance): void {
    this.#actor = actor;
    this.#borrowed = true;
    if (!this.#rigid) actor.opacity = 0;
    this.show(1);
  }

  /** Leaves a scene's actor as it is, whatever becomes of the body. */
  release(): void {
    if (this.#borrowed) this.#actor = undefined, this.#borrowed = false;
  }

  get colliders(): Collider[] {
    const rigid = this.#rigid;
    return rigid ? Array.from({ length: rigid.numColliders() }, (_, i) => rigid.collider(i)) : [];
  }

  applyImpulse(impulse: Vec3, at?: Vec3): void {
    const { centre, rotation } = this.pose, arm = at ? subtract(vector("push a body", "point", at), centre) : STILL;
    const blow = { impulse: vector("push a body", "impulse", impulse), arm };
    if (this.#rigid && this.isDynamic) {
      this.#setMotion(struck(this, blow, this.shape, this.substance.density, rotation));
    }
  }

  shove(velocity: Vec3, impulse: number): void {
    const speed = length(velocity), lacking = speed - dot(this.velocity, velocity) / speed;
    if (lacking > 0 && impulse > 0) this.applyImpulse(scale(velocity, Math.min(impulse, lacking * this.mass) / speed));
  }

  /** Joins the simulation, or joins it again. */
  enter(): void {
    if (this.#rigid) return;
    this.#home.admit(this);
    if (this.#borrowed && this.#actor!.opacity === 0) delete this.#actor!.opacity;
    this.#unwatch = this.volume?.scene.onChange(() => this.#stale = true);
  }

  /** Enters with the pose, the motion, the kind and the name of some checked options. It must not be in the simulation. */
  restart({ position = STILL, rotation = NO_ROTATION, velocity = STILL, spin = STILL, ...rest }: BodyOptions): void {
    [this.fixed, this.#kinematic, this.name] = [rest.fixed ?? false, rest.kinematic ?? false, rest.name];
    this.#motion = { velocity, spin };
    this.moveTo(this.#poseAt(position, unitRotation("restore a body", rotation)));
    this.enter();
  }

  /** Makes its counterpart in a space, unless it is there already. */
  moveInto(space: Space): void {
    if (space === this.space) return;
    this.#leaveSpace();
    this.space = space;
    this.#waiting = false;
    this.#rigid = createRigidBody(space, this);
    space.owners.set(this.#rigid, this);
    this.#fitting = this.#attach(space, this.#rigid);
    if (!this.frozen) finish(this.fit());
    this.#setMotion(this.#motion);
  }

  /** Gives a frozen body the colliders that it lacks. */
  *fit(): Work {
    while (this.#fitting?.next().done === false) yield;
  }

  /** Lets a frozen body carry on. */
  thaw(): void {
    finish(this.fit());
    this.frozen = false;
    if (this.#rigid) this.wait(false);
  }

  weld(): boolean {
    return this.#home.weld(this);
  }

  remove(): void {
    this.#leaveSpace();
    this.#unwatch?.();
    this.#home.dismiss(this);
    if (this.#borrowed) this.#actor!.opacity = 0;
  }

  /** Follows any change to its volume's cells, and leaves the simulation if there are none. */
  refresh(force = false): void {
    if (!this.volume || !(this.#stale ||= force) || this.frozen) return;
    this.reshape(this.volume.scene.world.occupiedBounds() && bodyShape(this.volume, this.options));
  }

  /** Takes the shape that its volume's cells now have, or leaves the simulation if there is none. */
  reshape(shape: BodyShape | undefined): void {
    this.#stale = false;
    if (shape === this.shape) return;
    this.remove();
    if (!shape) return;
    const position = this.positionAt(this.pose);
    const centre = add(position, rotate(shape.origin, this.pose.rotation));
    this.#motion = { velocity: this.velocityAt(centre), spin: this.spin };
    this.shape = shape;
    this.moveTo({ centre, rotation: this.pose.rotation });
    this.enter();
  }

  velocityAt(point: Vec3): Vec3 {
    return add(this.velocity, cross(this.spin, subtract(point, this.pose.centre)));
  }

  /** Where its model's origin is in a pose. */
  positionAt({ centre, rotation }: Pose): Vec3 {
    return subtract(centre, rotate(this.shape.origin, rotation));
  }

  moveTo(pose: Pose): void {
    this.pose = this.#before = pose;
    this.#bounds = undefined;
    this.#home.follow(this);
    if (!this.#kinematic) {
      this.followOrigin();
      this.#rigid?.setRotation(toRotation(pose.rotation), true);
    }
    this.wake();
    this.show(1);
  }

  /** Tells Rapier where it is, as after the origin has moved. */
  followOrigin(): void {
    this.#rigid?.setTranslation(this.space!.toLocal(this.pose.centre), false);
  }

  wake(): void {
    this.#rigid?.wakeUp();
  }

  sleep(): void {
    this.#rigid?.sleep();
  }

  /** Holds it still, or lets it carry on as it was. */
  wait(waiting: boolean): void {
    if (waiting === this.#waiting || this.#kinematic) return;
    const { velocity, spin } = this, { Fixed, Dynamic } = this.space!.rapier.RigidBodyType;
    this.#waiting = waiting;
    this.#rigid?.setBodyType(waiting ? Fixed : Dynamic, true);
    this.#setMotion({ velocity, spin });
  }

  /** Moves a kinematic body on by a fixed step. A move that it was given is spread over the steps left in the frame. */
  drive(seconds: number, stepsLeft: number): void {
    this.#before = this.pose;
    this.pose = advanced(this.pose, this.#motion, seconds);
    steer(this.space!, this.#rigid!, this.pose, this.pose === this.#before ? 1 / stepsLeft : 1);
    this.#bounds = undefined;
    this.#home.follow(this);
  }

  /** Takes the outcome of a fixed step. */
  read(wasAwake: boolean): void {
    if (this.#kinematic) return;
    this.#before = this.pose;
    if (!wasAwake && this.state !== "awake") return;
    this.pose = poseOf(this.space!, this.#rigid!);
    this.#bounds = undefined;
    this.#home.follow(this);
  }

  /** Shows it a share of the way through the latest fixed step. */
  show(share: number): void {
    const from = this.#before, to = this.pose;
    this.#shown = from === to ? to : between(from, to, share);
    const drawn = this.volume ?? this.#actor;
    if (drawn) drawn.position = this.position, drawn.rotation = this.rotation;
  }

  #poseAt(position: Vec3, rotation: Quat): Pose {
    return { centre: add(position, rotate(this.shape.origin, rotation)), rotation };
  }

  *#attach(space: Space, rigid: RigidBody): Work {
    yield* attachColliders(space, rigid, this);
    this.cylinders = new Cylinders(space.rapier, this.colliders);
  }

  #leaveSpace(): void {
    if (!this.#rigid) return;
    this.#motion = { velocity: this.velocity, spin: this.spin };
    this.space!.world.removeRigidBody(this.#rigid);
    this.#rigid = this.space = this.#fitting = undefined;
  }

  #setMotion(motion: Motion): void {
    const { velocity, spin } = this.#motion = limited(motion);
    if (this.#waiting || !this.isDynamic) return;
    this.#rigid?.setLinvel(toVector(velocity), true);
    this.#rigid?.setAngvel(toVector(spin), true);
  }
}
