// Writing a new state. Records are only ever appended, and the header moves to them once they are durable; so at every
// moment the file holds either the old state or the new one.
import type { Material } from "../materials/material.ts";
import { AIR, type VoxelId, VoxelPalette } from "../materials/palette.ts";
import { adoptTypes, describeTypes } from "../materials/type_table.ts";
import type { Vec3 } from "../maths/geometry.ts";
import { sameContents } from "../maths/numbers.ts";
import { indexIn16 } from "../storage/brick.ts";
import { type BlockCoord, renumberBlocks, unfoldBlocks } from "../storage/packed_blocks.ts";
import {
  type Contents,
  encodeBlock,
  encodeIndex,
  encodeJson,
  type RegionIndex,
  type Root,
  type SavedBlock,
  type WorldFacts,
} from "./contents.ts";
import { hasCode } from "./error.ts";
import { extraRecords, type Extras, writeExtras } from "./extras.ts";
import { encodeHeader, FIRST_RECORD, HEADER_OFFSETS, type RecordRef, RecordWriter } from "./records.ts";
import type { SaveLock } from "./store.ts";

/** A world at one moment, less its blocks. */
export interface Moment {
  readonly facts: WorldFacts;
  /** What the ids of its blocks mean. A palette's types never change, but its materials may. */
  readonly palette: VoxelPalette;
  /** The palette's materials at that moment. */
  readonly materials: readonly Material[];
  readonly extras?: Extras;
}

/** How a new state differs from the one before. */
export interface Update extends Moment {
  /** Blocks to store; one with no `packed` is removed. */
  readonly blocks: readonly (SavedBlock | BlockCoord)[];
}

/** Where a new state goes. */
export interface Destination {
  readonly lock: SaveLock;
  /** Is told the state's root just before the file may come to hold it. */
  expect(root: RecordRef): void;
}

/** The save's own palette. It only grows, so blocks that are not rewritten keep their meaning. */
class SavedTypes {
  readonly #own = new VoxelPalette();
  readonly #moment: Moment;
  readonly #ids: VoxelId[] = [AIR];

  constructor(moment: Moment, base: Contents | undefined) {
    this.#moment = moment;
    for (const [name] of moment.palette.materials.patterns) this.#own.materials.patterns.reserve(name);
    if (base) adoptTypes(this.#own, base.types);
    for (const material of moment.materials.slice(1)) {
      if (this.#own.materials.find(material.name) !== undefined) this.#own.materials.put(material);
    }
  }

  idOf(id: VoxelId): VoxelId {
    if (this.#ids[id] !== undefined) return this.#ids[id];
    const { palette, materials } = this.#moment, { material, faces } = palette.get(id);
    return this.#ids[id] = this.#own.intern({ material: this.#own.materials.put(materials[material]!), faces });
  }

  encode(): Uint8Array {
    return encodeJson(describeTypes(this.#own, Array.from({ length: this.#own.size }, (_, id) => id)));
  }
}

/** Writes an update's records over a base state, if there is one, and returns the new root. */
async function writeUpdate(records: RecordWriter, update: Update, base?: Contents): Promise<RecordRef> {
  const { facts, blocks } = update, types = new SavedTypes(update, base);
  const regions = new Map(base?.root.regions.map((region) => [String(region.at), region]));
  for (const [key, changed] of Map.groupBy(blocks, (block) => String(regionOf(block)))) {
    const old = regions.get(key), index: RegionIndex = old ? await base!.index(old.index) : new Map();
    for (const block of changed) {
      const place = indexIn16(block.x, block.y, block.z);
      if ("packed" in block) {
        const packed = renumberBlocks(unfoldBlocks(block.packed), (id) => types.idOf(id));
        const encoded = encodeBlock({ ...block, packed });
        index.set(place, typeof encoded === "number" ? encoded : await records.add(encoded));
      } else index.delete(place);
    }
    if (index.size > 0) regions.set(key, { at: regionOf(changed[0]!), index: await records.add(encodeIndex(index)) });
    else regions.delete(key);
  }
  const table = types.encode(), unchanged = base && sameContents(table, encodeJson(base.types));
  return writeRoot(records, {
    ...facts,
    ...await writeExtras(records, update.extras ?? {}, base),
    types: unchanged ? base.root.types : await records.add(table),
    regions: [...regions.values()],
  });
}

async function writeRoot(records: RecordWriter, root: Root): Promise<RecordRef> {
  const ref = await records.add(encodeJson(root));
  await records.flush();
  return ref;
}

function regionOf({ x, y, z }: BlockCoord): Vec3 {
  return [x >> 4, y >> 4, z >> 4];
}

/** Appends an update to the state that the file holds. */
export async function appendUpdate({ lock, expect }: Destination, base: Contents, update: Update): Promise<void> {
  const { end, header, headerOffset } = base.records;
  let root: RecordRef;
  try {
    root = await writeUpdate(new RecordWriter(lock, end), update, base);
    await lock.sync();
  } catch (error) {
    // Giving the room back is a courtesy: the next save writes over it anyway. Another's file is left alone.
    if (!hasCode(error, "locked", "missing", "damaged")) await lock.truncate(end).catch(() => {});
    throw error;
  }
  expect(root);
  // The copy that is known to be whole goes last. Both hold the new state before it is acknowledged, so damage to
  // either cannot bring back an older one.
  for (const offset of [...HEADER_OFFSETS.filter((other) => other !== headerOffset), headerOffset]) {
    await lock.write(offset, encodeHeader({ sequence: header.sequence + 1, root }));
    await lock.sync();
  }
}

/** Replaces the file with one that holds the update alone. */
export function writeAfresh(to: Destination, update: Update): Promise<void> {
  return replace(to, (records) => writeUpdate(records, update));
}

/** The records that a state still refers to. */
export async function liveRecords(contents: Contents): Promise<RecordRef[]> {
  const live = [contents.records.header.root, contents.root.types, ...extraRecords(contents.root)];
  for (const { index } of contents.root.regions) {
    live.push(index);
    for (const entry of (await contents.index(index)).values()) if (typeof entry !== "number") live.push(entry);
  }
  return live;
}

/** Replaces the file with one that holds only the records that its state refers to. */
export function dropDeadRecords(to: Destination, contents: Contents): Promise<void> {
  return replace(to, async (records) => {
    const copy = async (ref: RecordRef) => records.copy(await contents.records.stored(ref), ref), regions = [];
    for (const region of contents.root.regions) {
      const index = await contents.index(region.index);
      for (const [place, entry] of index) if (typeof entry !== "number") index.set(place, await copy(entry));
      regions.push({ at: region.at, index: await records.add(encodeIndex(index)) });
    }
    const { root } = contents, data = root.data && await copy(root.data), physics: RecordRef[] = [];
    for (const part of root.physics ?? []) physics.push(await copy(part));
    return writeRoot(records, {
      ...root,
      data,
      physics: root.physics && physics,
      types: await copy(root.types),
      regions,
    });
  });
}

function replace({ lock, expect }: Destination, write: (records: RecordWriter) => Promise<RecordRef>): Promise<void> {
  return lock.replace(async (sink) => {
    // Written whole, with no hole, so that rewriting a header later needs no new room.
    const headers = new Uint8Array(FIRST_RECORD), root = await write(new RecordWriter(sink, FIRST_RECORD));
    for (const offset of HEADER_OFFSETS) headers.set(encodeHeader({ sequence: 1, root }), offset);
    await sink.write(0, headers);
    expect(root);
  });
}
