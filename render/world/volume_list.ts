import type { Vec3, Volume } from "@coppice/voxel";
import { sameNumbers } from "@coppice/voxel/internal";
import type { Resources } from "../gpu/program.ts";
import { WordBuffer } from "../gpu/word_buffer.ts";
import { Hierarchy } from "../hierarchy.ts";
import { largestOnScreen } from "./apparent_size.ts";
import { VOLUME_WORDS, type VolumeRecord } from "./volume_record.ts";

/** Every ray tries each volume of the land, so any beyond this many are taken as pieces. Sowing has a bit for each. */
const MOST_LAND = 32;

/** What a volume is to the list. */
const EMPTY = 0, LAND = 1, PIECE = 2;

/**
 * WGSL's `volumes`, and `pieceNodes`. The land comes first: the world, its far rings, and whatever else is upright and
 * grows grass. Each of these surrounds the camera, so no box would rule it out. All other volumes are pieces, which rays
 * find through a hierarchy. While nothing moves, nothing is written.
 */
export class VolumeList {
  /** The volumes that hold something, in the list's order. It is replaced when they change. */
  drawn: readonly Volume[] = [];
  /** How many of them are land. */
  landCount = 0;
  /** Counts the frames in which something was written. */
  revision = 0;
  /** The hierarchy over the pieces, whose items are numbered from the first piece. */
  readonly pieces: Hierarchy = new Hierarchy();
  readonly #resources: Resources;
  readonly #structs: WordBuffer;
  readonly #nodes: WordBuffer;
  /** The records that it was last given, and what each was. */
  #given: readonly VolumeRecord[] = [];
  #kinds = new Uint8Array(0);
  #listed: readonly VolumeRecord[] = [];
  readonly #eye = [NaN, NaN, NaN];

  /** Keeps its buffers in `resources`. */
  constructor(device: GPUDevice, resources: Resources) {
    this.#resources = resources;
    this.#structs = new WordBuffer(device, "volumes", GPUBufferUsage.STORAGE);
    this.#nodes = new WordBuffer(device, "piece hierarchy", GPUBufferUsage.STORAGE);
    this.#publish();
  }

  /** Lists these, of which the first is the world's, as a camera at `eye` sees them. Replace the array to change it. */
  update(records: readonly VolumeRecord[], eye: Vec3): void {
    const moved = !sameNumbers(this.#eye, eye);
    let written = this.#follow(records);
    if (written) this.#order(eye);
    const { landCount, pieces } = this, listed = this.#listed, structs = this.#structs;
    for (let i = 0; i < listed.length; i++) {
      const record = listed[i]!, at = i * VOLUME_WORDS, box = 6 * (i - landCount);
      if (!moved && !record.stale) continue;
      written = true;
      record.write(structs, at, eye);
      if (i < landCount) record.writeLimits(structs, at, eye);
      else record.writeBox(pieces.boxes, box, box + 3, eye);
    }
    for (let axis = 0; axis < 3; axis++) this.#eye[axis] = eye[axis]!;
    if (!written) return;
    this.revision++;
    structs.upload(listed.length * VOLUME_WORDS);
    this.#nodes.upload(pieces.write(listed.length - landCount, this.#nodes, 0));
    this.#publish();
  }

  /** Frees the buffers. */
  destroy(): void {
    for (const buffer of [this.#structs, this.#nodes]) buffer.destroy();
  }

  #publish(): void {
    this.#resources.volumes = this.#structs.binding;
    this.#resources.pieceNodes = this.#nodes.binding;
  }

  /** Returns whether any has come, gone or changed its kind. */
  #follow(records: readonly VolumeRecord[]): boolean {
    let changed = records !== this.#given;
    if (changed) this.#kinds = new Uint8Array(records.length);
    this.#given = records;
    for (let i = 0; i < records.length; i++) {
      const record = records[i]!;
      record.follow();
      const { grid, upright, volume } = record;
      const kind = !grid ? EMPTY : i === 0 || upright && (volume.cellVoxels > 1 || grid.grassy) ? LAND : PIECE;
      changed ||= kind !== this.#kinds[i];
      this.#kinds[i] = kind;
    }
    return changed;
  }

  #order(eye: Vec3): void {
    const filled = this.#given.filter(({ grid }) => grid);
    const [first, ...others] = this.#given.filter((_, i) => this.#kinds[i] === LAND);
    const land = new Set(
      first && [first, ...largestOnScreen(others, ({ volume }) => volume, eye, { most: MOST_LAND - 1 })],
    );
    this.#listed = [...filled.filter((record) => land.has(record)), ...filled.filter((record) => !land.has(record))];
    for (const record of filled) record.stale = true;
    this.drawn = this.#listed.map(({ volume }) => volume);
    this.landCount = land.size;
    this.#structs.reserve(filled.length * VOLUME_WORDS);
    this.pieces.reserve(filled.length);
  }
}
