import { kindsOf } from "@coppice/physics/internal";
import { add, length, scale, subtract, type Vec3 } from "@coppice/voxel";
import { grown, vector } from "@coppice/voxel/internal";
import type { SharedScene } from "../edit.ts";
import { NET_LIMITS } from "../limits.ts";
import type { Json, Said, ToServer, Update } from "../protocol.ts";
import { Allowance } from "./allowance.ts";
import { Feed, type Sources } from "./feed.ts";
import type { WorldLedger } from "./ledger.ts";
import type { Line } from "./line.ts";
import { guarded, type Player, type Rules } from "./options.ts";
import { type KnownTypes, Workshop } from "./workshop.ts";

/** What all visitors share. */
export interface Venue {
  readonly scene: SharedScene;
  readonly rules: Rules;
  readonly ledger: WorldLedger;
  readonly types: KnownTypes;
}

/** An update with no news is still sent this often, in seconds, so that each side knows that the other is there. */
const HEARTBEAT_SECONDS = 1;
/** The seconds' worth of travel that may be reported at once, after a delay. */
const TRAVEL_BURST_SECONDS = 2;
/** The server keeps the ground this far round a player, and fetches more when they have gone half as far. In metres. */
const GROUND_KEPT = 4;
/** Walls are looked for at this height above the feet, in metres, which no step reaches. */
const WAIST = 0.75;
/** The most detail, in metres, that a client is taken to show. */
const MOST_DETAIL = 256;

/** A player, from the server's side. It outlives a connection. */
export class Visitor implements Player {
  readonly id: number;
  readonly name: string;
  /** The secret that lets them come back as themselves. */
  readonly token: string;
  readonly feed: Feed;
  readonly workshop: Workshop;
  position: Vec3;
  facing = 0;
  /** Their last edit that is in a save. */
  durable = 0;
  /** Their connection, and how long they have been without one. */
  line: Line | undefined;
  absentSeconds = 0;
  readonly #venue: Venue;
  readonly #travel: Allowance;
  /** The number of their latest connection. */
  #connection = 0;
  /** How many times they have been put somewhere. Moves from before the last time are ignored. */
  #placed = 1;
  /** What the present connection has been told. */
  #told = { placed: 0, done: 0, durable: 0, time: -Infinity };
  /** The refusals in each message that has not been acknowledged. */
  #refusalsSent: { readonly message: number; readonly upTo: number }[] = [];
  #ground: { readonly centre: Vec3; readonly release: () => void } | undefined;

