// The container: two copies of a header, then compressed records. docs/saves.md is the specification.
import { deflateSync, inflateSync } from "fflate";
import { sameContents } from "../maths/numbers.ts";
import { SaveError } from "./error.ts";
import type { SaveSink, SaveSource } from "./store.ts";

/** The newest version of the format that this release reads, and the one it writes. */
export const SAVE_VERSION = 2;

/** Where the two copies of the header lie. Each has a disk sector to itself, so one torn write cannot spoil both. */
export const HEADER_OFFSETS: readonly [number, number] = [0, 4096];

/**
 * Where the records start.
 *
 * @internal
 */
export const FIRST_RECORD = 8192;

/** The bytes of a stored {@linkcode RecordRef}. */
export const REF_BYTES = 20;

const MAGIC = [0x89, ..."COPPICE"].map((part) => typeof part === "number" ? part : part.charCodeAt(0));
const VERSION_AT = 8, SEQUENCE_AT = 12, ROOT_AT = 20, CRC_AT = 40, HEADER_BYTES = 44;
/** Deflate cannot expand its input more than this many times. */
const MAX_EXPANSION = 1032;
/** Records are written once they stand for this many bytes, which also lets other work run during a long save. */
const BATCH_BYTES = 1 << 18;

/** Where a record is, and how to tell that it is whole. */
export type RecordRef = readonly [offset: number, storedBytes: number, rawBytes: number, crc: number];

/** One state of a save. The root is the last record of its commit. */
export interface Header {
  readonly sequence: number;
  readonly root: RecordRef;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, bits) => {
  for (let i = 0; i < 8; i++) bits = bits & 1 ? 0xedb88320 ^ (bits >>> 1) : bits >>> 1;
  return bits;
});

/** The CRC-32 of zip and PNG. */
export function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Whether bytes, the first eight or more of a file, start as a save does. */
export function looksLikeSave(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, i) => bytes[i] === byte);
}

/** A view for reading or writing numbers. */
export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Stores a reference. */
export function writeRef(view: DataView, at: number, [offset, ...rest]: RecordRef): void {
  view.setBigUint64(at, BigInt(offset), true);
  rest.forEach((value, i) => view.setUint32(at + 8 + 4 * i, value, true));
}

/** Reads a stored reference. */
export function readRef(view: DataView, at: number): RecordRef {
  const word = (i: number) => view.getUint32(at + 8 + 4 * i, true);
  return [Number(view.getBigUint64(at, true)), word(0), word(1), word(2)];
}

/** The bytes of a header. */
export function encodeHeader({ sequence, root }: Header): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES), view = viewOf(bytes);
  bytes.set(MAGIC);
  view.setUint32(VERSION_AT, SAVE_VERSION, true);
  view.setBigUint64(SEQUENCE_AT, BigInt(sequence), true);
  writeRef(view, ROOT_AT, root);
  view.setUint32(CRC_AT, crc32(bytes.subarray(0, CRC_AT)), true);
  return bytes;
}

/** Reads the records of one state of a save, and checks each. */
export class RecordReader {
  /** What messages call the save. */
  readonly name: string;
  readonly header: Header;
  /** The place of the copy of the header that was used; the other may be stale or torn. */
  readonly headerOffset: number;
  readonly #source: SaveSource;

  private constructor(name: string, source: SaveSource, header: Header, headerOffset: number) {
    this.name = name;
    this.header = header;
    this.headerOffset = headerOffset;
    this.#source = source;
  }

  /** Finds the latest state whose header is whole. */
  static async open(name: string, source: SaveSource): Promise<RecordReader> {
    const copies = [];
    for (const offset of HEADER_OFFSETS) {
      const bytes = await source.read(offset, HEADER_BYTES), view = viewOf(bytes);
      if (bytes.length < HEADER_BYTES || !looksLikeSave(bytes)) continue;
      const whole = view.getUint32(CRC_AT, true) === crc32(bytes.subarray(0, CRC_AT));
      const header = { sequence: Number(view.getBigUint64(SEQUENCE_AT, true)), root: readRef(view, ROOT_AT) };
      copies.push({ offset, whole, header, version: view.getUint32(VERSION_AT, true) });
    }
    const sound = copies.filter(({ whole }) => whole).sort((a, b) => b.header.sequence - a.header.sequence);
    // A later version may lay its header out differently, and so fail the check.
    const version = Math.max(0, ...(sound.length > 0 ? sound : copies).map((copy) => copy.version));
    if (version > SAVE_VERSION) {
      const message =
        `Cannot open ${name}: it is a version ${version} save, and this release reads up to version ${SAVE_VERSION}`;
      throw new SaveError("newer", message);
    }
    if (!sound[0]) {
      throw damaged(name, copies.length > 0 ? "its header is corrupt" : "it does not start as a saved world does");
    }
    const reader = new RecordReader(name, source, sound[0].header, sound[0].offset), size = await source.size();
    if (size < reader.end) throw damaged(name, `it is cut short, at ${size} of ${reader.end} bytes`);
    return reader;
  }

