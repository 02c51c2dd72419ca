// The noise that clouds are made of. It is the same for every renderer, so it is worked out once.
import { AirLayout } from "@coppice/shaders/internal";
import { hashUnit } from "@coppice/voxel";
import { clamp } from "@coppice/voxel/internal";
import { ranks } from "../ranks.ts";

/** The edge of the square of `weatherMap`, and that of the cube of `billows`, in texels. Both repeat. */
export const WEATHER_TEXELS = 256, BILLOW_TEXELS = 32;

/** The radius of the gap in the clouds' shadows that lies over the origin at time 0, as a share of the map. */
const CLEARING = 0.035;

let weather: Uint8Array<ArrayBuffer> | undefined, billows: Uint8Array<ArrayBuffer> | undefined;

/**
 * Two bytes a texel: how readily cloud forms there, and how readily its shadow falls. The first is the logarithm of the odds
 * that another texel is lower, so that wide clouds have tall tops. Every value of the second is equally common.
 */
export function weatherTexels(): Uint8Array<ArrayBuffer> {
  if (weather) return weather;
  const clouds = ranks(heaps(WEATHER_TEXELS, 1, dome, [[3, 0.7], [6, 1], [11, 0.75], [23, 0.25]]));
  const shadows = ranks(heaps(WEATHER_TEXELS, 1, cone, [[7, 0.7], [17, 1], [43, 0.4]]));
  const fromOrigin = (at: number): number => Math.min(at, WEATHER_TEXELS - at) / WEATHER_TEXELS;
  weather = new Uint8Array(2 * clouds.length);
  for (let i = 0; i < clouds.length; i++) {
    const away = Math.hypot(fromOrigin(i % WEATHER_TEXELS), fromOrigin(Math.floor(i / WEATHER_TEXELS))) / CLEARING;
    weather[2 * i] = 255.99 * clamp(0.5 + Math.log(clouds[i]! / (1 - clouds[i]!)) / AirLayout.CLOUD_ODDS, 0, 1);
    weather[2 * i + 1] = 255.99 * Math.min(shadows[i]!, 0.5 * away ** 2);
  }
  return weather;
}

/** Four bytes a texel: round heaps with creases between them, as on a cauliflower. Each is a quarter of the cube on from the last. */
export function billowTexels(): Uint8Array<ArrayBuffer> {
  if (billows) return billows;
  const field = heaps(BILLOW_TEXELS, BILLOW_TEXELS, cone, [[4, 1], [7, 0.5], [13, 0.3]]), sorted = field.toSorted();
  const low = sorted[0]!, high = sorted.at(-1)!;
  const valueAt = (at: number): number => field[((at >> 2) + at % 4 * field.length / 4) % field.length]!;
  return billows = new Uint8Array(4 * field.length).map((_, at) => 255 * (valueAt(at) - low) / (high - low));
}

/** The height of a heap, from the square of the distance to its middle. */
type Profile = (squared: number) => number;
const cone: Profile = (squared) => 1 - Math.sqrt(squared), dome: Profile = (squared) => (1 - squared) ** 2;

/**
 * Sums octaves of cellular noise (Worley, "A Cellular Texture Basis Function", 1996), each given as its cells along an
 * edge and its weight. Each cell's point marks the texels round it, which is quicker than each texel seeking its point.
 */
function heaps(
  edge: number,
  depth: number,
  profile: Profile,
  octaves: readonly (readonly [number, number])[],
): Float32Array {
  const sum = new Float32Array(edge * edge * depth), nearest = new Float32Array(sum.length), solid = depth > 1;
  for (const [cells, weight] of octaves) {
    const reach = edge / cells, deep = solid ? reach : 0;
    nearest.fill(1);
    for (let cell = 0; cell < cells ** (solid ? 3 : 2); cell++) {
      const along = (axis: number): number => Math.floor(cell / cells ** axis) % cells + hashUnit(cells, cell, axis);
      const px = along(0) * reach, py = along(1) * reach, pz = along(2) * deep;
      // `Math.ceil` may give -0, and V8 would then take every remainder in floating point.
      for (let z = Math.ceil(pz - deep) | 0; z <= pz + deep; z++) {
        for (let y = Math.ceil(py - reach) | 0; y <= py + reach; y++) {
          const row = edge * ((y + edge) % edge + edge * ((z + depth) % depth)), off = (y - py) ** 2 + (z - pz) ** 2;
          for (let x = Math.ceil(px - reach) | 0; x <= px + reach; x++) {
            const at = row + (x + edge) % edge;
            nearest[at] = Math.min(nearest[at]!, (off + (x - px) ** 2) / reach ** 2);
          }
        }
      }
    }
    for (let i = 0; i < sum.length; i++) sum[i]! += weight * profile(nearest[i]!);
  }
  return sum;
}
