import type { Frame } from "../frame.ts";

export function grassRadius(_frame: Frame): number {
  return 1e-3;
}
