import { type Box, scale } from "@coppice/voxel/geometry";
import { perAxis } from "@coppice/voxel/internal";
import { defineSurface, linearColour, mixColours, type Surface } from "../grid/surface.ts";
import { ActorMesh } from "../mesh/actor.ts";
import { type ActorGeometry, boundsOf, joinGeometries } from "../mesh/actor_geometry.ts";
import type { ActorLight } from "../mesh/actor_lights.ts";
import { growShoots, type Sprig } from "./grow.ts";
import { sheetsOf } from "./sheets.ts";
import type { Shoot } from "./shoot.ts";

const LEVEL_CELLS = [512, 256, 128, 64, 32, 16].map((perMetre) => 1 / perMetre);
/** Each kind of shoot has this many colours from base to tip, each in so many shades. */
const TINTS = 6, SHADES = 5;
const LEAF_GREEN = "#465c2e";

/** One grown plant, with whatever solid parts its prop has. */
export class ShootMesh extends ActorMesh {
  override readonly surfaces: readonly Surface[];
  override readonly bounds: Box;
  override readonly levelCells: readonly number[] = LEVEL_CELLS;
  override readonly lights: readonly ActorLight[];
  override readonly thin: boolean = true;
  override readonly sway: number;
  readonly #solid: ActorMesh;
  readonly #sprigs: readonly Sprig[];
  readonly #firstSurfaces: ReadonlyMap<Shoot, number>;
  readonly #levels: ActorGeometry[] = [];

  /** The shoots must have been checked. */
  constructor(shoots: readonly Shoot[], { seed, sway, solid }: { seed: number; sway: number; solid: ActorMesh }) {
    super([], { emitters: solid.emitters, smooth: solid.smooth });
    this.#solid = solid;
    this.#sprigs = growShoots(shoots, seed);
    this.#firstSurfaces = new Map(shoots.map((shoot, i) => [shoot, solid.surfaces.length + i * TINTS * SHADES]));
    this.surfaces = [...solid.surfaces, ...shoots.flatMap(surfacesOf)];
    this.lights = solid.lights;
    this.sway = sway;
    this.bounds = boundsOf(this.geometry().positions);
  }

  override geometry(level: number = 0): ActorGeometry {
    return this.#levels[level] ??= this.#grow(level);
  }

  #grow(level: number): ActorGeometry {
    const cell = LEVEL_CELLS[level], solid = this.#solid;
    if (cell === undefined) {
      throw new RangeError(`Cannot get level of detail ${level}: the mesh has 0 to ${LEVEL_CELLS.length - 1}`);
    }
    return joinGeometries([
      solid.geometry(Math.max(0, solid.levelCells.findLastIndex((own) => own <= cell))),
      sheetsOf(this.#sprigs, cell, ({ shoot, shade }, share) => {
        const tint = Math.round(share * (TINTS - 1)), step = Math.round((shade + 1) / 2 * (SHADES - 1));
        return this.#firstSurfaces.get(shoot)! + step * TINTS + tint;
      }),
    ]);
  }

  override silhouette(level: number = 0): ActorGeometry {
    return this.geometry(level);
  }
}

function surfacesOf({ colour = LEAF_GREEN, colour2 = colour, vary = 0.15, rough = 0.6 }: Shoot): Surface[] {
  const base = linearColour(colour), tip = linearColour(colour2);
  return Array.from({ length: SHADES * TINTS }, (_, i) => {
    const lightness = 1 + vary * (2 * Math.floor(i / TINTS) / (SHADES - 1) - 1);
    const mixed = scale(mixColours(base, tip, i % TINTS / (TINTS - 1)), lightness * lightness);
    return defineSurface({ colour: perAxis((channel) => Math.min(1, mixed[channel])), rough, foliage: true });
  });
}
