import { describeTypes, length, subtract, type Vec3, type VoxelId, type VoxelPalette } from "@coppice/voxel";
import { sameNumbers } from "@coppice/voxel/internal";
import type { Patch } from "../patch.ts";
import type { Update } from "../protocol.ts";
import type { Entry, Ledger, WorldLedger } from "./ledger.ts";
import type { Player } from "./options.ts";
import type { Piece } from "./pieces.ts";

/** What every feed draws on. */
export interface Sources {
  /** The server's clock, in seconds. */
  readonly time: number;
  readonly palette: VoxelPalette;
  readonly world: WorldLedger;
  /** Missing from an extra update, which has only voxels. */
  readonly bodies?: { readonly players: Iterable<Player>; readonly pieces: Iterable<Piece> };
}

/**
 * In multiples of the distance to which a client shows full detail: how far edits are sent at once, how far they are sent
 * exactly, and how far at all. Where the second ends, its rings have cells of 8 voxels.
 */
const PROMPT = 1.5, EXACT = 4, ROUGH = 32;
/** What is not prompt is looked through this often, in seconds. */
const REVIEW_SECONDS = 1;
/** An update takes no more patches once it has this many bytes of them. */
const UPDATE_BYTES = 2 ** 17;
/** However late it is, an update goes on until it has one patch or has looked at so many blocks, so that nobody starves. */
const LEAST_LOOKED_AT = 64;

/** What one client has been sent, and so what it needs next. */
export class Feed {
  /** How far the client shows full detail, in metres. */
  detail = 0;
  /** Whether its last update ran out of room or of time. */
  isBehind = false;
  /** The version of each block that it has exactly, and that it has roughly. */
  readonly #exact = new WeakMap<Entry, number>();
  readonly #rough = new WeakMap<Entry, number>();
  /** The blocks that it lacks: those that are to be looked at now, and those that were too far off. */
  readonly #due: Set<Entry>;
  readonly #distant = new Set<Entry>();
  /** The blocks that its own edits changed. Those edits are not done until it has these. */
  readonly #own = new Set<Entry>();
  /** The world's blocks in each message that it has not acknowledged. */
  readonly #inFlight = new Map<number, Entry[]>();
  readonly #types = new Set<VoxelId>();
  /** The players and pieces that it knows of, with the poses that it has for them. */
  readonly #players = new Map<Player, number[]>();
  readonly #pieces = new Map<Ledger, number[]>();
  /** The look through the distant blocks that is under way, and when the last one ended. */
  #review: Iterator<Entry, undefined> | undefined;
  #reviewedAt = 0;

  /** Starts with nothing sent. */
  constructor(world: WorldLedger) {
    this.#due = new Set(world.entries.values());
  }

  /** Whether it has all that its own edits changed. */
  get hasOwn(): boolean {
    return this.#own.size === 0;
  }

