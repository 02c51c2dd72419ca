import { MAX_HEAP_PAGES } from "@coppice/shaders/internal";
import { aligned } from "@coppice/voxel/internal/traced";
import type { Resources } from "../gpu/program.ts";
import { RangeAllocator } from "./range_allocator.ts";

const WORD_BYTES = 4;
/** Four pages of this size are all that an entry can address. */
const MAX_PAGE_BYTES = 2 ** 30;
const FIRST_BUFFER_BYTES = 2 ** 20;
const STAGING_WORDS = 2 ** 20;
/** WebGPU keeps a copy of every write until the next submission, which for a whole world would be hundreds of megabytes. */
const MOST_UNSUBMITTED_BYTES = 2 ** 23;

/** The heap has no room. Whoever catches this makes some by coarsening, and tries again. */
export class HeapFull extends Error {}

/** The GPU memory that voxels live in: one range of word addresses over a few storage buffers, which grow on demand. */
export class Heap {
  /** A page holds `2 ** pageShift` words. */
  readonly pageShift: number;
  /** The most it may hold. */
  readonly capacityBytes: number;
  /** All that has been written to it so far. */
  uploadedBytes = 0;
  readonly #device: GPUDevice;
  readonly #resources: Resources;
  readonly #ranges: RangeAllocator;
  readonly #pages: GPUBuffer[] = [];
  readonly #noPage: GPUBuffer;
  /** Writes to consecutive addresses gather here, because each `writeBuffer` call costs as much as kilobytes. */
  readonly #staging = new Uint32Array(STAGING_WORDS);
  #stagedAt = 0;
  #stagedWords = 0;
  #unsubmittedBytes = 0;

  /** Keeps its buffers in `resources` as `heap0`, `heap1`... It holds at most `budgetBytes`, in pages of `pageBytes`. */
  constructor(device: GPUDevice, resources: Resources, budgetBytes: number, pageBytes: number = MAX_PAGE_BYTES) {
    this.#device = device;
    this.#resources = resources;
    const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
    const largest = Math.min(pageBytes, MAX_PAGE_BYTES, maxBufferSize, maxStorageBufferBindingSize);
    this.pageShift = Math.floor(Math.log2(largest / WORD_BYTES));
    const words = Math.min(aligned(budgetBytes / WORD_BYTES), MAX_HEAP_PAGES * 2 ** this.pageShift);
    this.capacityBytes = words * WORD_BYTES;
    this.#ranges = new RangeAllocator(words, 2 ** this.pageShift);
    // Shaders may be built for pages that are not yet needed, and must have something bound in their place.
    this.#noPage = device.createBuffer({ label: "no voxels", size: WORD_BYTES, usage: GPUBufferUsage.STORAGE });
    for (let page = 1; page < MAX_HEAP_PAGES; page++) resources[`heap${page}`] = { buffer: this.#noPage };
    this.#grow(0, 0);
  }

  /** How many buffers it spans. */
  get pageCount(): number {
    return this.#pages.length;
  }

  /** What is allocated in it. */
  get usedBytes(): number {
    return this.#ranges.used * WORD_BYTES;
  }

  /** The size of its buffers. */
  get heldBytes(): number {
    return this.#pages.reduce((sum, page) => sum + page.size, 0);
  }

  /** How many buffers it would span with so many bytes in it, or when full. */
  pagesFor(bytes: number): number {
    return Math.ceil(Math.min(bytes, this.capacityBytes) / WORD_BYTES / 2 ** this.pageShift);
  }

  /** Sets aside words and returns their address, or throws {@linkcode HeapFull}. `room` counts those that will follow too. */
  allocate(words: number, room: number = words): number {
    // Straight after the last write if it can be, so that both go in one call.
    const address = this.#ranges.allocate(
      aligned(words),
      this.#stagedWords && this.#stagedAt + this.#stagedWords,
      room,
    );
    if (address === undefined) throw new HeapFull();
    const page = address >>> this.pageShift, bytes = this.#byteOffset(address) + aligned(words) * WORD_BYTES;
    if (bytes > (this.#pages[page]?.size ?? 0)) this.#grow(page, bytes);
    return address;
  }

  /** Takes back what `allocate` gave. */
  release(address: number, words: number): void {
    this.#ranges.release(address, aligned(words));
  }

  /** Writes the first `count` of `words`. They reach the GPU by the next `flush`. */
  write(address: number, words: Uint32Array, count: number = words.length): void {
    const follows = address === this.#stagedAt + this.#stagedWords && this.#byteOffset(address) !== 0;
    if (!follows || this.#stagedWords + count > STAGING_WORDS) {
      this.#sendStaged();
      this.#stagedAt = address;
    }
    if (count > STAGING_WORDS) return this.#send(address, words, count);
    this.#staging.set(words.subarray(0, count), this.#stagedWords);
    this.#stagedWords += count;
  }

  /** Queues every write so far, for the caller to submit. */
  flush(): void {
    this.#sendStaged();
    this.#unsubmittedBytes = 0;
  }

  /** Frees the buffers. */
  destroy(): void {
    for (const page of [...this.#pages, this.#noPage]) page.destroy();
  }

  #byteOffset(address: number): number {
    return (address % 2 ** this.pageShift) * WORD_BYTES;
  }

  #sendStaged(): void {
    if (this.#stagedWords > 0) this.#send(this.#stagedAt, this.#staging, this.#stagedWords);
    this.#stagedWords = 0;
  }

  #send(address: number, words: Uint32Array, count: number): void {
    const page = this.#pages[address >>> this.pageShift]!;
    this.#device.queue.writeBuffer(page, this.#byteOffset(address), words as Uint32Array<ArrayBuffer>, 0, count);
    this.uploadedBytes += count * WORD_BYTES;
    if ((this.#unsubmittedBytes += count * WORD_BYTES) < MOST_UNSUBMITTED_BYTES) return;
    this.#device.queue.submit([]);
    this.#unsubmittedBytes = 0;
  }

  #grow(page: number, neededBytes: number): void {
    const device = this.#device, old = this.#pages[page], pageBytes = 2 ** this.pageShift * WORD_BYTES;
    const wanted = Math.max(neededBytes, FIRST_BUFFER_BYTES, (old?.size ?? 0) * 2);
    const buffer = device.createBuffer({
      label: `voxel heap ${page}`,
      size: Math.min(wanted, pageBytes, this.capacityBytes - page * pageBytes),
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    });
    if (old) {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(old, 0, buffer, 0, old.size);
      device.queue.submit([encoder.finish()]);
      old.destroy();
    }
    this.#pages[page] = buffer;
    this.#resources[`heap${page}`] = { buffer };
  }
}