  /** Where this state ends. What follows is left from a save that never finished. */
  get end(): number {
    return this.header.root[0] + this.header.root[1];
  }

  /** When the file was last written, if its store says. */
  async modifiedAt(): Promise<number | undefined> {
    return await this.#source.modifiedAt?.();
  }

  /** A record as stored. */
  async stored([offset, length, , crc]: RecordRef): Promise<Uint8Array> {
    const inside = Number.isInteger(offset) && Number.isInteger(length) && length > 0 && offset >= FIRST_RECORD;
    if (!inside || offset + length > this.end) throw damaged(this.name, "a record lies outside it");
    const bytes = await this.#source.read(offset, length);
    if (bytes.length === length && crc32(bytes) === crc) return bytes;
    throw damaged(this.name, `the record at byte ${offset} fails its checksum`);
  }

  /** A record, expanded and given to `parse`. Whatever that throws counts as damage. */
  async read<Result>(
    ref: RecordRef,
    maxBytes: number,
    parse: (bytes: Uint8Array<ArrayBuffer>) => Result,
  ): Promise<Result> {
    const stored = await this.stored(ref), [offset, , rawBytes] = ref;
    try {
      if (!(rawBytes <= Math.min(maxBytes, MAX_EXPANSION * stored.length))) throw new RangeError("it is too large");
      // With a buffer given, inflating never allocates more. The spare byte shows up a record that is too long.
      const raw = inflateSync(stored, { out: new Uint8Array(rawBytes + 1) });
      if (raw.length !== rawBytes) throw new RangeError("it has the wrong length");
      return parse(raw as Uint8Array<ArrayBuffer>);
    } catch (cause) {
      throw damaged(this.name, `the record at byte ${offset} is malformed (${(cause as Error).message})`, cause);
    }
  }

  /** Lets go of the file. */
  close(): Promise<void> {
    return this.#source.close();
  }
}

function damaged(name: string, fault: string, cause?: unknown): SaveError {
  return new SaveError("damaged", `Cannot open ${name}: ${fault}. The file is damaged, or is not a save`, { cause });
}

const compressed = new WeakMap<Uint8Array, Uint8Array>();

/** Appends records, in batches. */
export class RecordWriter {
  readonly #sink: SaveSink;
  #batch: Uint8Array[] = [];
  #batchRawBytes = 0;
  #written: number;
  #end: number;

  constructor(sink: SaveSink, start: number) {
    this.#sink = sink;
    this.#written = this.#end = start;
  }

  /** Compresses and appends a record. */
  add(raw: Uint8Array): Promise<RecordRef> {
    const stored = deflateSync(raw, { level: 2 });
    return this.copy(stored, [0, stored.length, raw.length, crc32(stored)]);
  }

  /**
   * As `add`, for bytes that never change. Those that one of `earlier` holds already are not written again, and none is
   * compressed twice.
   */
  sharing(reader: RecordReader | undefined, earlier: readonly RecordRef[]): (raw: Uint8Array) => Promise<RecordRef> {
    const byChecksum = new Map(earlier.map((ref) => [String(ref.slice(1)), ref]));
    return async (raw) => {
      const stored = compressed.get(raw) ?? deflateSync(raw, { level: 2 });
      const ref: RecordRef = [0, stored.length, raw.length, crc32(stored)], twin = byChecksum.get(String(ref.slice(1)));
      compressed.set(raw, stored);
      return twin && sameContents(await reader!.stored(twin), stored) ? twin : this.copy(stored, ref);
    };
  }

  /** Appends a record as it was stored elsewhere. */
  async copy(stored: Uint8Array, [, length, rawBytes, crc]: RecordRef): Promise<RecordRef> {
    const offset = this.#end;
    this.#end += length;
    this.#batch.push(stored);
    this.#batchRawBytes += rawBytes;
    if (this.#batchRawBytes >= BATCH_BYTES) await this.flush();
    return [offset, length, rawBytes, crc];
  }

  /** Writes what is waiting. */
  async flush(): Promise<void> {
    const bytes = new Uint8Array(this.#end - this.#written);
    this.#batch.reduce((at, stored) => (bytes.set(stored, at), at + stored.length), 0);
    await this.#sink.write(this.#written, bytes);
    this.#batch = [];
    this.#batchRawBytes = 0;
    this.#written = this.#end;
  }
}
