// Step one of meshing: a bit per cell for "occludes" and for "has faces", in the order of the cluster's cells.
import { MAX_CLUSTER_CELLS } from "./cluster.ts";
import type { FaceTable } from "./face_table.ts";

const GROUP_CELLS = 16;
/** Spare words, so that a row can be read 96 bits at a time up to the last cell. */
const SLACK_WORDS = 4;
const WORDS = Math.ceil((MAX_CLUSTER_CELLS + 2) ** 3 / 32) + SLACK_WORDS;
/** Read as a double, this id after three of air is -0, which would pass for four of air. */
const NEGATIVE_ZERO_ID = 0x8000;

/** A bit for each cell that hides the faces next to it. Valid after {@linkcode findOccupancy}. */
export const occluding: Int32Array = new Int32Array(WORDS);
/** A bit for each cell with a face to draw. */
export const drawn: Int32Array = new Int32Array(WORDS);
const occludingGroups = new Uint16Array(occluding.buffer);
const drawnGroups = new Uint16Array(drawn.buffer);

/** Fills {@linkcode occluding} and {@linkcode drawn} for the first `count` cells. */
export function findOccupancy(cells: Uint16Array, count: number, table: FaceTable): void {
  const { traits } = table;
  const comparable = cells.byteOffset % Float64Array.BYTES_PER_ELEMENT === 0 && traits[NEGATIVE_ZERO_ID] === 0;
  const quick = comparable ? Math.floor(count / GROUP_CELLS) : 0;
  if (quick > 0) scanRuns(cells, quick, traits);
  for (let group = quick; group * GROUP_CELLS < count; group++) {
    const first = group * GROUP_CELLS, length = Math.min(GROUP_CELLS, count - first);
    let bits = 0;
    for (let i = 0; i < length; i++) bits |= traits[cells[first + i]!]! << i;
    occludingGroups[group] = bits;
    drawnGroups[group] = bits >>> GROUP_CELLS;
  }
}

/** Most cells repeat their neighbours: compares four at a time as one double, and looks up only those that differ. */
function scanRuns(cells: Uint16Array, groups: number, traits: Int32Array): void {
  const fours = new Float64Array(cells.buffer, cells.byteOffset, groups * 4);
  let last = 0, lastBits = 0;
  for (let group = 0; group < groups; group++) {
    const at = group << 2;
    const d = fours[at + 3]!, c = fours[at + 2]!, b = fours[at + 1]!, a = fours[at]!;
    if (a !== last) lastBits = fourTraits(cells, at, traits);
    let bits = lastBits;
    if (b !== a) lastBits = fourTraits(cells, at + 1, traits);
    bits |= lastBits << 4;
    if (c !== b) lastBits = fourTraits(cells, at + 2, traits);
    bits |= lastBits << 8;
    if (d !== c) lastBits = fourTraits(cells, at + 3, traits);
    bits |= lastBits << 12;
    last = d;
    occludingGroups[group] = bits;
    drawnGroups[group] = bits >>> GROUP_CELLS;
  }
}

function fourTraits(cells: Uint16Array, four: number, traits: Int32Array): number {
  const at = four << 2;
  return traits[cells[at]!]! | traits[cells[at + 1]!]! << 1 | traits[cells[at + 2]!]! << 2 |
    traits[cells[at + 3]!]! << 3;
}

/** The 32 bits that start at bit `at`. */
export function bitsAt(bits: Int32Array, at: number): number {
  const word = at >> 5;
  // Shift counts wrap at 32, so the high part moves in two steps to vanish when `at` is aligned.
  return bits[word]! >>> at | bits[word + 1]! << 1 << ~at;
}
