// Where a cliff's soil meets its face, the turf slumps in lumps and hangs over a hollow of bare earth. In bays it has
// worn back to the rock, and blocks of that stand up through it.
//
//     turf ______
//                ''--.__/\_
//     earth            |  |''-.
//     _________________|  |__(´      the edge is here, in front of the face
//     rock                    |
import { clamp, mix, smoothstep } from "@coppice/voxel/internal";
import { noise2 } from "@coppice/voxel/random";
import type { Field } from "../generator/fields.ts";
import { Joints } from "./joints.ts";

/** One column of a lip. Each is a depth in metres below the ground that would be there without it. */
export interface LipColumn {
  /** The top of the soil, and its underside. There is none if the first is not the lesser. */
  turf: number;
  underside: number;
  /** The top of whatever rock the beds have there. All that lies above the depth of the soil is solid. */
  rock: number;
}

/** A lip's unit is the depth of the soil, or this share of the cliff's height if that is less. */
const LARGEST_UNIT = 0.035;
/** In units: how far the turf hangs over, how far the deepest bays cut back, and how ragged its edge is. */
const HANG = 0.6, BAYS = 2.6, RAGGED = 0.45;
/** It slumps by so much over so wide a strip, and lumps take up to so much more. */
const SLUMP = 0.7, SLUMP_WIDTH = 3.6, LUMPS = 0.4;
/** The thickness of the mat of roots, which is round at its edge, and how far the earth under it is hollowed. */
const MAT = 0.42, HOLLOW = 0.7;
/** The width of a block of rock, how far one may stand above the turf, and the share of them that do. */
const BLOCK = 1.7, PROUD = 0.9, STANDING = 0.22;

/** The edge of the soil on top of a cliff, as a pure function of place. Lengths are metres. */
export class Lip {
  /** It reaches no further than this in front of the face, and changes nothing further than this behind it. */
  readonly front: number;
  readonly behind: number;
  /** No rock is taken from deeper than this, and none stands higher than this above the ground. */
  readonly depth: number;
  readonly height: number;
  /** How far outside each of the areas a place lies in which the ground must stay as it is, such as pads. */
  readonly spared: Field[] = [];
  readonly unit: number;
  readonly #seed: number;
  readonly #blocks = new Joints(true);

  constructor(readonly soil: number, cliffHeight: number, seed: number) {
    const unit = this.unit = Math.min(soil, LARGEST_UNIT * cliffHeight);
    this.#seed = seed;
    this.front = (HANG + RAGGED) * unit;
    this.behind = (SLUMP_WIDTH + BAYS + RAGGED - HANG) * unit;
    this.depth = soil + (SLUMP + LUMPS) * unit;
    this.height = PROUD * unit;
  }

  /** The column at a place, which lies at least so far inside the beds from `soil` to `depth` below the ground. */
  at(
    x: number,
    z: number,
    { toLineX, toLineZ }: { toLineX: number; toLineZ: number },
    inside: number,
    out: LipColumn,
  ): LipColumn {
    const { soil } = this, seed = this.#seed;
    let unit = inside < this.behind ? this.unit : 0;
    for (let i = 0; i < this.spared.length && unit > 0; i++) {
      unit *= smoothstep(0, 2 * this.unit, this.spared[i]!(x, z));
    }
    out.turf = inside > 0 ? 0 : soil;
    out.underside = out.rock = soil;
    if (unit === 0) return out;
    // The edge is shaped along the cliff's line, so that no scrap of turf is left in the air.
    const s = (x + toLineX) / this.unit, t = (z + toLineZ) / this.unit;
    const bay = smoothstep(0, 0.7, noise2(seed, s / 4.5, t / 4.5));
    const ragged = 0.7 * noise2(seed + 4, 1.1 * s, 1.1 * t) + 0.3 * noise2(seed + 2, 3.5 * s, 3.5 * t);
    const fromEdge = inside / unit + HANG - BAYS * bay + RAGGED * ragged;
    const near = 1 - clamp(fromEdge / SLUMP_WIDTH, 0, 1);
    if (near === 0) return out;
    const u = (0.8 * x - 0.6 * z) / this.unit,
      v = (0.6 * x + 0.8 * z) / this.unit,
      lump = noise2(seed + 1, 1.1 * u, 1.1 * v);
    const slump = unit * (SLUMP * near * near + LUMPS * near * (0.5 - 0.5 * lump));
    const { relief, joint, block } = this.#blocks.find(seed + 3, u / BLOCK, 0, v / BLOCK);
    out.rock = soil + unit * (SLUMP + LUMPS) * near * near;
    if (inside > 0 && (block >>> 8 & 255) < 256 * STANDING) {
      const top = slump - unit * PROUD * (0.7 + 0.3 * relief) * Math.min(0.3 + 5 * joint, 1);
      out.rock = mix(out.rock, top, smoothstep(0, 0.2, near) * smoothstep(0, unit, inside) * unit / this.unit);
    }
    const round = 1 - clamp(2 * fromEdge / MAT, 0, 1), thinning = unit * MAT / 3 * (1 - Math.sqrt(1 - round * round));
    out.turf = fromEdge > 0 ? slump + thinning : this.depth;
    out.underside = fromEdge > HOLLOW && inside > 0 ? out.rock : Math.min(slump + unit * MAT - thinning, out.rock);
    return out;
  }
}
