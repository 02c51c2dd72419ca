import { encode } from "fast-png";
import type { Size } from "./camera.ts";

/** A picture in sRGB: four bytes a pixel, rows from the top. */
export interface Image extends Size {
  /** Red, green, blue and alpha. */
  readonly data: Uint8Array;
}

/** The bytes of a PNG file. An image with no transparency is stored without its alpha. */
export function encodePng({ width, height, data }: Image): Uint8Array {
  const opaque = data.every((byte, i) => (i & 3) !== 3 || byte === 255);
  const bytes = opaque ? data.filter((_, i) => (i & 3) !== 3) : data;
  return encode({ width, height, data: bytes, channels: opaque ? 3 : 4 });
}
