import { cosDegrees, sinDegrees } from "@coppice/voxel";

/** x, y, z of the corners of an upright, regular prism about the origin, which reaches `half` above and below it. */
export function prismCorners(sides: number, radius: number, half: number): Float32Array {
  const corners = Array.from({ length: sides }, (_, i) => 360 * i / sides)
    .flatMap((angle) => [half, -half].flatMap((y) => [radius * cosDegrees(angle), y, radius * sinDegrees(angle)]));
  return Float32Array.from(corners);
}
