// Rays, sweeps and overlaps. They ask colliders one by one, as Rapier's own index is only as new as its last step.
import { add, type Box, NO_ROTATION, normalize, rotate, scale, type Vec3, Volume } from "@coppice/voxel";
import { grown, positive, scaled, turnedBox, unitRotation, vector, within } from "@coppice/voxel/internal";
import { swept, touches } from "../boxes.ts";
import { isSolidAt, kindsOf } from "../kinds.ts";
import type { CastOptions, Hit, Overlap, QueryOptions, QueryShape } from "./queries.ts";
import { type Collider, fromRotation, fromVector, type RapierShape, toRotation, toVector } from "./rapier.ts";
import type { SimBody } from "./sim_body.ts";
import type { Simulation } from "./simulation.ts";

/** A query's shape as Rapier takes it, and the box round it where it starts. */
export interface Probe {
  readonly shape: RapierShape;
  readonly rotation: ReturnType<typeof toRotation>;
  readonly box: Box;
}

/** Rapier's distances are single precision, and cannot be infinite. */
const FURTHEST = 1e9;

export function castRay(sim: Simulation, origin: Vec3, direction: Vec3, options: CastOptions): Hit | undefined {
  const { heading, limit } = checkCast("cast a ray", origin, direction, options);
  let best: Hit | undefined;
  const reach = () => best?.distance ?? limit;
  const offer = (hit: { distance: number; normal: Vec3; id?: number } | undefined, body?: SimBody): void => {
    if (!hit || (best && hit.distance >= best.distance)) return;
    best = { distance: hit.distance, point: add(origin, scale(heading, hit.distance)), normal: hit.normal, body };
    if (hit.id) best = { ...best, material: (body?.volume ?? sim).scene.palette.material(hit.id) };
  };
  const throughCells = (volume: Volume) => {
    const { collidable } = kindsOf(volume.scene.palette);
    return volume.raycast(origin, heading, { maxDistance: reach(), passes: (id) => collidable[id] === 0 });
  };
  offer(throughCells(new Volume(sim.scene)));
  for (const body of candidates(sim, options)) {
    if (body.volume) offer(throughCells(body.volume), body);
    else if (spanWithin(body.bounds, origin, heading, reach())) {
      const ray = new sim.rapier.Ray(body.space!.toLocal(origin), toVector(heading));
      for (const collider of body.colliders) {
        const hit = collider.castRayAndGetNormal(ray, reach(), true);
        offer(hit ? { distance: hit.timeOfImpact, normal: fromVector(hit.normal) } : undefined, body);
      }
    }
  }
  return best;
}

export function castShape(
  sim: Simulation,
  shape: QueryShape,
  from: Vec3,
  direction: Vec3,
  options: CastOptions,
): Hit | undefined {
  const { heading, limit } = checkCast("sweep a shape", from, direction, options), probe = probeOf(sim, shape, from);
  if (isSolidAt(sim.scene, from)) {
    return { distance: 0, point: from, normal: scale(heading, -1), body: undefined };
  }
  const { ground, space: home } = sim.regions.nearest(from), still = toVector([0, 0, 0]), motion = toVector(heading);
  let best: Hit | undefined;
  const reach = () => best?.distance ?? limit;
  const test = (collider: Collider, body?: SimBody): void => {
    const space = body?.space ?? home;
    const hit = collider.castShape(still, probe.shape, space.toLocal(from), probe.rotation, motion, 0, reach(), false);
    if (!hit || (best && hit.time_of_impact >= best.distance)) return;
    const turn = fromRotation(collider.rotation());
    const point = add(space.toWorld(collider.translation()), rotate(fromVector(hit.witness1), turn));
    best = { distance: hit.time_of_impact, point, normal: rotate(fromVector(hit.normal1), turn), body };
  };
  const radius = Math.max(...probe.box.max.map((high, i) => high - from[i]!));
  for (const body of candidates(sim, options)) {
    if (!spanWithin(grown(body.bounds, radius), from, heading, reach())) continue;
    for (const collider of body.colliders) test(collider, body);
  }

  const { world } = ground.scene, occupied = world.occupiedBounds(), tested = new Set<Collider>();
  const span = occupied && spanWithin(grown(scaled(occupied, world.voxelSize), radius), from, heading, reach());
  for (let gone = span?.[0] ?? Infinity; gone <= Math.min(span?.[1] ?? 0, reach()); gone += ground.tileSize) {
    const shift = scale(heading, gone), box = { min: add(probe.box.min, shift), max: add(probe.box.max, shift) };
    ground.cover(swept(box, scale(heading, ground.tileSize)), (collider) => {
      if (!tested.has(collider)) test(collider);
      tested.add(collider);
    });
  }
  return best;
}

