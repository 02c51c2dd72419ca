// The waves and the foam that all water is drawn from. They are the same for every renderer, so they are worked out once.
import { WaterSheets } from "@coppice/shaders/internal";
import { hashUnit } from "@coppice/voxel";
import { clamp, ease } from "@coppice/voxel/internal";
import { ranks } from "../ranks.ts";

const { SHEET_TEXELS: EDGE, SHEET_DEVIATIONS, WAVES_ACROSS } = WaterSheets;
const AREA = EDGE * EDGE, WRAP = EDGE - 1, ROW = Math.log2(EDGE) | 0;

/** How many trains of waves are summed, and how many waves of the longest and of the shortest cross the sheet. */
const TRAINS = 90, LONGEST = 3.5, SHORTEST = 36;
/** How far water is drawn towards the crests. At about 0.4, many would fold over. */
const CHOP = 0.3;
/** The webs of foam: how many cells of each cross the sheet, and its weight. */
const WEBS = [[5, 1], [11, 0.85], [23, 0.6], [47, 0.4]] as const;

let levels: Uint8Array<ArrayBuffer>[] | undefined;

/** Each mip level of `waterSheets`, with both its layers. */
export function waterSheetLevels(): Uint8Array<ArrayBuffer>[] {
  if (levels) return levels;
  const texels = new Uint8Array(2 * 4 * AREA);
  [waveFields(), foamFields()].forEach((fields, layer) =>
    fields.forEach((field, channel) => {
      for (let i = 0; i < AREA; i++) {
        texels[4 * (layer * AREA + i) + channel] = clamp(256 * field[i]! + 0.5, 0, 255);
      }
    })
  );
  levels = [texels];
  for (let edge = EDGE / 2; edge >= 1; edge /= 2) levels.push(halved(levels.at(-1)!, edge));
  return levels;
}

/** The next mip level, which has this edge. */
function halved(texels: Uint8Array, edge: number): Uint8Array<ArrayBuffer> {
  const smaller = new Uint8Array(texels.length / 4), row = 8 * edge;
  for (let i = 0; i < smaller.length; i++) {
    const at = Math.floor(i / (4 * edge)) * 2 * row + (i >> 2) % edge * 8 + (i & 3);
    // Halves are rounded up and down in turn, or the small levels would drift from 0.5.
    smaller[i] = (texels[at]! + texels[at + 4]! + texels[at + row]! + texels[at + row + 4]! + 1 + (i >> 2 & 1)) >> 2;
  }
  return smaller;
}

/** A sum of trochoids, which have keen crests and broad troughs (Tessendorf, "Simulating Ocean Water", 2001). */
function waveFields(): Float32Array[] {
  const sines = Float32Array.from({ length: EDGE }, (_, i) => Math.sin(2 * Math.PI * i / EDGE));
  const height = new Float32Array(AREA), squeeze = new Float32Array(AREA);
  const shiftX = new Float32Array(AREA), shiftY = new Float32Array(AREA);
  for (let train = 0; train < TRAINS; train++) {
    const share = (train + 0.5) / TRAINS, count = LONGEST * (SHORTEST / LONGEST) ** share;
    // Short waves stray further from the wind.
    const angle = (hashUnit(1, train) + hashUnit(2, train) - 1) * (0.9 + 0.9 * share);
    const u = Math.round(count * Math.cos(angle)), v = Math.round(count * Math.sin(angle)), k = Math.hypot(u, v);
    const steepness = 1.25 - 0.6 * share, rise = steepness / k, start = Math.floor(EDGE * hashUnit(3, train));
    for (let i = 0; i < AREA; i++) {
      const phase = start + u * (i & WRAP) + v * (i >> ROW);
      const up = sines[phase & WRAP]!, on = sines[(phase + EDGE / 4) & WRAP]! * rise / k;
      height[i]! += up * rise;
      squeeze[i]! += up * steepness;
      shiftX[i]! += on * u;
      shiftY[i]! += on * v;
    }
  }
  const pull = CHOP / deviation(squeeze) * EDGE / (2 * Math.PI);
  const chopped = new Float32Array(AREA), breaking = new Float32Array(AREA);
  for (let i = 0; i < AREA; i++) {
    // Where the water that has come to this texel started from.
    const toX = i & WRAP, toY = i >> ROW;
    let x = toX, y = toY;
    for (let round = 0; round < 4; round++) {
      const dx = read(shiftX, x, y), dy = read(shiftY, x, y);
      x = toX - pull * dx, y = toY - pull * dy;
    }
    chopped[i] = read(height, x, y);
    breaking[i] = read(squeeze, x, y);
  }
  const level = standard(chopped), perTexel = EDGE / (2 * Math.PI * WAVES_ACROSS);
  const slope = (dx: number, dy: number) =>
    level.map((_, i) => {
      const x = i & WRAP, y = i >> ROW;
      return (read(level, x + dx, y + dy) - read(level, x - dx, y - dy)) / 2 * perTexel;
    });
  const crests = standard(breaking).map((each, i) => Math.max(each + level[i]! + 8, 0));
  return [...[level, slope(1, 0), slope(0, 1)].map(stored), ranks(crests)];
}

