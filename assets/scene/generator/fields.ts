// Functions of a place on the map, from which the ground and habitats are put together.
import { cosDegrees, sinDegrees, type Vec3 } from "@coppice/voxel";
import { noiseThresholds, norm, smoothstep } from "@coppice/voxel/internal";
import { hash, hashText } from "@coppice/voxel/random";
import type { Area, NoiseLayer, Patches, Point } from "../landscape.ts";
import { octaveNoise } from "./octaves.ts";

/** A number at each place, in metres. */
export type Field = (x: number, z: number) => number;

/** The corner nearest to a point, on a grid of cubes `size` wide, counted in cubes. */
export function nearestVoxel([x, y, z]: Vec3, size: number): Vec3 {
  return [Math.round(x / size) + 0, Math.round(y / size) + 0, Math.round(z / size) + 0];
}

/** A scene's seed, which named patches share, and that of one layer, cover or planting. */
export interface Seeds {
  readonly scene: number;
  readonly own: number;
}

/** The most that a layer adds or takes away. */
export function noiseReach(
  { amplitude, octaves, roughness }: Pick<NoiseLayer, "amplitude" | "octaves" | "roughness">,
): number {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) sum = sum * roughness + 1;
  return amplitude * sum;
}

/** How far inside a patch, in patch widths, a patchy noise layer reaches full height. */
const NOISE_PATCH_FADE = 0.2;

/** What a noise layer adds to the ground. */
export function noiseField(layer: NoiseLayer, seeds: Seeds, center: Point): Field {
  const { amplitude, beyond, patches } = layer;
  const noise = octaveNoise(seeds.own, layer.octaves, layer.roughness, layer.kind);
  const inPatch = patches && patchField(patches, seeds);
  // A rise and the fall after it take two steps of the lattice.
  const frequency = 2 / layer.wavelength;
  return (x, z) => {
    let weight = beyond ? smoothstep(beyond[0], beyond[1], norm(x - center[0], z - center[1])) : 1;
    if (inPatch && weight > 0) weight *= smoothstep(0, patches.size * NOISE_PATCH_FADE, inPatch(x, z));
    return weight === 0 ? 0 : weight * amplitude * noise(x * frequency, z * frequency);
  };
}

const PATCH_OCTAVES = 4;
const PATCH_ROUGHNESS = 0.5;
const QUANTILE_SAMPLES = 4096;

const typicalPatchNoise = octaveNoise(0, PATCH_OCTAVES, PATCH_ROUGHNESS);
/** The value that patch noise stays under on a given share of the map. */
const patchThreshold = noiseThresholds(QUANTILE_SAMPLES, (i) => typicalPatchNoise(i * 1.37, i * 0.73));

/** Roughly how far inside a patch a place lies; negative outside. */
export function patchField({ size, share, name }: Patches, seeds: Seeds): Field {
  const seed = name === undefined ? hash(seeds.own, 1) : hashText(seeds.scene, name);
  const noise = octaveNoise(seed, PATCH_OCTAVES, PATCH_ROUGHNESS);
  const threshold = patchThreshold(share);
  return (x, z) => (threshold - noise(x / size, z / size)) * size / 2;
}

/** Past this many radii an area's edge is too far off for its wobble to matter. */
const WOBBLE_RANGE = 4;

const WOBBLE_OCTAVES = 3, WOBBLE_ROUGHNESS = 0.4;

/** How many radii from its centre an area's edge can be. */
function furthestEdge(wobble: number): number {
  return 1 + noiseReach({ amplitude: wobble, octaves: WOBBLE_OCTAVES, roughness: WOBBLE_ROUGHNESS });
}

/** The furthest that an area's edge can be from its centre. */
export function areaReach({ radius, wobble }: Area): number {
  return Math.max(...radius) * furthestEdge(wobble);
}

