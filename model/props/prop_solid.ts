// A prop's strokes as one solid, which can be asked about any point near its cells.
import type { Stroke } from "../grid/strokes.ts";
import type { Solid } from "../mesh/crossing.ts";

/** Points share a list of the strokes near them within a cube of so many cells. */
const BUCKET_CELLS = 6;

/** The solid that the strokes fill and carve. Its distance is right only within a `cell` of its surface. */
export function solidOf(strokes: readonly Stroke[], cell: number): Solid {
  const edge = BUCKET_CELLS * cell, reach = Math.sqrt(3) / 2 * edge + cell, buckets = new Map<string, Stroke[]>();
  const firstPaints = new Map<Stroke, number>();
  let paints = 1, i = NaN, j = NaN, k = NaN, near: Stroke[] = [];
  for (const stroke of strokes) firstPaints.set(stroke, paints), paints += stroke.shades.length;

  function strokesNear(x: number, y: number, z: number): readonly Stroke[] {
    const a = Math.floor(x / edge), b = Math.floor(y / edge), c = Math.floor(z / edge);
    if (a === i && b === j && c === k) return near;
    i = a, j = b, k = c;
    const key = `${i} ${j} ${k}`, known = buckets.get(key);
    if (known) return near = known;
    const middle = [(i + 0.5) * edge, (j + 0.5) * edge, (k + 0.5) * edge] as const;
    near = strokes.filter(({ shape: { bounds: { min, max }, distance, slope = 1 } }) =>
      middle.every((at, axis) => at > min[axis]! - reach && at < max[axis]! + reach) &&
      distance(...middle) < reach * slope
    );
    buckets.set(key, near);
    return near;
  }

  return {
    distance(x, y, z): number {
      let least = 2 * reach;
      const all = strokesNear(x, y, z);
      for (let n = 0; n < all.length; n++) {
        const { shape, shades } = all[n]!, own = shape.distance(x, y, z);
        least = shades.length > 0 ? Math.min(least, own) : Math.max(least, -own);
      }
      return least;
    },
    paintAt(x, y, z): number {
      const last = strokesNear(x, y, z).findLast(({ shape }) => shape.distance(x, y, z) < 0);
      return last?.shades.length ? firstPaints.get(last)! + (last.shadeAt?.(x, y, z) ?? 0) : 0;
    },
  };
}
