/** `value`, brought within bounds. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** `value`, brought into the period that starts at 0. */
export function wrap(value: number, period: number): number {
  return (value % period + period) % period;
}

/** An S-curve from 0 to 1, level at both ends. */
export function ease(t: number): number {
  return t * t * (3 - 2 * t);
}

/** 0 up to `low` and 1 from `high`, with an S-curve between. */
export function smoothstep(low: number, high: number, value: number): number {
  if (value >= high) return 1;
  if (value <= low) return 0;
  return ease((value - low) / (high - low));
}

/** The number that lies a share of the way from `a` to `b`. */
export function mix(a: number, b: number, share: number): number {
  return a + (b - a) * share;
}

/** The length of a vector in a plane. Unlike `Math.hypot`, it has the same bits on every engine. */
export function norm(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

/** Of the first `count` of some rising numbers, the index of the last that is at most `value`; 0 if none is. */
export function lastAtMost(values: ArrayLike<number>, value: number, count: number = values.length): number {
  let low = 0, high = count;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (values[middle]! <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Whether two vectors or rotations are exactly equal. */
export function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Whether two typed arrays hold the same. It is apart from `sameNumbers`, which is quick only while it sees plain arrays. */
export function sameContents<Items extends Uint8Array | Uint32Array>(a: Items, b: Items): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * For noise from -1 to 1, a function from a share of space to the value that the noise stays under there. It is read
 * from `count` samples, which are drawn in order when it is first asked.
 */
export function noiseThresholds(count: number, sample: (index: number) => number): (share: number) => number {
  let sorted: Float64Array | undefined;
  return (share) => {
    if (share <= 0 || share >= 1) return share <= 0 ? -2 : 2;
    sorted ??= Float64Array.from({ length: count }, (_, index) => sample(index)).sort();
    return sorted[Math.floor(share * count)]!;
  };
}