/** How far a place is from an area's centre, in radii: 1 on its edge. With `insideOnly`, any number over 1 may stand for another. */
export function areaField({ at, radius, yaw, wobble }: Area, seed: number, insideOnly: boolean = false): Field {
  // A wobble that can take the edge past the centre turns places far outside it into ones inside.
  const range = insideOnly && furthestEdge(wobble) < 2 ? furthestEdge(wobble) : WOBBLE_RANGE;
  const cos = cosDegrees(yaw), sin = sinDegrees(yaw);
  const noise = octaveNoise(
    hash(seed, Math.round(at[0] * 64), Math.round(at[1] * 64)),
    WOBBLE_OCTAVES,
    WOBBLE_ROUGHNESS,
  );
  return (x, z) => {
    const dx = x - at[0], dz = z - at[1];
    const u = (dx * cos - dz * sin) / radius[0], v = (dx * sin + dz * cos) / radius[1];
    const radii = norm(u, v);
    if (wobble === 0 || radii >= range) return radii;
    const fade = 1 - smoothstep(WOBBLE_RANGE / 2, WOBBLE_RANGE, radii);
    return radii / (1 + wobble * fade * noise(u * 1.3, v * 1.3));
  };
}

/** Roughly how far outside an area a place lies; negative inside. */
export function outsideField(area: Area & { readonly square?: boolean }, seed: number): Field {
  const { at, radius, yaw } = area;
  if (!area.square) {
    const radii = areaField(area, seed), shortest = Math.min(...radius);
    return (x, z) => (radii(x, z) - 1) * shortest;
  }
  const cos = cosDegrees(yaw), sin = sinDegrees(yaw);
  return (x, z) => {
    const dx = x - at[0], dz = z - at[1];
    const u = Math.abs(dx * cos - dz * sin) - radius[0], v = Math.abs(dx * sin + dz * cos) - radius[1];
    return u > 0 && v > 0 ? norm(u, v) : Math.max(u, v);
  };
}

/** A number that the {@linkcode outsideField} of a rounded area is below nowhere within a distance of a place. */
export function beyondArea(area: Area, [x, z]: Point, distance: number): number {
  if (furthestEdge(area.wobble) >= 2) return -Infinity;
  const nearest = Math.max(norm(x - area.at[0], z - area.at[1]) - distance, 0);
  return (nearest / areaReach(area) - 1) * Math.min(...area.radius);
}

/** A polyline with each corner cut off, which makes a curve when repeated. */
export function cutCorners<P extends Point | Vec3>(points: readonly P[]): P[] {
  const toward = (a: P, b: P) => a.map((value, axis) => 0.75 * value + 0.25 * b[axis]!) as unknown as P;
  const inner = points.slice(1, -1).flatMap((point, i) => [toward(point, points[i]!), toward(point, points[i + 2]!)]);
  return [points[0]!, ...inner, points.at(-1)!];
}

/** The distance to a rounded polyline, or `range` if that is less. */
export function lineField(corners: readonly Point[], range: number): Field {
  const points = cutCorners(cutCorners(corners));
  const xs = Float64Array.from(points, (point) => point[0]), zs = Float64Array.from(points, (point) => point[1]);
  const west = Math.min(...xs) - range, east = Math.max(...xs) + range;
  const north = Math.min(...zs) - range, south = Math.max(...zs) + range;
  return (x, z) => {
    if (x < west || x > east || z < north || z > south) return range;
    let nearest = range * range;
    for (let i = 1; i < xs.length; i++) {
      const px = x - xs[i - 1]!, pz = z - zs[i - 1]!, dx = xs[i]! - xs[i - 1]!, dz = zs[i]! - zs[i - 1]!;
      const t = Math.max(0, Math.min(1, (px * dx + pz * dz) / (dx * dx + dz * dz || 1)));
      nearest = Math.min(nearest, (px - t * dx) * (px - t * dx) + (pz - t * dz) * (pz - t * dz));
    }
    return Math.sqrt(nearest);
  };
}
