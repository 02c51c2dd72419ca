// A quad has normals only round its outline, so one that reaches into a bend would look bent all over.
import { dot, type Vec3 } from "@coppice/voxel/geometry";
import { QUAD_AXES } from "@coppice/voxel/mesher";
import type { Fitting } from "./fitting.ts";
import { type GridQuad, step } from "./grid_quads.ts";

/** The least cosine between the normals at the end and the middle of a side: a short one, and a long one. */
const STRAIGHT = { short: 0.96, long: 0.998 } as const;
const LONGEST_SHORT = 6;

/** Cuts quads until the fitted surface is nearly flat over each. */
export function cutAtBends(quads: readonly GridQuad[], fitting: Fitting): GridQuad[] {
  const done: GridQuad[] = [], waiting = [...quads];
  for (let quad = waiting.pop(); quad; quad = waiting.pop()) {
    const { corner, width, height } = quad, [u, v] = QUAD_AXES[quad.face >> 1]!;
    const across = cutAlong(quad, fitting, u, width, v, height);
    const up = across ? 0 : cutAlong(quad, fitting, v, height, u, width);
    if (across) {
      waiting.push({ ...quad, width: across }, { ...quad, corner: step(corner, u, across), width: width - across });
    } else if (up) waiting.push({ ...quad, height: up }, { ...quad, corner: step(corner, v, up), height: height - up });
    else done.push(quad);
  }
  return done;
}

/** Where to cut a quad's `length` along one axis; 0 if nowhere. A bend at one end alone is peeled off. */
function cutAlong(quad: GridQuad, fitting: Fitting, axis: number, length: number, other: number, span: number): number {
  if (length < 3) return 0;
  const least = length > LONGEST_SHORT ? STRAIGHT.long : STRAIGHT.short, half = length >> 1;
  for (const line of span > 2 ? [span >> 1, 0, span] : [0, span]) {
    const start = step(quad.corner, other, line);
    const normalAt = (at: number): Vec3 => fitting.normal(quad, step(start, axis, at));
    const middle = normalAt(half), isStraight = (at: number): boolean => dot(normalAt(at), middle) >= least;
    if (!isStraight(0)) return [1, 2, 3].find((at) => at < half && isStraight(at)) ?? half;
    if (!isStraight(length)) return length - ([1, 2, 3].find((at) => at < half && isStraight(length - at)) ?? half);
  }
  return 0;
}
