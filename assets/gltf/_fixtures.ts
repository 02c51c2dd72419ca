// Checking and reading back a written file.
import { type Document, type Node, WebIO } from "@gltf-transform/core";
import validator from "gltf-validator";
import assert from "node:assert/strict";

/** The document in a file, having asserted that the Khronos validator finds no error or warning in it. */
export async function readValid(bytes: Uint8Array): Promise<Document> {
  const { issues } = await validator.validateBytes(bytes);
  assert.equal(issues.numErrors + issues.numWarnings, 0, JSON.stringify(issues.messages.slice(0, 5)));
  const quiet = () => {};
  return new WebIO().setLogger({ debug: quiet, info: quiet, warn: quiet, error: quiet }).readBinary(bytes);
}

/** A file's JSON. */
export function jsonOf(bytes: Uint8Array): ReturnType<typeof JSON.parse> {
  return JSON.parse(
    new TextDecoder().decode(bytes.subarray(20, 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true))),
  );
}

/** A point under a column-major matrix. */
export function transform(matrix: ArrayLike<number>, point: readonly number[]): number[] {
  return [0, 1, 2].map((row) => point.reduce((sum, value, i) => sum + value * matrix[4 * i + row]!, matrix[12 + row]!));
}

/** The volume that a node's triangles enclose, before its transform. Asserts that each is wound about its normal. */
export function volumeOf(node: Node): number {
  let volume = 0;
  for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
    const indices = primitive.getIndices()!.getArray()!;
    for (let i = 0; i < indices.length; i += 3) {
      const read = (name: string, corner: number) =>
        primitive.getAttribute(name)!.getElement(indices[i + corner]!, [0]);
      const a = read("POSITION", 0), [u, v] = [1, 2].map((n) => read("POSITION", n).map((value, k) => value - a[k]!));
      const area = [0, 1, 2].map((k) => u![(k + 1) % 3]! * v![(k + 2) % 3]! - u![(k + 2) % 3]! * v![(k + 1) % 3]!);
      const along = (other: number[]) => area.reduce((sum, value, k) => sum + value * other[k]!, 0);
      assert.ok(along(read("NORMAL", 0)) > 0, "a triangle faces away from its normal");
      volume += along(a) / 6;
    }
  }
  return volume;
}

/** Asserts that two lists of numbers agree to three decimals. */
export function assertNear(actual: ArrayLike<number>, expected: ArrayLike<number>): void {
  const [a, b] = [Array.from(actual), Array.from(expected)];
  assert.ok(a.length === b.length && a.every((value, i) => Math.abs(value - b[i]!) < 1e-3), `${a} is not ${b}`);
}
