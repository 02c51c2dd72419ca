import type { Physics } from "@coppice/physics";
import type { Vec3 } from "@coppice/voxel";
import { positive, vector, within } from "@coppice/voxel/internal";
import type { Edit } from "../edit.ts";
import type { Json } from "../protocol.ts";

/** Someone in a shared world, as its server knows them. It stays the same object if they drop out and come back. */
export interface Player {
  /** Their number, from 1. */
  readonly id: number;
  /** What they call themselves, with no control characters. Show it only as text. */
  readonly name: string;
  /** Where their feet are, in metres. */
  readonly position: Vec3;
  /** How far they are turned about y, in degrees. */
  readonly facing: number;
  /** Puts them somewhere else. */
  place(position: Vec3): void;
  /** Sends them a message of the game's own. It is lost if they are not connected. */
  send(data: Json): void;
  /** Ends their connection for good, and tells them why. */
  dismiss(reason: string): void;
}

/** How a {@linkcode WorldServer} runs. Lengths are metres. */
export interface ServerOptions {
  /** Where new players stand; the origin by default. */
  readonly spawn?: Vec3;
  /** With this, what is cut loose falls, for everyone. The server steps it. */
  readonly physics?: Physics;
  /** Saves the world. It is called every `saveSeconds` while there are changes, and by `close`. */
  readonly save?: () => Promise<void>;
  /** 2 by default. */
  readonly saveSeconds?: number;
  /** The most players, counting those who have lately dropped out; 64 by default. */
  readonly maxPlayers?: number;
  /** How far from a player an edit may be; 8 by default. */
  readonly reach?: number;
  /** The longest side of an edit; 4 by default. */
  readonly maxEditSize?: number;
  /** Edits a second, of which one larger than a metre counts as its longest side squared; 20 by default. */
  readonly editsPerSecond?: number;
  /** The most bytes of voxels that are kept for each player's undo; 4 MiB by default. Their latest edit is always kept. */
  readonly undoBytes?: number;
  /** Metres a second; 60 by default, which allows a long fall. */
  readonly maxSpeed?: number;
  /** Whether players may pass through solid voxels, as one who flies a camera does; `false` by default. */
  readonly throughWalls?: boolean;
  /** Decides on each edit that is within the limits. It returns `true` to allow it, and otherwise `false` or a reason. */
  readonly allowEdit?: (player: Player, edit: Edit) => boolean | string;
  /** Decides on each move that is within the limits. A player who is refused is put back. */
  readonly allowMove?: (player: Player, to: Vec3) => boolean;
  /** Is told when a player connects, also after a drop. */
  readonly onJoin?: (player: Player) => void;
  /** Is told when their connection ends. */
  readonly onLeave?: (player: Player) => void;
  /** Is given a player's messages of the game's own. Check them: a client can send anything. */
  readonly onMessage?: (player: Player, data: unknown) => void;
  /** Is told when a save or one of these functions fails; `console.error` by default. */
  readonly onError?: (error: unknown) => void;
}

/** The options, with their defaults. */
export type Rules =
  & ServerOptions
  & Required<
    Pick<
      ServerOptions,
      | "spawn"
      | "saveSeconds"
      | "maxPlayers"
      | "reach"
      | "maxEditSize"
      | "editsPerSecond"
      | "undoBytes"
      | "maxSpeed"
      | "onError"
    >
  >;

/** Throws a `RangeError` for an option out of range. */
export function rulesOf(options: ServerOptions): Rules {
  const action = "start a server";
  return {
    ...options,
    spawn: vector(action, "spawn", options.spawn ?? [0, 0, 0]),
    saveSeconds: within(action, "saveSeconds", options.saveSeconds ?? 2, 0),
    maxPlayers: positive(action, "maxPlayers", options.maxPlayers ?? 64),
    reach: positive(action, "reach", options.reach ?? 8),
    maxEditSize: positive(action, "maxEditSize", options.maxEditSize ?? 4),
    editsPerSecond: positive(action, "editsPerSecond", options.editsPerSecond ?? 20),
    undoBytes: within(action, "undoBytes", options.undoBytes ?? 4 * 2 ** 20, 0),
    maxSpeed: positive(action, "maxSpeed", options.maxSpeed ?? 60),
    onError: options.onError ?? console.error,
  };
}

/** Calls one of the game's functions. If it throws, that is reported, and the server goes on. */
export function guarded<Result>({ onError }: Rules, call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    return void onError(error);
  }
}
