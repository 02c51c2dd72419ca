import "@coppice/voxel/disposal";
import type { Obstacle } from "@coppice/physics";
import type { Vec3, Volume } from "@coppice/voxel";
import { positive, sameNumbers, within } from "@coppice/voxel/internal";
import { definitionOf, type Edit, type SharedScene } from "../edit.ts";
import { NET_LIMITS } from "../limits.ts";
import {
  decodeToClient,
  encodeToServer,
  type Json,
  PROTOCOL,
  type Said,
  type ToClient,
  type Update,
} from "../protocol.ts";
import type { Transport } from "../transport.ts";
import { PieceObstacles } from "./obstacles.ts";
import type { RemotePlayer } from "./others.ts";
import { Replica } from "./replica.ts";

/** How a {@linkcode WorldClient} joins a world. */
export interface ClientOptions {
  /** Opens a connection to the server. It is called again after each drop. */
  readonly connect: () => Transport;
  /** What others see the player as. */
  readonly name?: string;
  /** How far the client shows full detail, in metres; 16 by default. Edits that are further off come later and rougher. */
  readonly detail?: number;
  /** Is told where the server has put the player's feet: on joining, and when it disagrees with a move. Go there. */
  readonly onPlace?: (position: Vec3) => void;
  /** Is told of an edit that the server did not make. It has been taken back. */
  readonly onRefused?: (edit: Edit, reason: string) => void;
  /** Is given the game's own messages. */
  readonly onMessage?: (data: Json) => void;
}

/** A client is `connecting` at first and after a drop. Once it has `ended`, it stays so. */
export type ClientState = "connecting" | "joined" | "ended";

/** The player's place is reported this often, in seconds. */
const REPORT_SECONDS = 1 / 20;
/** The wait before trying again after a drop, which doubles up to the second figure. */
const FIRST_RETRY_SECONDS = 0.25, LONGEST_RETRY_SECONDS = 4;
/** A page that is hidden does not step, so it acknowledges by itself once this many messages have come. */
const MOST_UNACKNOWLEDGED = 4;
/** Further edits are refused here while so many have no outcome. That is within what the server takes at once. */
const MOST_PENDING = NET_LIMITS.waitingEdits / 2;

/** One player's side of a shared world. It keeps a scene of its own in step with the server's. */
export class WorldClient {
  #state: ClientState = "connecting";
  #reason: string | undefined;
  #id = 0;
  readonly #scene: SharedScene;
  readonly #options: ClientOptions;
  readonly #replica: Replica;
  readonly #obstacles = new PieceObstacles();
  #transport: Transport | undefined;
  readonly #token = crypto.randomUUID();
  /** The last connection that was welcomed. */
  #visit: { readonly run: string; readonly connection: number } | undefined;
  /** How many messages have come over the last connection that was welcomed, and how many of them it has acknowledged. */
  #heard = 0;
  #acknowledged = 0;
  /** The edits that have no outcome yet, by number. */
  readonly #pending = new Map<number, { readonly edit: Edit; readonly bytes: Uint8Array<ArrayBuffer> }>();
  #asked = 0;
  #durable = 0;
  /** How many times the server has placed the player, and the move that it has yet to be told of. */
  #placed = 0;
  #move: Said<"state">["move"];
  #reported: readonly number[] | undefined;
  /** Seconds since the last message or the end of the connection, since the last report, and to wait after a drop. */
  #silence = 0;
  #sinceReport = 0;
  #retry = 0;

  /** Starts connecting. Write to the scene only through `edit`, and keep streaming it as usual. */
  constructor(scene: SharedScene, options: ClientOptions) {
    positive("join a world", "detail", options.detail ?? 1);
    this.#scene = scene;
    this.#options = options;
    this.#replica = new Replica(scene.world);
    this.#connect();
  }

  /** Whether it is in the world. */
  get state(): ClientState {
    return this.#state;
  }

  /** Why the last connection ended, if one has. */
  get reason(): string | undefined {
    return this.#reason;
  }

  /** The player's number on the server; 0 until it has joined. */
  get id(): number {
    return this.#id;
  }