/** Foam drains from round holes of every size, and is left in the webs between them. */
function foamFields(): Float32Array[] {
  const clots = [clotted(4), clotted(5), clotted(6)] as const, lace = clots[2].map((each) => 1 + 0.1 * each);
  for (const [cells, weight] of WEBS) {
    const seeds = Float32Array.from({ length: 2 * cells * cells }, (_, i) => hashUnit(7, cells, i));
    for (let i = 0; i < AREA; i++) {
      const x = ((i & WRAP) + 2.5 * clots[0][i]!) / EDGE + 1, y = ((i >> ROW) + 2.5 * clots[1][i]!) / EDGE + 1;
      lace[i]! += weight * web(seeds, cells, x * cells, y * cells);
    }
  }
  return [ranks(lace), ...clots.map(stored)];
}

/** From 0 at the seed of a cell to 1 on its border. */
function web(seeds: Float32Array, cells: number, x: number, y: number): number {
  let nearest = 9, second = 9;
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      const at = 2 * (column % cells + row % cells * cells),
        dx = column + seeds[at]! - x,
        dy = row + seeds[at + 1]! - y;
      const squared = dx * dx + dy * dy;
      second = Math.min(second, Math.max(nearest, squared));
      nearest = Math.min(nearest, squared);
    }
  }
  return nearest / second;
}

/** Octaves of value noise, in standard deviations. */
function clotted(seed: number): Float32Array {
  const sum = new Float32Array(AREA);
  for (let cells = 4, weight = 1; cells <= 64; cells *= 2, weight *= 0.6) {
    const corners = Float32Array.from({ length: cells * cells }, (_, i) => hashUnit(seed, cells, i));
    const eased = Float32Array.from({ length: EDGE }, (_, i) => {
      const at = i * cells / EDGE + hashUnit(seed, cells);
      return Math.floor(at) + ease(at % 1);
    });
    for (let i = 0; i < AREA; i++) sum[i]! += weight * read(corners, eased[i & WRAP]!, eased[i >> ROW]!, cells);
  }
  return standard(sum);
}

/** Blends the four texels round a place on a square that repeats, whose edge is a power of two. */
function read(field: Float32Array, x: number, y: number, edge: number = EDGE): number {
  const left = Math.floor(x), top = Math.floor(y), s = x - left, t = y - top, wrap = edge - 1;
  const a = left & wrap, b = (left + 1) & wrap, c = (top & wrap) * edge, d = ((top + 1) & wrap) * edge;
  return (field[a + c]! * (1 - s) + field[b + c]! * s) * (1 - t) + (field[a + d]! * (1 - s) + field[b + d]! * s) * t;
}

function deviation(field: Float32Array): number {
  return Math.sqrt(field.reduce((sum, each) => sum + each * each, 0) / AREA);
}

/** The same field with a mean of 0 and a standard deviation of 1. */
function standard(field: Float32Array): Float32Array {
  const mean = field.reduce((sum, each) => sum + each) / AREA, centred = field.map((each) => each - mean);
  const spread = deviation(centred);
  return centred.map((each) => each / spread);
}

function stored(field: Float32Array): Float32Array {
  return field.map((each) => 0.5 + each / SHEET_DEVIATIONS);
}
