import "@coppice/voxel/disposal";
import { within } from "@coppice/voxel/internal";
import type { EditedBlock } from "@coppice/voxel/streaming";
import type { SharedScene } from "../edit.ts";
import { PROTOCOL, type ToServer } from "../protocol.ts";
import type { Transport } from "../transport.ts";
import type { Sources } from "./feed.ts";
import { type Entry, WorldLedger } from "./ledger.ts";
import { Line } from "./line.ts";
import { guarded, type Player, type Rules, rulesOf, type ServerOptions } from "./options.ts";
import { PacedPhysics } from "./paced_physics.ts";
import { Pieces } from "./pieces.ts";
import { type Venue, Visitor } from "./visitor.ts";
import { KnownTypes } from "./workshop.ts";

/** Each client gets an update this often, in seconds. */
const UPDATE_SECONDS = 1 / 15;
/** A step begins no more work after so many milliseconds. That leaves the rest of a 60th of a second for messages and saves. */
const STEP_MS = 9;
/** How many of those the regular updates may take. They leave the second figure for edits. */
const UPDATE_MS = 4, LEAST_EDIT_MS = 3;
/** A player who has dropped out can come back as themselves for this many seconds. */
const ABSENT_SECONDS = 120;
/** The most connections that have not yet introduced themselves. The oldest makes way for another. */
const MOST_STRANGERS = 64;

/**
 * The authority over a shared world. It judges and makes its clients' edits, tells each what changes near it, and saves.
 * It needs no GPU. What the game itself writes to the world, or lets fall in it, reaches the clients too.
 */
export class WorldServer {
  readonly #venue: Venue;
  /** Tells this run of the server from any other, whose edits may have been lost. */
  readonly #run = crypto.randomUUID();
  readonly #lines = new Set<Line>();
  readonly #strangers = new Set<Line>();
  /** In the order in which they next have their edits made. */
  readonly #visitors = new Set<Visitor>();
  /** Those whose turn for an update has come, the longest waiting first. */
  readonly #due = new Set<Visitor>();
  readonly #putOff = new Set<string>();
  readonly #physics: PacedPhysics | undefined;
  readonly #pieces = new Pieces((entry) => this.#note(entry));
  #joined = 0;
  #connections = 0;
  #time = 0;
  /** Whether anything has changed since the last save began, when that was, and the saves in their order. */
  #changed = false;
  #savedAt = 0;
  #saves: Promise<void> = Promise.resolve();
  #saving = 0;
  #closed = false;

  /** Takes over a scene, with any edits that its streamer has from a save. Call `step` about 60 times a second. */
  static async create(scene: SharedScene, options: ServerOptions = {}): Promise<WorldServer> {
    return new WorldServer(scene, rulesOf(options), await scene.streamer?.edits() ?? []);
  }

