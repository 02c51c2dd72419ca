/** For each value, about the share of the values that are lower. None may be negative. */
export function ranks(values: Float32Array): Float32Array {
  const steps = 256, most = values.reduce((a, b) => Math.max(a, b)) * (1 + 1e-6), below = new Float32Array(steps + 1);
  for (const value of values) below[Math.floor(value / most * steps) + 1]! += 1 / values.length;
  for (let step = 1; step <= steps; step++) below[step]! += below[step - 1]!;
  return values.map((value) => {
    const place = value / most * steps, step = Math.floor(place);
    return Math.min(below[step]! + (below[step + 1]! - below[step]!) * (place - step), 1);
  });
}