  /** Notes that a block has changed, perhaps by this client's own edit. */
  note(entry: Entry, own: boolean): void {
    if (entry.ledger.id !== 0 && !this.#pieces.has(entry.ledger)) return;
    if (own) this.#own.add(entry);
    else if (!this.#distant.has(entry)) this.#due.add(entry);
  }

  /** Notes that so many messages have arrived. */
  acknowledge(heard: number): void {
    for (const message of this.#inFlight.keys()) if (message <= heard) this.#inFlight.delete(message);
  }

  /** Starts a new connection. All that was not acknowledged is sent again, and so are all players, pieces and types. */
  restart(): void {
    for (const entry of [...this.#inFlight.values()].flat()) {
      for (const versions of [this.#exact, this.#rough]) versions.delete(entry);
      this.#own.add(entry);
    }
    for (const known of [this.#inFlight, this.#types, this.#players, this.#pieces]) known.clear();
  }

  /** Fills in an update, which will be message number `message`, and returns the bytes that follow it. */
  fill(update: Update, message: number, me: Player, sources: Sources, deadline: number): Uint8Array[] {
    const { bodies } = sources, players = bodies ? this.#followPlayers(update, me, bodies.players) : [];
    const pieces = bodies ? this.#followPieces(update, me.position, bodies.pieces) : [];
    if (players.length + pieces.length > 0) update.poses = [players.length, pieces.length];
    const patches = this.#choosePatches(me.position, sources.world, update.time, deadline);
    const ids = new Set(patches.flatMap(([, { ids }]) => ids)).difference(this.#types);
    for (const id of ids) this.#types.add(id);
    if (ids.size > 0) update.types = describeTypes(sources.palette, ids);
    if (patches.length > 0) {
      update.patches = patches.map(([{ ledger, block }, { bytes }]) => [ledger.id, ...block, bytes.length]);
      this.#inFlight.set(message, patches.map(([entry]) => entry).filter(({ ledger }) => ledger.id === 0));
    }
    const poses = Float32Array.from([...players, ...pieces].flat());
    return [new Uint8Array(poses.buffer), ...patches.map(([, { bytes }]) => bytes)];
  }

  #followPlayers(update: Update, me: Player, players: Iterable<Player>): number[][] {
    const present = new Set(players), poses: number[][] = [];
    for (const player of this.#players.keys()) {
      if (!present.has(player) && this.#players.delete(player)) (update.left ??= []).push(player.id);
    }
    for (const player of present) {
      if (player === me) continue;
      const known = this.#players.get(player), pose = [player.id, ...player.position, player.facing];
      if (!known) (update.joined ??= []).push([player.id, player.name]);
      else if (sameNumbers(known, pose) || length(subtract(player.position, me.position)) > ROUGH * this.detail) {
        continue;
      }
      this.#players.set(player, pose);
      poses.push(pose);
    }
    return poses;
  }

  #followPieces(update: Update, eye: Vec3, pieces: Iterable<Piece>): number[][] {
    const present = new Set<Ledger>(), poses: number[][] = [];
    for (const { body, volume, ledger } of pieces) {
      const known = this.#pieces.get(ledger);
      if (!known && length(subtract(body.centre, eye)) > EXACT * this.detail) continue;
      present.add(ledger);
      const pose = [ledger.id, ...volume.position, ...volume.rotation];
      if (known && sameNumbers(known, pose)) continue;
      this.#pieces.set(ledger, pose);
      poses.push(pose);
      if (known) continue;
      (update.pieces ??= []).push([ledger.id, volume.scene.world.bounds, volume.cellVoxels]);
      for (const entry of ledger.entries.values()) this.#exact.delete(entry), this.#due.add(entry);
    }
    for (const ledger of this.#pieces.keys()) {
      if (!present.has(ledger) && this.#pieces.delete(ledger)) (update.gone ??= []).push(ledger.id);
    }
    return poses;
  }

  #choosePatches(eye: Vec3, world: WorldLedger, time: number, deadline: number): [Entry, Patch][] {
    const distanceOf = (entry: Entry): number =>
      entry.ledger === world ? world.distanceTo(entry, eye) / this.detail : 0;
    const chosen: [Entry, Patch][] = [];
    let bytes = 0, looked = 0;
    const hasRoom = (): boolean =>
      (chosen.length === 0 && looked++ < LEAST_LOOKED_AT) || (bytes < UPDATE_BYTES && performance.now() < deadline);
    const take = (entry: Entry, rough: boolean): void => {
      const since = Math.max(this.#exact.get(entry) ?? 0, rough && this.#rough.get(entry) || 0);
      const wanted = since < entry.versions.latest && (entry.ledger === world || this.#pieces.has(entry.ledger));
      const patch = wanted ? entry.ledger.patch(entry, since, rough) : undefined;
      (rough ? this.#rough : this.#exact).set(entry, entry.versions.latest);
      if (!rough) this.#distant.delete(entry);
      if (patch) chosen.push([entry, patch]), bytes += patch.bytes.length;
    };
    this.isBehind = true;
    for (const entry of this.#own) {
      if (!hasRoom()) return chosen;
      this.#own.delete(entry);
      take(entry, false);
    }
    for (const entry of this.#due) {
      if (!hasRoom()) return chosen;
      this.#due.delete(entry);
      if (distanceOf(entry) <= PROMPT) take(entry, false);
      else this.#distant.add(entry);
    }
    if (time - this.#reviewedAt >= REVIEW_SECONDS) this.#review ??= this.#distant.values();
    while (this.#review) {
      if (!hasRoom()) return chosen;
      const entry = this.#review.next().value, distance = entry ? distanceOf(entry) : Infinity;
      if (!entry) this.#review = undefined, this.#reviewedAt = time;
      else if (distance <= ROUGH) take(entry, distance > EXACT);
    }
    this.isBehind = false;
    return chosen;
  }
}