  /** The other players. */
  get players(): RemotePlayer[] {
    return [...this.#replica.players.values()];
  }

  /** The loose pieces, for a stage's `volumes`. */
  get volumes(): Volume[] {
    return [...this.#replica.pieces.values()];
  }

  /** The loose pieces, for a character's `obstacles`. It is live. A piece joins it once it has first come to rest. */
  get obstacles(): Iterable<Obstacle> {
    return this.#obstacles;
  }

  /** How many of its edits the server has not yet made or refused. */
  get pending(): number {
    return this.#pending.size;
  }

  /** Its edits up to this number are in the server's save, unless they were refused, and will outlast a crash. */
  get durable(): number {
    return this.#durable;
  }

  /** Whether it has asked for an edit that is not yet durable. */
  get unsaved(): boolean {
    return this.#durable < this.#asked;
  }

  /**
   * Asks for an edit, and returns its number, from 1. Digging, building and painting show at once, and are taken back if the
   * server refuses them. It returns `undefined`, and tells `onRefused`, if it has ended or too many are pending.
   */
  edit(edit: Edit): number | undefined {
    const { palette } = this.#scene.world, number = this.#asked + 1;
    const told = "voxel" in edit ? { ...edit, voxel: edit.voxel.map((id) => definitionOf(palette, id)) } : edit;
    const bytes = encodeToServer({ is: "edit", number, edit: told as Said<"edit">["edit"] });
    if (this.#state === "ended" || this.#pending.size >= MOST_PENDING) {
      return void this.#options.onRefused?.(
        edit,
        this.#state === "ended" ? this.#reason! : "The server is not keeping up",
      );
    }
    this.#pending.set(this.#asked = number, { edit, bytes });
    if ("shape" in edit) this.#replica.guess(number, edit);
    if (this.#state !== "joined") return number;
    // The server judges an edit by where the player is.
    if (this.#move) this.#report();
    this.#transport!.send(bytes);
    return number;
  }

  /** Says where the player's feet are, in metres, and how far they are turned about y, in degrees. */
  move(feet: Vec3, facing: number = 0): void {
    const [x, y, z] = feet;
    for (const metres of [x, y, z]) within("move a player", "position", metres, -NET_LIMITS.metres, NET_LIMITS.metres);
    within("move a player", "facing", facing, -Number.MAX_VALUE);
    if (this.#placed === 0 || (this.#reported && sameNumbers(this.#reported, [x, y, z, facing]))) return;
    this.#reported = [x, y, z, facing];
    this.#move = { position: [x, y, z], facing: facing % 360, placed: this.#placed };
  }

  /** Sends a message of the game's own to the server's `onMessage`. Returns false, and sends nothing, unless it has joined. */
  send(data: Json): boolean {
    const bytes = encodeToServer({ is: "game", data });
    if (this.#state === "joined") this.#transport!.send(bytes);
    return this.#state === "joined";
  }

  /** Moves on by a frame: moves the others, reports the player's place, and connects again after a drop. */
  step(seconds: number): void {
    this.#replica.step(within("step a client", "seconds", seconds, 0));
    this.#obstacles.follow(seconds, this.#replica.pieces.values());
    if (this.#state === "ended") return;
    this.#silence += Math.min(seconds, 1);
    this.#sinceReport += seconds;
    if (!this.#transport && this.#silence >= this.#retry) this.#connect();
    else if (this.#silence > NET_LIMITS.silentSeconds) this.#drop("The server does not answer", false);
    const due = this.#sinceReport >= REPORT_SECONDS && (this.#move || this.#acknowledged < this.#heard);
    if (this.#state === "joined" && due) this.#report();
  }

  /** Leaves for good. Edits that are pending are taken back here, though the server may still make them. */
  close(): void {
    if (this.#state !== "ended") this.#drop("You have left", true);
  }

  /** As `close`, for `using`. */
  [Symbol.dispose](): void {
    this.close();
  }

  #connect(): void {
    const { connect, name = "", detail = 16 } = this.#options, transport = this.#transport = connect();
    this.#silence = 0;
    transport.listen({
      message: (bytes) => transport === this.#transport && this.#receive(bytes),
      closed: () => transport === this.#transport && this.#drop("The connection was lost", false),
    });
    const resume = this.#visit && { ...this.#visit, heard: this.#heard }, fingerprint = this.#scene.fingerprint();
    transport.send(
      encodeToServer({
        is: "hello",
        protocol: PROTOCOL,
        fingerprint,
        name: name.slice(0, 4 * NET_LIMITS.nameLength),
        detail,
        token: this.#token,
        resume,
      }),
    );
  }

  #drop(reason: string, final: boolean): void {
    const transport = this.#transport;
    this.#transport = undefined;
    this.#silence = 0;
    this.#retry = Math.min(Math.max(2 * this.#retry, FIRST_RETRY_SECONDS), LONGEST_RETRY_SECONDS);
    this.#state = final ? "ended" : "connecting";
    this.#reason = reason;
    transport?.close();
    if (final) this.#abandonPending(reason);
  }

  #abandonPending(reason: string): void {
    this.#replica.abandon(this.#asked);
    for (const number of [...this.#pending.keys()]) this.#settle(number, reason);
  }

  #settle(number: number, refusal: string | undefined): void {
    const { edit } = this.#pending.get(number)!;
    this.#pending.delete(number);
    if (refusal !== undefined) this.#options.onRefused?.(edit, refusal);
  }

  #report(): void {
    this.#transport!.send(encodeToServer({ is: "state", heard: this.#acknowledged = this.#heard, move: this.#move }));
    this.#move = undefined;
    this.#sinceReport = 0;
  }

  #receive(bytes: Uint8Array): void {
    const { message, rest } = decodeToClient(bytes);
    if (message.is === "bye") return this.#drop(message.reason, message.final);
    if (message.is === "welcome") this.#join(message);
    this.#heard++;
    this.#silence = 0;
    if (this.#heard - this.#acknowledged >= MOST_UNACKNOWLEDGED) this.#report();
    if (message.is === "update") this.#update(message, rest);
    if (message.is === "game") this.#options.onMessage?.(message.data);
  }

  #join({ run, connection, id }: Extract<ToClient, { is: "welcome" }>): void {
    const forgotten = this.#id !== 0 && this.#id !== id;
    this.#visit = { run, connection };
    this.#heard = this.#acknowledged = this.#retry = 0;
    this.#id = id;
    this.#replica.clearBodies();
    if (forgotten) this.#placed = 0, this.#move = undefined, this.#abandonPending("You were away for too long");
    this.#state = "joined";
    // It may have walked on meanwhile, and an edit is judged by where the player is.
    if (this.#move) this.#report();
    for (const { bytes } of this.#pending.values()) this.#transport!.send(bytes);
  }

  #update(update: Update, rest: Uint8Array): void {
    const { done = 0, durable = 0, refused = [], place } = update, refusals = new Map(refused);
    this.#replica.apply(update, rest);
    this.#durable = Math.max(this.#durable, durable);
    for (const number of [...this.#pending.keys()]) if (number <= done) this.#settle(number, refusals.get(number));
    if (!place || place[1] === this.#placed) return;
    this.#placed = place[1];
    this.#move = this.#reported = undefined;
    this.#options.onPlace?.(place[0]);
  }
}
