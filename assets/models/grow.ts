// Draws every number of one instance. What comes out lies in the model's own frame, not yet turned, scaled or placed.
import { rotationAbout, type Shape } from "@coppice/voxel";
import { add, type Quat, rotate, scale, type Vec3 } from "@coppice/voxel/geometry";
import { hash, hashText, Random } from "@coppice/voxel/random";
import type { Range } from "../toml/mod.ts";
import {
  direction,
  flareLimb,
  GOLDEN_ANGLE,
  growBranch,
  growCapsule,
  type Limb,
  limbDirection,
  sampleLimb,
} from "./limbs.ts";
import {
  type BoxPart,
  type BranchesPart,
  type CapsulePart,
  type EllipsoidPart,
  type LayersPart,
  type Model,
  type Part,
  type PartFilling,
  PartGraph,
  type ScatterPart,
} from "./model.ts";
import { draw, drawPoint, drawSpread, drawWhole } from "./ranges.ts";
import { centreOf, drawTurn, facing, shiftShape, type Solid, turnShape } from "./turns.ts";

/** Degrees by which a point strays from its place on the spiral. */
const SCATTER_JITTER = 70;

/** A shape grown from a part. */
export interface SolidPiece {
  readonly part: Part & { readonly filling: PartFilling };
  readonly shape: Shape;
  /** The seed of its filling. */
  readonly seed: number;
}

/** One copy of a part's voxel art. */
export interface ArtPiece {
  readonly part: LayersPart;
  readonly anchor: Vec3;
  readonly origin: Vec3;
  readonly seed: number;
}

/** What becomes one primitive. */
export type Piece = SolidPiece | ArtPiece;

/** Streams that are drawn from one seed, apart from each other. */
const Stream = { site: 1, filling: 2, tip: 3, flare: 4, turn: 5, rise: 6 } as const;

/** The pieces of one instance, in the order of their parts. `mostCopies` caps every count, for a cheap sample. */
export function growPieces(model: Pick<Model, "parts">, seed: number, mostCopies: number = Infinity): Piece[] {
  const grower = new Grower(model.parts, mostCopies);
  for (const part of grower.graph.roots) grower.place(part, { anchor: [0, 0, 0], seed });
  return [...grower.pieces.values()].flat();
}

/** Where a part is being grown. */
interface Site {
  readonly anchor: Vec3;
  readonly seed: number;
  /** About the anchor. */
  readonly turn?: Quat;
}

const turned = (point: Vec3, turn?: Quat): Vec3 => turn ? rotate(point, turn) : point;

class Grower {
  readonly graph: PartGraph;
  readonly pieces: Map<Part, Piece[]>;
  readonly #mostCopies: number;

  constructor(parts: readonly Part[], mostCopies: number) {
    this.graph = new PartGraph(parts);
    this.pieces = new Map(parts.map((part) => [part, []]));
    this.#mostCopies = mostCopies;
  }