  constructor(id: number, { name, token }: Said<"hello">, venue: Venue) {
    const plain = name.toWellFormed().replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "").trim();
    this.id = id;
    this.token = token;
    this.name = [...plain].slice(0, NET_LIMITS.nameLength).join("") || `Visitor ${id}`;
    this.position = venue.rules.spawn;
    this.#venue = venue;
    this.#travel = new Allowance(venue.rules.maxSpeed, TRAVEL_BURST_SECONDS);
    this.feed = new Feed(venue.ledger);
    this.workshop = new Workshop(this, venue.scene, venue.rules, venue.types);
  }

  place(position: Vec3): void {
    this.position = [...vector("place a player", "position", position)];
    this.#placed++;
  }

  send(data: Json): void {
    this.line?.send({ is: "game", data });
  }

  dismiss(reason: string): void {
    this.line?.close(reason, true);
    this.absentSeconds = Infinity;
  }

  /** Goes on over a new connection. */
  connect(line: Line, number: number, { detail, resume }: Said<"hello">): void {
    const { rules } = this.#venue;
    this.line?.close("You have joined from elsewhere", true);
    // If even the welcome of the last connection was lost, the client's count is of an earlier one.
    if (resume?.connection === this.#connection) this.#acknowledge(resume.heard);
    this.#connection = number;
    this.feed.restart();
    this.feed.detail = Math.min(detail, MOST_DETAIL);
    this.#told = { placed: 0, done: 0, durable: 0, time: -Infinity };
    this.#refusalsSent = [];
    this.absentSeconds = 0;
    this.line = line;
    line.listener = {
      message: (message) => this.#receive(message),
      closed: () => {
        this.line = undefined;
        this.#ground = void this.#ground?.release();
        guarded(rules, () => rules.onLeave?.(this));
      },
    };
  }

  /** Lets time pass, and keeps the ground under them. */
  wait(seconds: number): void {
    const { position } = this, { streamer } = this.#venue.scene;
    this.#travel.refill(seconds);
    this.workshop.refill(seconds);
    if (!this.line) return void (this.absentSeconds += seconds);
    if (!streamer || this.#ground && length(subtract(position, this.#ground.centre)) < GROUND_KEPT / 2) return;
    this.#ground?.release();
    this.#ground = { centre: position, release: streamer.hold(grown({ min: position, max: position }, GROUND_KEPT)) };
  }

  /** Sends what is new, working on patches until a deadline. */
  update(sources: Sources, deadline: number): void {
    const { line, feed, workshop: { done, refusals }, durable } = this, told = this.#told, { time } = sources;
    if (!line?.hasRoom) return;
    const update: Update = { is: "update", time }, quiet = Object.keys(update).length;
    const parts = feed.fill(update, line.sent + 1, this, sources, deadline);
    if (told.placed !== this.#placed) update.place = [this.position, told.placed = this.#placed];
    if (told.done !== done && feed.hasOwn) {
      const refused = [...refusals].filter(([number]) => number > told.done);
      if (refused.length > 0) update.refused = refused, this.#refusalsSent.push({ message: line.sent + 1, upTo: done });
      update.done = told.done = done;
    }
    if (told.durable < Math.min(durable, told.done)) update.durable = told.durable = Math.min(durable, told.done);
    if (Object.keys(update).length === quiet && time - told.time < HEARTBEAT_SECONDS) return;
    told.time = time;
    line.send(update, parts);
  }

  #acknowledge(heard: number): void {
    const { refusals } = this.workshop;
    this.feed.acknowledge(heard);
    while (this.#refusalsSent[0] && this.#refusalsSent[0].message <= heard) {
      const { upTo } = this.#refusalsSent.shift()!;
      for (const number of refusals.keys()) if (number <= upTo) refusals.delete(number);
    }
  }

  #receive(message: ToServer): void {
    const { rules } = this.#venue;
    switch (message.is) {
      case "state":
        this.#acknowledge(message.heard);
        return message.move && this.#move(message.move);
      case "edit":
        if (this.workshop.backlog < NET_LIMITS.waitingEdits) return this.workshop.receive(message);
        return this.dismiss("Too many edits were waiting");
      case "game":
        return guarded(rules, () => rules.onMessage?.(this, message.data));
      case "hello":
        return this.dismiss("A client may introduce itself only once");
    }
  }

  #move({ position, facing, placed }: NonNullable<Said<"state">["move"]>): void {
    if (placed !== this.#placed) return;
    const { rules } = this.#venue, way = subtract(position, this.position);
    const allowed = this.#travel.spend(length(way)) && (rules.throughWalls || !this.#meetsWall(way)) &&
      (!rules.allowMove || guarded(rules, () => rules.allowMove!(this, position)));
    this.facing = facing;
    if (allowed) this.position = position;
    else this.#placed++;
  }

  /** One who is inside a wall may leave it, and one whose digging is not yet done may be ahead of the server. */
  #meetsWall(way: Vec3): boolean {
    const { world } = this.#venue.scene, { voxelSize } = world.world, { collidable } = kindsOf(world.palette);
    if (length(way) === 0 || this.workshop.backlog > 0) return false;
    const options = { maxDistance: length(way) / voxelSize, passes: (id: number) => !collidable[id] };
    const hit = world.raycast(scale(add(this.position, [0, WAIST, 0]), 1 / voxelSize), way, options);
    return hit !== undefined && hit.distance > 0;
  }
}
