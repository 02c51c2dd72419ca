import type { PropModel } from "@coppice/model";
import { Volume } from "@coppice/voxel";
import { unitRotation, vector } from "@coppice/voxel/internal";
import type { PhysicsSnapshot } from "@coppice/voxel/saves";
import type { Simulation } from "../bodies/simulation.ts";
import type { Breaker } from "../breaking/breaker.ts";
import { checkJoint, checkMotor } from "../joints/joint.ts";
import { SimJoint } from "../joints/sim_joint.ts";
import type { Props } from "../props.ts";
import { type Description, sourceOf } from "./description.ts";

/** Options of `Physics.restore`. */
export interface RestoreOptions {
  /** A project's `props`. A saved body takes the model of its name from here; by default it has the one that it was saved with. */
  readonly props?: ReadonlyMap<string, { readonly model: PropModel }>;
}

/** Checks a snapshot and makes its bodies, which changes nothing. It returns the function that puts them in place. */
export function prepareRestore(
  sim: Simulation,
  props: Props,
  { description, volumes, arrays }: PhysicsSnapshot,
  options: RestoreOptions,
): (breaker: Breaker) => void {
  const { models, bodies: saved, joints, gone } = description as Description, removed = new Set(gone);
  const sources = models.map((model) =>
    (model.prop && options.props?.get(model.prop.id)?.model) ?? sourceOf(model, arrays)
  );
  const bodies = saved.map(({ volume, cellVoxels, model, placement, options, felling, aim }) => {
    if (aim) vector("fell", "aim", aim.axis);
    const placed = placement === undefined ? undefined : props.bodies.get(placement);
    const source = volume === undefined
      ? placed?.model?.source ?? sources[model!]!
      : new Volume(volumes[volume]!, { cellVoxels });
    const made = sim.prepare(source as PropModel, options);
    if (felling) {
      made.felling = {
        ...felling,
        cut: { min: vector("fell", "cut", felling.cut.min), max: vector("fell", "cut", felling.cut.max) },
      };
    }
    return placed ?? made;
  });
  for (const joint of joints) {
    checkJoint(joint), checkMotor(joint.kind, joint.motor);
    for (const end of [0, 1] as const) {
      vector("join", "point", joint.frames[end].point), unitRotation("join", joint.frames[end].rotation);
    }
    if (!bodies[joint.a] || joint.a === joint.b || !bodies[joint.b ?? 0]) throw new RangeError("a joint lacks a body");
  }

  return (breaker) => {
    for (const body of sim.bodies) body.remove();
    sim.dropBrokenJoints();
    const placements = new Set(saved.map(({ placement }) => placement));
    for (const [key, body] of props.bodies) {
      const start = props.starts.get(key);
      if (!start) props.bodies.delete(key);
      else if (!placements.has(key) && !removed.has(key)) body.restart(start);
    }
    props.gone.clear();
    for (const key of removed) if (!props.bodies.has(key)) props.gone.add(key);
    saved.forEach((record, i) => {
      const body = bodies[i]!;
      body.restart(record.options);
      if (record.placement !== undefined) props.bodies.set(record.placement, body);
      breaker.adopt(body, record);
    });
    for (const { a, b, ...plan } of joints) new SimJoint(sim.joints, bodies[a]!, bodies[b!], plan);
    saved.forEach(({ asleep }, i) => asleep && bodies[i]!.sleep());
  };
}