export function overlapShape(sim: Simulation, shape: QueryShape, at: Vec3, options: QueryOptions): Overlap {
  const probe = probeOf(sim, shape, vector("test an overlap", "position", at));
  const { ground, space } = sim.regions.nearest(at);
  const meets = (collider: Collider, body?: SimBody) =>
    collider.intersectsShape(probe.shape, (body?.space ?? space).toLocal(at), probe.rotation);
  let world = isSolidAt(sim.scene, at);
  if (!world) ground.cover(probe.box, (collider) => world ||= meets(collider));
  const bodies = candidates(sim, options).filter((body) =>
    touches(body.bounds, probe.box) && body.colliders.some((collider) => meets(collider, body))
  );
  return { world, bodies };
}

function candidates(sim: Simulation, { ignore }: QueryOptions): SimBody[] {
  for (const { space } of sim.regions.all) space.world.propagateModifiedBodyPositionsToColliders();
  return [...sim.bodies].filter((body) => !ignore?.(body));
}

function checkCast(action: string, origin: Vec3, direction: Vec3, { maxDistance = Infinity }: CastOptions) {
  vector(action, "origin", origin);
  const heading = normalize(vector(action, "direction", direction));
  if (heading.every((value) => value === 0)) throw new RangeError(`Cannot ${action} with direction (${direction})`);
  return { heading, limit: within(action, "maxDistance", Math.min(maxDistance, FURTHEST), 0) };
}

export function probeOf(sim: Simulation, shape: QueryShape, at: Vec3): Probe {
  const action = `query with a ${shape.kind}`, { rapier } = sim;
  const rotation = unitRotation(action, ("rotation" in shape ? shape.rotation : undefined) ?? NO_ROTATION);
  let half: Vec3, made: RapierShape;
  if (shape.kind === "box") {
    half = vector(action, "half", shape.half);
    positive(action, "half", Math.min(...half));
    made = new rapier.Cuboid(...half);
  } else if (shape.kind === "ball" || shape.kind === "capsule") {
    const radius = positive(action, "radius", shape.radius);
    half = [radius, shape.kind === "ball" ? radius : within(action, "height", shape.height, 2 * radius) / 2, radius];
    made = half[1] === radius ? new rapier.Ball(radius) : new rapier.Capsule(half[1] - radius, radius);
  } else throw new TypeError(`Cannot ${action}: the shapes are ball, box and capsule`);
  const box = turnedBox({ min: scale(half, -1), max: half }, at, rotation);
  return { shape: made, rotation: toRotation(rotation), box };
}

/** The distances between which a ray is in a box, if it is before `limit`. */
function spanWithin({ min, max }: Box, origin: Vec3, heading: Vec3, limit: number): [number, number] | undefined {
  let enter = 0, leave = limit;
  for (const axis of [0, 1, 2] as const) {
    const low = min[axis] - origin[axis], high = max[axis] - origin[axis], speed = heading[axis];
    if (speed === 0) {
      if (low > 0 || high < 0) return undefined;
    } else {
      enter = Math.max(enter, (speed > 0 ? low : high) / speed);
      leave = Math.min(leave, (speed > 0 ? high : low) / speed);
    }
  }
  return enter <= leave ? [enter, leave] : undefined;
}