  private constructor(scene: SharedScene, rules: Rules, saved: readonly EditedBlock[]) {
    const ledger = new WorldLedger(scene.world, saved, (entry) => this.#note(entry));
    this.#venue = { scene, rules, ledger, types: new KnownTypes(scene) };
    this.#physics = rules.physics && new PacedPhysics(rules.physics);
    this.#changed = false;
  }

  /** Those who are connected. */
  get players(): Player[] {
    return [...this.#visitors].filter(({ line }) => line).sort((a, b) => a.id - b.id);
  }

  /** Takes a new connection. */
  accept(transport: Transport): void {
    const line: Line = new Line(transport, {
      message: (message) => this.#greet(line, message),
      closed: () => this.#strangers.delete(line),
    });
    this.#lines.add(line);
    this.#strangers.add(line);
    if (this.#closed) line.close("The server has stopped", true);
    if (this.#strangers.size > MOST_STRANGERS) {
      this.#strangers.values().next().value!.close("The server is busy", false);
    }
  }

  /**
   * Moves on by the seconds since the last step: streams, steps the physics, sends updates, makes edits, and may save. It takes
   * about 9 ms at most, and leaves what does not fit for the next.
   */
  step(seconds: number): void {
    if (this.#closed) return;
    const { scene, rules } = this.#venue, before = this.#time, deadline = performance.now() + STEP_MS;
    this.#time += within("step a server", "seconds", seconds, 0);
    for (const line of this.#lines) line.isOpen ? line.wait(seconds) : this.#lines.delete(line);
    for (const visitor of this.#visitors) {
      visitor.wait(seconds);
      if (visitor.absentSeconds > ABSENT_SECONDS) this.#forget(visitor);
      else if (turnOf(visitor, this.#time) > turnOf(visitor, before)) this.#due.add(visitor);
    }
    scene.streamer?.update([]);
    // A save would finish a cut that is under way in one go, so it waits for that, but not for long.
    if (this.#isSaveDue(rules.physics?.cutting ? 2 : 1)) this.#track(this.#save()).catch(rules.onError);
    const editsBy = deadline - LEAST_EDIT_MS;
    if (this.#mayBegin("physics", editsBy)) this.#physics?.step(seconds);
    this.#changed ||= rules.physics !== undefined && this.#pieces.all.keys().some(({ state }) => state === "awake");
    const sources = this.#sources();
    this.#sendUpdates(sources, Math.min(performance.now() + UPDATE_MS, editsBy), editsBy);
    if (this.#mayBegin("edits", deadline)) this.#makeEdits(deadline);
    this.#catchUp(sources, deadline);
  }

  /** Saves now, after any save that is under way. The clients are then told which of their edits are safe. */
  save(): Promise<void> {
    return this.#track(this.#saves.then(() => this.#save()));
  }

  /** Saves, tells the clients, and ends their connections. It rejects if the save fails. The scene and physics stay yours. */
  async close(): Promise<void> {
    if (this.#closed) return await this.#saves;
    this.#closed = true;
    try {
      await this.save();
    } finally {
      for (const visitor of this.#visitors) this.#due.add(visitor);
      this.#sendUpdates(this.#sources(), performance.now() + UPDATE_MS, Infinity);
      for (const line of this.#lines) line.close("The server has stopped", true);
      for (const visitor of this.#visitors) this.#forget(visitor);
      this.#pieces.follow(undefined);
      this.#venue.ledger.close();
    }
  }

  /** As `close`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #note(entry: Entry): void {
    this.#changed = true;
    if (this.#visitors.size === 0) return;
    const { ledger } = this.#venue, box = entry.ledger === ledger && ledger.boxOf(entry);
    for (const { feed, workshop } of this.#visitors) feed.note(entry, box && workshop.reaches(box));
  }

  #greet(line: Line, hello: ToServer): void {
    const { scene, rules } = this.#venue, refuse = (reason: string): void => line.close(reason, true);
    if (hello.is !== "hello") return refuse("A client must first introduce itself");
    if (hello.protocol !== PROTOCOL) return refuse("The server runs another version of Coppice");
    if (hello.fingerprint !== scene.fingerprint()) {
      return refuse("The server has other content, or another scene or seed");
    }
    const { resume } = hello;
    if (resume && resume.run !== this.#run) return refuse("The server has been started again: open the scene anew");
    const known = this.#visitors.values()
      .find(({ token, absentSeconds }) => token === hello.token && absentSeconds <= ABSENT_SECONDS);
    if (!known && this.#visitors.size >= rules.maxPlayers) {
      const absent = this.#visitors.values().find((visitor) => !visitor.line);
      if (!absent) return refuse("The world is full");
      this.#forget(absent);
    }
    const visitor = known ?? new Visitor(++this.#joined, hello, this.#venue);
    this.#strangers.delete(line);
    this.#visitors.add(visitor);
    visitor.connect(line, ++this.#connections, hello);
    line.send({ is: "welcome", run: this.#run, connection: this.#connections, id: visitor.id });
    guarded(rules, () => rules.onJoin?.(visitor));
  }

  #forget(visitor: Visitor): void {
    visitor.workshop.close();
    this.#visitors.delete(visitor);
    this.#due.delete(visitor);
  }

  /** Work is put off if it is too late to begin it, but never twice running. */
  #mayBegin(work: "physics" | "edits", by: number): boolean {
    if (this.#putOff.delete(work) || performance.now() < by) return true;
    this.#putOff.add(work);
    return false;
  }

  /** Whether a save is due, and has waited less than so many times its interval. */
  #isSaveDue(intervals: number): boolean {
    const { save, saveSeconds } = this.#venue.rules;
    return save !== undefined && this.#saving === 0 && this.#time - this.#savedAt >= intervals * saveSeconds &&
      (this.#changed || this.#visitors.values().some(({ durable, workshop }) => durable < workshop.done));
  }

  /** Makes later saves wait for this one. */
  #track(save: Promise<void>): Promise<void> {
    this.#saving++;
    const saved = save.finally(() => this.#saving--);
    this.#saves = saved.catch(() => {});
    return saved;
  }

  /** The visitors take turns. Nothing begins while a cut is under way, as an undo or a save would finish that in one go. */
  #makeEdits(deadline: number): void {
    const { physics } = this.#venue.rules, turns = [...this.#visitors].filter(({ workshop }) => workshop.backlog > 0);
    const hasTime = (): boolean => {
      if (physics?.cutting) physics.advanceCuts(Math.max(deadline - performance.now(), 0));
      return !physics?.cutting && performance.now() < deadline;
    };
    if (physics?.cutting && (!hasTime() || this.#isSaveDue(1))) return;
    for (const visitor of turns) {
      this.#visitors.delete(visitor);
      this.#visitors.add(visitor);
      visitor.workshop.advance();
      if (!hasTime()) return;
    }
  }

  #sources(): Sources {
    const { scene, rules, ledger } = this.#venue, time = Math.round(this.#time * 1000) / 1000;
    this.#pieces.follow(rules.physics);
    const pieces = [...this.#pieces.all.values()];
    return { time, palette: scene.world.palette, world: ledger, bodies: { players: this.players, pieces } };
  }

  /** Those who are due share the time until `patchesBy` for their patches. Any who are left at the deadline go first next time. */
  #sendUpdates(sources: Sources, patchesBy: number, deadline: number): void {
    for (const visitor of this.#due) {
      const now = performance.now();
      visitor.update(sources, now + (patchesBy - now) / this.#due.size);
      this.#due.delete(visitor);
      if (performance.now() >= deadline) return;
    }
  }

  /** Shares what is left of a step among those whose updates could not hold all that they lack, such as joiners. */
  #catchUp(sources: Sources, deadline: number): void {
    const behind = [...this.#visitors].filter(({ line, feed }) => line?.hasRoom && feed.isBehind);
    for (let now; behind.length > 0 && (now = performance.now()) < deadline;) {
      const until = now + (deadline - now) / behind.length;
      behind.pop()!.update({ ...sources, bodies: undefined }, until);
    }
  }

  async #save(): Promise<void> {
    const { save } = this.#venue.rules,
      done = [...this.#visitors].map((visitor) => [visitor, visitor.workshop.done] as const);
    if (!save) return;
    this.#changed = false;
    try {
      await save();
      for (const [visitor, number] of done) visitor.durable = number;
    } catch (error) {
      this.#changed = true;
      throw error;
    } finally {
      this.#savedAt = this.#time;
    }
  }
}

/** How many turns for an update a visitor has had by a time. The visitors' turns are spread out, so that steps are alike. */
function turnOf({ id }: Visitor, time: number): number {
  return Math.floor(time / UPDATE_SECONDS + id * Math.SQRT1_2);
}
