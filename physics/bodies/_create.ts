// Makes a body's counterpart in Rapier.
import { lerp, type Quat, scale, subtract, type Vec3 } from "@coppice/voxel";
import type { BodyShape, ConvexPart } from "../shapes/body_shape.ts";
import { type Rapier, type RigidBody, toRotation, toVector } from "./_rapier.ts";
import type { Space } from "./_space.ts";

/** What a body is made of. */
export interface Substance {
  readonly density: number;
  readonly friction: number;
  readonly bounce: number;
}

interface Blueprint {
  readonly shape: BodyShape;
  readonly pose: { readonly centre: Vec3; readonly rotation: Quat };
  readonly substance: Substance;
  readonly fixed: boolean;
}

/** Stands in for rolling resistance, without which a log on level ground would never stop. */
const ANGULAR_DAMPING = 0.3;
const BOX_CORNERS = 8;

export function createRigidBody(space: Space, { shape, pose, substance, fixed }: Blueprint): RigidBody {
  const { rapier, world } = space, { density, friction, bounce } = substance, { x, y, z } = space.toLocal(pose.centre);
  const description = (fixed ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic())
    .setTranslation(x, y, z).setRotation(toRotation(pose.rotation))
    .setAngularDamping(ANGULAR_DAMPING).setCcdEnabled(true)
    .setAdditionalMassProperties(
      shape.volume * density,
      toVector([0, 0, 0]),
      toVector(scale(shape.inertia, density)),
      toRotation(shape.inertiaAxes),
    );
  const body = world.createRigidBody(description), { Min, Max } = rapier.CoefficientCombineRule;
  for (const part of shape.parts) {
    const collider = describePart(rapier, part).setDensity(0).setFriction(friction).setFrictionCombineRule(Min);
    world.createCollider(collider.setRestitution(bounce).setRestitutionCombineRule(Max), body);
  }
  // Otherwise it has no mass until the first step, and an impulse before then is lost.
  body.recomputeMassPropertiesFromColliders();
  return body;
}

function describePart({ ColliderDesc }: Rapier, { points, bounds: { min, max } }: ConvexPart) {
  const isBox = points.length === 3 * BOX_CORNERS &&
    points.every((value, i) => value === Math.fround(min[i % 3]!) || value === Math.fround(max[i % 3]!));
  if (!isBox) return ColliderDesc.convexHull(points)!;
  return ColliderDesc.cuboid(...scale(subtract(max, min), 0.5)).setTranslation(...lerp(min, max, 0.5));
}
