// Rapier's sweep of a fast cylinder stops at every seam of the ground. Of a compound, it sweeps only the shapes that
// have corners. So while a cylinder is fast, it becomes a compound of itself and a prism that is swept in its place.
import { NO_ROTATION } from "@coppice/voxel";
import { prismCorners } from "../shapes/prism.ts";
import { type Collider, type Rapier, type RapierShape, toRotation, toVector } from "./rapier.ts";

/** The sides of the prism, and its share of the cylinder's size. */
const PRISM_SIDES = 12, PRISM_SHARE = 0.98;

/** The cylinders among a body's colliders. */
export class Cylinders {
  readonly #forms: readonly { collider: Collider; slow: RapierShape; fast: RapierShape }[];
  #fast = false;

  constructor(rapier: Rapier, colliders: readonly Collider[]) {
    this.#forms = colliders.filter((collider) => collider.shapeType() === rapier.ShapeType.Cylinder).map((collider) => {
      const slow = collider.shape, shapes = [slow, prismIn(rapier, collider)];
      const places = shapes.map(() => toVector([0, 0, 0])), turns = shapes.map(() => toRotation(NO_ROTATION));
      return { collider, slow, fast: new rapier.Compound(shapes, places, turns) };
    });
  }

  setFast(fast: boolean): void {
    if (fast === this.#fast) return;
    this.#fast = fast;
    for (const form of this.#forms) form.collider.setShape(fast ? form.fast : form.slow);
  }
}

function prismIn({ ConvexPolyhedron }: Rapier, cylinder: Collider): RapierShape {
  const radius = PRISM_SHARE * cylinder.radius(), half = PRISM_SHARE * cylinder.halfHeight();
  return new ConvexPolyhedron(prismCorners(PRISM_SIDES, radius, half));
}
