import { scale, type VoxelScene } from "@coppice/voxel";
import { grown } from "@coppice/voxel/internal";
import { swept, touches } from "../boxes.ts";
import type { SimJoint } from "../joints/sim_joint.ts";
import type { BodyShape, ShapeSource } from "../shapes/body_shape.ts";
import { Buoyancy } from "../water/buoyancy.ts";
import type { Work } from "../work.ts";
import type { BodyOptions } from "./body.ts";
import { Holds, type HoldSettings } from "./holds.ts";
import type { Rapier } from "./rapier.ts";
import { MARGIN, Region, type RegionSettings } from "./region.ts";
import { Regions } from "./regions.ts";
import { SimBody } from "./sim_body.ts";
import type { Space } from "./space.ts";

export type SimulationSettings = Omit<RegionSettings, "onBuilt"> & HoldSettings;

/** A body this many metres below the world's bounds has fallen out of it. */
const ABYSS = 64;

/** The bodies, and the ground near them, a fixed step at a time. */
export class Simulation {
  readonly rapier: Rapier;
  readonly settings: SimulationSettings;
  readonly regions: Regions;
  readonly joints = new Set<SimJoint>();
  readonly buoyancy = new Buoyancy();
  scene: VoxelScene;
  /** How many of the ground's colliders have been built for this scene. */
  collidersBuilt = 0;
  readonly #holds: Holds;
  #unwatch: () => void;
  #materials: number;

  constructor(rapier: Rapier, scene: VoxelScene, settings: SimulationSettings) {
    const onBuilt = () => this.collidersBuilt++;
    this.rapier = rapier;
    this.settings = settings;
    this.scene = scene;
    this.regions = new Regions((near) => new Region(rapier, this.scene, { ...settings, onBuilt }, near));
    this.#holds = new Holds(settings);
    this.#unwatch = this.#watch(scene);
    this.#materials = scene.palette.materials.revision;
  }

  get bodies(): ReadonlySet<SimBody> {
    return this.regions.bodies;
  }

  setScene(scene: VoxelScene): void {
    this.#unwatch();
    if (scene !== this.scene) this.#holds.clear();
    this.scene = scene;
    this.collidersBuilt = 0;
    for (const region of this.regions.all) region.setScene(scene);
    this.#unwatch = this.#watch(scene);
    for (const body of this.bodies) body.wake();
  }

  /** A body that has not entered yet. */
  prepare(source: ShapeSource, options: BodyOptions, shape?: BodyShape): SimBody {
    return new SimBody(this.regions, source, options, shape);
  }

  /** Builds the ground that a body's next step will need. */
  *groundFor(body: SimBody): Work {
    const region = () => this.regions.regionOf(body);
    for (const box of region()?.reachOf(body) ?? []) {
      // The tiles are listed afresh after each pause, in which they may have been dropped.
      for (let more = true; more; yield) {
        yield* region()?.ground.prepareSome(box, body.felling) ?? [];
        more = region()?.ground.coverSome(box, body.felling) ?? false;
      }
    }
  }

  /** Catches up with edits to pieces and to materials, and with bodies that have been moved. */
  refresh(): void {
    const { revision } = this.scene.palette.materials;
    if (revision !== this.#materials) this.setScene(this.scene);
    for (const body of [...this.bodies]) body.refresh(revision !== this.#materials);
    this.#materials = revision;
    this.regions.update();
    this.dropBrokenJoints();
  }

  /** Removes the joints of bodies that have gone. */
  dropBrokenJoints(): void {
    for (const joint of this.joints) if (!joint.a.space || (joint.b && !joint.b.space)) joint.remove();
  }

  /** Runs a fixed step, of which the frame has so many left. `prepare` is called for each space just before its turn. */
  step(stepsLeft: number, prepare: (space: Space) => void): void {
    const { regions, settings: { timeStep } } = this;
    regions.update();
    for (const body of this.bodies) {
      const { state } = body;
      if (body.frozen && !body.fixed) body.wait(true);
      else if (state === "awake" || state === "waiting") body.wait(!this.#mayMove(body));
    }
    this.#holds.update(this.scene, this.bodies);
    this.buoyancy.apply(
      this.scene,
      this.bodies,
      this.settings.gravity,
      timeStep,
      (body) => regions.regionOf(body)!.mayBeWet(body),
    );
    for (const region of regions.all) {
      const bodies = regions.bodiesOf(region);
      region.step(bodies, (space) => {
        for (const body of bodies) if (body.kinematic) body.drive(timeStep, stepsLeft);
        for (const joint of this.joints) if (joint.a.space === space) joint.prepare(timeStep);
        prepare(space);
      });
    }
  }

  destroy(): void {
    this.#unwatch();
    this.#holds.clear();
    for (const body of this.bodies) body.remove();
    this.dropBrokenJoints();
    for (const { space } of this.regions.all) space.free();
  }

  #watch(scene: VoxelScene): () => void {
    return scene.onChange(({ box }) => {
      for (const region of this.regions.all) {
        const changed = region.ground.invalidate(box), near = grown(changed, MARGIN);
        for (const body of this.bodies) {
          if (body.space !== region.space || !touches(body.bounds, near)) continue;
          if (region.reachOf(body).some((part) => touches(part, changed))) body.wake();
        }
      }
    });
  }

  #mayMove(body: SimBody): boolean {
    const { bounds, voxelSize } = this.scene.world, { isReady, timeStep } = this.settings;
    if (body.bounds.max[1] < bounds.min[1] * voxelSize - ABYSS) return false;
    return !isReady || isReady(grown(swept(body.bounds, scale(body.velocity, timeStep)), MARGIN));
  }
}
