/** The buffers of all the typed arrays in some plain data. */
export function buffersIn(
  value: unknown,
  found: Set<ArrayBuffer> = new Set(),
  seen: Set<object> = new Set(),
): Set<ArrayBuffer> {
  if (typeof value !== "object" || value === null || seen.has(value)) return found;
  seen.add(value);
  const buffer = ArrayBuffer.isView(value) ? value.buffer : value;
  if (buffer instanceof ArrayBuffer) return found.add(buffer);
  for (const member of Object.values(value)) buffersIn(member, found, seen);
  return found;
}

/** Empties them at once. Left to the garbage collector, a stream of large ones sets off a full collection every second or two. */
export function freeBuffers(value: unknown): void {
  for (const buffer of buffersIn(value)) if (buffer.byteLength > 0) buffer.transfer(0);
}