  /** Grows a part at a site. Its numbers depend only on its own stream and the site's seed. */
  place(part: Part, site: Site): void {
    const seed = hashText(site.seed, part.stream), random = new Random(seed), { turn } = site;
    const anchor = add(site.anchor, turned(drawPoint(random, part.offset), turn));
    switch (part.type) {
      case "capsule":
        return this.#addLimb(part, growCapsule(part, (point) => add(anchor, turned(point, turn)), random), seed);
      case "ellipsoid":
        return this.#addCopies(part, { anchor, seed, turn }, {
          kind: "ellipsoid",
          center: add(anchor, drawPoint(random, part.center)),
          radii: drawPoint(random, part.radii),
          noise: draw(random, part.noise),
          holes: draw(random, part.holes),
          dome: part.dome,
        });
      case "box": {
        const min = drawPoint(random, part.min), [x, y, z] = drawPoint(random, part.max);
        const max: Vec3 = [Math.max(x, min[0]), Math.max(y, min[1]), Math.max(z, min[2])];
        return this.#addCopies(part, { anchor, seed, turn }, {
          kind: "box",
          min: add(anchor, min),
          max: add(anchor, max),
        });
      }
      case "layers":
        return void this.pieces.get(part)!.push({ part, anchor, origin: drawPoint(random, part.origin), seed });
      case "scatter":
        return this.#scatter(part, { anchor, seed, turn }, random);
    }
  }

  #count(random: Random, range: Range): number {
    return Math.min(drawWhole(random, range), this.#mostCopies);
  }

  #addSolid(part: SolidPiece["part"], seed: number, shape: Shape): void {
    this.pieces.get(part)!.push({ part, shape, seed: hash(seed, Stream.filling) });
  }

  #addCopies(part: BoxPart | EllipsoidPart, site: Site, drawn: Solid): void {
    const { anchor, seed, turn } = site, random = new Random(hash(seed, Stream.turn));
    const own = part.turn && drawTurn(random, part.turn);
    const copies = this.#count(random, part.copies), step = part.step && drawPoint(random, part.step);
    for (let copy = 0; copy < copies; copy++) {
      const moved = step ? shiftShape(drawn, scale(step, copy)) : drawn;
      let shape = own ? turnShape(moved, own, centreOf(moved)) : moved;
      if (!step && copy > 0) shape = turnShape(shape, rotationAbout([0, 1, 0], 360 * copy / copies), anchor);
      this.#addSolid(part, seed, turn ? turnShape(shape, turn, anchor) : shape);
    }
  }

  /** Branches take their size from the limb as it would be with no flare. */
  #addLimb(part: CapsulePart | BranchesPart, limb: Limb, seed: number): void {
    const { points, radii } = flareLimb(limb, draw(new Random(hash(seed, Stream.flare)), part.flare));
    this.#addSolid(part, seed, { kind: "capsule", points, radii });
    for (const branches of this.graph.branches(part)) this.#branch(branches, limb, hashText(seed, branches.stream));
  }

  #branch(part: BranchesPart, parent: Limb, seed: number): void {
    const shared = new Random(seed);
    const count = this.#count(shared, part.count), phase = shared.between(0, 360);
    for (let index = 0; index < count; index++) {
      const branchSeed = hash(seed, Stream.site, index);
      const limb = growBranch(
        part,
        parent,
        { index, count, phase, pitchGain: draw(shared, part.pitchGain) },
        new Random(branchSeed),
      );
      this.#addLimb(part, limb, branchSeed);
      this.#tips(part, limb, hash(branchSeed, Stream.tip));
    }
  }

  #tips(part: BranchesPart, limb: Limb, seed: number): void {
    const tip = this.graph.template(part);
    if (!tip) return;
    const turnAt = (along: number) => part.tipAlign ? facing(limbDirection(limb, along)) : undefined;
    this.place(tip, { anchor: limb.points.at(-1)!, seed, turn: turnAt(1) });
    const random = new Random(seed);
    const count = this.#count(random, part.tipCount);
    for (let index = 0; index < count; index++) {
      const along = drawSpread(random, part.tipAlong, index, count);
      const anchor = sampleLimb(limb, along).point;
      this.place(tip, { anchor, seed: hash(seed, Stream.site, index), turn: turnAt(along) });
    }
  }

  /** Points follow a jittered sunflower spiral, which covers a disc evenly with no rows and few overlaps. */
  #scatter(part: ScatterPart, { anchor, seed, turn }: Site, shared: Random): void {
    const rise = draw(new Random(hash(seed, Stream.rise)), part.rise);
    const count = this.#count(shared, part.count), phase = shared.between(0, 360);
    for (let index = 0; index < count; index++) {
      const siteSeed = hash(seed, Stream.site, index);
      const random = new Random(siteSeed);
      const center = drawPoint(random, part.center), radius = draw(random, part.scatterRadius);
      const within = drawSpread(random, [0, 1], index, count);
      const heading = phase + index * GOLDEN_ANGLE + random.between(-SCATTER_JITTER, SCATTER_JITTER);
      const level = add(center, scale(direction(heading), radius * Math.sqrt(within)));
      const point = add(level, [0, rise * (1 - within), 0]);
      this.place(this.graph.template(part)!, { anchor: add(anchor, turned(point, turn)), seed: siteSeed, turn });
    }
  }
}
