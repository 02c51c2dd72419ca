import { deflateSync, inflateSync } from "fflate";
import type { Cut } from "@coppice/physics";
import type { VoxelEditor } from "@coppice/voxel";
import type { HistoryCodec } from "@coppice/voxel/internal";
import type { Edit } from "../edit.ts";

/** An edit that has been made, and what takes it back. */
export interface Made {
  readonly edit: Edit;
  readonly by: Cut | VoxelEditor;
  readonly bytes: number;
}

/** Each player can take back this many edits, unless they hold too many bytes. */
const MOST_REMEMBERED = 256;
/** Compressing more bytes than this would hold up a step. */
const MOST_SQUEEZED = 2 ** 17;
const DEFLATE: HistoryCodec = {
  pack: (bytes) => deflateSync(bytes, { level: 1 }),
  unpack: (bytes) => inflateSync(bytes),
};

/** The edits that one player can undo. The oldest go first, and the latest always stays. */
export class History {
  readonly #mostBytes: number;
  readonly #made: Made[] = [];
  #bytes = 0;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  /** Adds an edit, with the cut or the editor that made it. */
  push(edit: Edit, by: Cut | VoxelEditor): void {
    const { editors, crumbBytes } = "pieces" in by ? by.wayBack! : { editors: [by], crumbBytes: 0 };
    let bytes = crumbBytes;
    for (const editor of editors) {
      if (editor.historyBytes <= MOST_SQUEEZED) editor.squeezeHistory(DEFLATE);
      bytes += editor.historyBytes;
    }
    const made = this.#made;
    made.push({ edit, by, bytes });
    this.#bytes += bytes;
    while (made.length > MOST_REMEMBERED || (made.length > 1 && this.#bytes > this.#mostBytes)) {
      this.#bytes -= made.shift()!.bytes;
    }
  }

  /** Takes off the latest. */
  pop(): Made | undefined {
    const made = this.#made.pop();
    this.#bytes -= made?.bytes ?? 0;
    return made;
  }
}
