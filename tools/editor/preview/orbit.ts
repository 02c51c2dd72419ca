// A camera that turns about what it looks at.
import type { Camera } from "@coppice/render";
import { DEFAULT_FOV, radians } from "@coppice/render/internal";
import { add, cross, length, normalize, scale, subtract, type Vec3 } from "@coppice/voxel";
import { clamp } from "@coppice/voxel/internal";
import type { Move } from "./protocol.ts";

const STEEPEST = radians(88);
const NEAREST_METRES = 0.02, FURTHEST_METRES = 20_000;

/** The camera after a move. What is dragged follows the pointer, and the eye stays above `floor`, in metres. */
export function moved(camera: Camera, move: Exclude<Move, { reset: true }>, floor: number = -Infinity): Camera {
  const { position, target, fov = DEFAULT_FOV } = camera, away = subtract(position, target);
  let distance = length(away);
  if ("pan" in move) {
    const right = normalize(cross([0, 1, 0], away)), up = normalize(cross(away, right));
    const metres = -2 * distance * Math.tan(radians(fov / 2));
    const [x, y, z] = add(scale(right, move.pan[0] * metres), scale(up, move.pan[1] * metres));
    const shift: Vec3 = [x, Math.max(y, Math.min(0, floor - position[1])), z];
    return { position: add(position, shift), target: add(target, shift), fov };
  }
  let bearing = Math.atan2(away[0], away[2]), elevation = Math.asin(away[1] / distance);
  if ("zoom" in move) distance = clamp(distance / move.zoom, NEAREST_METRES, FURTHEST_METRES);
  else {
    bearing -= radians(move.turn[0]);
    elevation -= radians(move.turn[1]);
  }
  elevation = clamp(elevation, Math.max(-STEEPEST, Math.asin(clamp((floor - target[1]) / distance, -1, 1))), STEEPEST);
  const level = Math.cos(elevation) * distance;
  const offset: Vec3 = [Math.sin(bearing) * level, Math.sin(elevation) * distance, Math.cos(bearing) * level];
  return { position: add(target, offset), target, fov };
}
