// A thing built for the preview, and what the kinds of it share.
import { type ActorInstance, ActorMesh, box, capsule, ellipsoid, VoxelGrid } from "@coppice/model";
import { type Camera, frameBox, type Size, type Stage } from "@coppice/render";
import {
  type Box,
  boxUnion,
  lerp,
  type Rgb,
  rotationAbout,
  type Vec3,
  type Volume,
  type VoxelScene,
} from "@coppice/voxel";
import { onPlainGround } from "../../staging.ts";
import type { Pacer } from "./pacer.ts";
import type { Counts } from "./protocol.ts";

/** Something to look at. */
export interface Exhibit {
  readonly stage: Stage;
  /** The view that it starts from. */
  home(size: Size): Camera;
  /** The height that a camera must stay above, in metres. */
  floor(camera: Camera): number;
  count(pacer: Pacer): Promise<Counts>;
  /** Picks out one of its parts, or none. */
  highlight?(part: number | undefined): void;
  /** Streams in what a camera needs, and says how many tiles are still to come. */
  advance?(camera: Camera): number;
}

/** What stands on the plain ground. Lengths are metres. */
export interface Arrangement {
  readonly world: VoxelScene;
  readonly box: Box;
  readonly volumes?: readonly Volume[];
  readonly actors?: readonly ActorInstance[];
  readonly figure: boolean;
  /** Whether it is a row along x, to be seen from the front. */
  readonly row?: boolean;
}

/** The height of the figure for scale, in metres. */
export const FIGURE_METRES = 1.75;

const AMBER: Rgb = [1, 0.28, 0];
const HIGHLIGHT_SHARE = 0.7;
/** The figure stands this far from the edge of its neighbour, in metres. */
const FIGURE_GAP = 0.55;
/** Beside something lower than this, in metres, the view takes in only the figure's legs. */
const FRAMED_WITH_FIGURE = 0.6;

/** A colour as it looks when its part is picked out. */
export function highlighted(colour: Rgb): Rgb {
  return lerp(colour, AMBER, HIGHLIGHT_SHARE);
}

/** Puts things on plain ground, with the figure to their left. */
export function arrange(
  { world, box, volumes = [], actors = [], figure, row }: Arrangement,
): Pick<Exhibit, "stage" | "home" | "floor"> {
  const feet: Vec3 = [box.min[0] - FIGURE_GAP, box.min[1], (box.min[2] + box.max[2]) / 2];
  const body: Box = { min: [feet[0] - 0.3, feet[1], feet[2]], max: [feet[0], feet[1] + FIGURE_METRES, feet[2]] };
  const framed = figure && box.max[1] - box.min[1] >= FRAMED_WITH_FIGURE ? boxUnion(box, body) : box;
  const { stage } = onPlainGround(world, figure ? boxUnion(box, body) : box, { width: 1, height: 1 });
  return {
    stage: {
      ...stage,
      volumes: [...volumes, ...stage.volumes!],
      actors: [...actors, ...figure ? [figureAt(feet)] : []],
    },
    floor: () => box.min[1] + (box.max[1] - box.min[1]) / 50,
    home: (size) => frameBox(framed, size, { azimuth: row ? 176 : 160, fov: row ? 22 : 32, fill: 0.9, elevation: 10 }),
  };
}

let mannequin: ActorMesh | undefined;

/** The figure for scale: a plain mannequin, facing +z unless it is turned by `yaw` degrees. */
export function figureAt(position: Vec3, yaw: number = 0): ActorInstance {
  return { mesh: mannequin ??= new ActorMesh(mannequinGrid()), position, rotation: rotationAbout([0, 1, 0], yaw) };
}

/** The figure's cells. */
export function mannequinGrid(): VoxelGrid {
  const grid = new VoxelGrid({ cell: 1 / 64 }), paint = { colour: "#a9b1bb", rough: 0.7 };
  const half = (side: number) => [
    capsule([0.09 * side, 0.92, 0], [0.1 * side, 0.5, 0.01], 0.085, 0.058),
    capsule([0.1 * side, 0.5, 0.01], [0.11 * side, 0.08, -0.01], 0.058, 0.04),
    box([0.11 * side, 0.035, 0.045], [0.045, 0.035, 0.115], 0.025),
    capsule([0.2 * side, 1.41, 0], [0.25 * side, 1.12, -0.01], 0.055, 0.04),
    capsule([0.25 * side, 1.12, -0.01], [0.27 * side, 0.8, 0.04], 0.04, 0.033),
  ];
  const middle = [
    ellipsoid([0, FIGURE_METRES - 0.115, 0.01], [0.085, 0.115, 0.1]),
    capsule([0, 1.44, 0], [0, 1.56, 0], 0.048),
    box([0, 1.31, 0], [0.17, 0.16, 0.1], 0.085),
    box([0, 1.03, 0], [0.145, 0.18, 0.09], 0.08),
  ];
  for (const shape of [...half(-1), ...half(1), ...middle]) grid.fill(shape, paint);
  return grid;
}

/** Adds up counts by name, and sorts them with the most first. */
export function tally(counts: Iterable<readonly [name: string, count: number]>): [string, number][] {
  const sums = new Map<string, number>();
  for (const [name, count] of counts) sums.set(name, (sums.get(name) ?? 0) + count);
  return [...sums].sort((a, b) => b[1] - a[1]);
}
