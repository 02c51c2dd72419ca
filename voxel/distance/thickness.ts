import { norm } from "../maths/numbers.ts";
import type { DistanceExpression } from "./expression.ts";
import { isConvex, type Outline } from "./prism.ts";

/** A length that a convex solid, however turned or roughened, is nowhere thinner than but at its edges; 0 for any other. */
export function leastThickness(node: DistanceExpression): number {
  if ("distance" in node) return 0;
  switch (node.shape) {
    case "box":
      return 2 * Math.min(...node.half);
    case "prism":
      return isConvex(node.outline) ? Math.min(node.top - node.bottom, leastWidth(node.outline)) : 0;
    case "roughen":
      return Math.max(leastThickness(node.of) - 2 * node.amount, 0);
    case "transform":
      return leastThickness(node.of) * Math.min(...[node.scale ?? 1].flat().map(Math.abs));
    default:
      return 0;
  }
}

/** A convex outline is narrowest straight across from one of its sides. */
function leastWidth(outline: Outline): number {
  return outline.reduce((least, [x, z], i) => {
    const dx = outline.at(i - 1)![0] - x, dz = outline.at(i - 1)![1] - z;
    const across = outline.reduce((most, [u, v]) => Math.max(most, Math.abs((u - x) * dz - (v - z) * dx)), 0);
    return Math.min(least, across / norm(dx, dz) || 0);
  }, Infinity);
}
