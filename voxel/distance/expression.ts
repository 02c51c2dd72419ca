// Distance shapes as plain data, which can be stored, or sent to a worker.
import { refuse } from "../maths/checks.ts";
import type { Vec3 } from "../maths/geometry.ts";
import {
  inflate,
  intersection,
  roughen,
  type RoughenOptions,
  shell,
  smoothUnion,
  subtraction,
  type Transform,
  transformInTurn,
} from "./operations.ts";
import { type Outline, prism } from "./prism.ts";
import { box, capsule, cone, cylinder, type DistanceShape, ellipsoid, sphere, torus } from "./shapes.ts";

/**
 * A solid, written as a tree of shapes and of operations on them. `shape` names the function that makes each one, and
 * the other keys are its arguments. Any branch may be a ready {@linkcode DistanceShape}, but is then not plain data.
 */
export type DistanceExpression =
  | DistanceShape
  | { readonly shape: "sphere"; readonly at: Vec3; readonly radius: number }
  | { readonly shape: "box"; readonly at: Vec3; readonly half: Vec3; readonly rounding?: number }
  | { readonly shape: "ellipsoid"; readonly at: Vec3; readonly radii: Vec3 }
  | { readonly shape: "cylinder"; readonly a: Vec3; readonly b: Vec3; readonly radius: number }
  | {
    readonly shape: "cone";
    readonly base: Vec3;
    readonly tip: Vec3;
    readonly radius: number;
    readonly tipRadius?: number;
  }
  | {
    readonly shape: "capsule";
    readonly a: Vec3;
    readonly b: Vec3;
    readonly radiusA: number;
    readonly radiusB?: number;
  }
  | {
    readonly shape: "torus";
    readonly at: Vec3;
    readonly ringRadius: number;
    readonly tubeRadius: number;
    readonly axis?: Vec3;
  }
  | {
    readonly shape: "prism";
    readonly outline: Outline;
    readonly bottom: number;
    readonly top: number;
    readonly rounding?: number;
  }
  | { readonly shape: "union"; readonly of: readonly DistanceExpression[]; readonly blend?: number }
  | { readonly shape: "subtraction" | "intersection"; readonly of: readonly DistanceExpression[] }
  | { readonly shape: "shell"; readonly of: DistanceExpression; readonly thickness: number }
  | { readonly shape: "inflate"; readonly of: DistanceExpression; readonly amount: number }
  | { readonly shape: "roughen"; readonly of: DistanceExpression } & RoughenOptions
  | { readonly shape: "transform"; readonly of: DistanceExpression } & Transform;

/** The most levels in an expression. */
const MAX_EXPRESSION_DEPTH = 256;

const ACTION = "make a distance shape";

/**
 * The shape that an expression describes. Throws a `RangeError` if it is malformed.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { distanceShape } from "@coppice/voxel/distance";
 *
 * const bowl = distanceShape({ shape: "shell", thickness: 1, of: { shape: "sphere", at: [0, 0, 0], radius: 5 } });
 * assert.equal(bowl.distance(4.5, 0, 0), -0.5);
 * ```
 */
export function distanceShape(expression: DistanceExpression): DistanceShape {
  return compile(expression, 1);
}

function compile(node: DistanceExpression, depth: number): DistanceShape {
  if (depth > MAX_EXPRESSION_DEPTH) refuse(ACTION, "a depth of", depth, `at most ${MAX_EXPRESSION_DEPTH}`);
  if (typeof node !== "object" || node === null) refuse(ACTION, "expression", node, "an object with a shape");
  if ("distance" in node) return node;
  const inner = (each: DistanceExpression) => compile(each, depth + 1);
  switch (node.shape) {
    case "sphere":
      return sphere(node.at, node.radius);
    case "box":
      return box(node.at, node.half, node.rounding);
    case "ellipsoid":
      return ellipsoid(node.at, node.radii);
    case "cylinder":
      return cylinder(node.a, node.b, node.radius);
    case "cone":
      return cone(node.base, node.tip, node.radius, node.tipRadius);
    case "capsule":
      return capsule(node.a, node.b, node.radiusA, node.radiusB);
    case "torus":
      return torus(node.at, node.ringRadius, node.tubeRadius, node.axis);
    case "prism":
      return prism(node.outline, node.bottom, node.top, node.rounding);
    case "union":
    case "subtraction":
    case "intersection": {
      if (!(node.of?.length > 0)) refuse(`make a ${node.shape}`, "of", node.of, "a list of one or more shapes");
      const [first, ...others] = node.of.map(inner) as [DistanceShape, ...DistanceShape[]];
      if (node.shape === "union") return smoothUnion(node.blend ?? 0, first, ...others);
      return (node.shape === "subtraction" ? subtraction : intersection)(first, ...others);
    }
    case "shell":
      return shell(inner(node.of), node.thickness);
    case "inflate":
      return inflate(inner(node.of), node.amount);
    case "roughen":
      return roughen(inner(node.of), node);
    case "transform": {
      const steps: Transform[] = [];
      let of: DistanceExpression = node;
      for (; isTransform(of) && steps.length < MAX_EXPRESSION_DEPTH; of = of.of) steps.unshift(of);
      return transformInTurn(compile(of, depth + steps.length), steps);
    }
    default:
      refuse(ACTION, "shape", (node as { shape: unknown }).shape, "the name of a shape or an operation, such as box");
  }
}

function isTransform(node: DistanceExpression): node is Extract<DistanceExpression, { shape: "transform" }> {
  return (node as { shape?: string })?.shape === "transform";
}
