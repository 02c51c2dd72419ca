// Between a colour picker's sRGB and the two ways that files write colours.
import type { Rgb } from "@coppice/voxel";
import { linearToSrgb, srgbToLinear } from "@coppice/voxel/internal";

const HEX = /^#([\da-f]{3}){1,2}$/i;
const SIGNIFICANT_DIGITS = 3;

/** Whether a value is written as a colour. */
export function isColour(value: unknown): value is string | Rgb {
  if (typeof value === "string") return HEX.test(value);
  return Array.isArray(value) && value.length === 3 && value.every((each) => typeof each === "number" && each >= 0);
}

/** `#rrggbb` for a colour. A light that is brighter than white is dimmed to fit, and keeps its hue. */
export function toHex(colour: string | Rgb): string {
  if (typeof colour === "string") return (colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour).toLowerCase();
  const brightness = Math.max(1, ...colour);
  return bytesToHex(colour.map((channel) => linearToSrgb(channel / brightness)));
}

/** A picked colour, written the way that `old` was. A bright light stays as bright. */
export function fromHex(hex: string, old: string | Rgb): string | number[] {
  if (typeof old === "string") return /[A-F]/.test(old) ? hex.toUpperCase() : hex;
  const brightness = Math.max(1, ...old);
  return hexToBytes(hex).map((byte) => Number((srgbToLinear(byte) * brightness).toPrecision(SIGNIFICANT_DIGITS)));
}

/** `#rrggbb` for three numbers from 0 to 255. */
export function bytesToHex(bytes: readonly number[]): string {
  return `#${bytes.map((byte) => Math.round(Math.min(byte, 255)).toString(16).padStart(2, "0")).join("")}`;
}

/** The three bytes of `#rrggbb`. */
export function hexToBytes(hex: string): number[] {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}
