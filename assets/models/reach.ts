// The most that any instance of a model can cover and cost, worked out from its ranges without growing one.
import { BRICK_VOXELS } from "@coppice/units";
import { cosDegrees, MIN_CAPSULE_RADIUS, sinDegrees } from "@coppice/voxel";
import { type Box, length } from "@coppice/voxel/geometry";
import type { Range, RangeVec3 } from "../toml/mod.ts";
import { artSize } from "./art.ts";
import { clampPitch, FLARE_POINTS } from "./limbs.ts";
import { type BranchesPart, type CapsulePart, type Model, type Part, PartGraph, type PartTurning } from "./model.ts";
import { fixed } from "./ranges.ts";

/** An upright cylinder about an anchor, which any yaw leaves as it is. */
interface Envelope {
  readonly across: number;
  readonly low: number;
  readonly high: number;
}

/** The most that a part, and all that it leads to, can come to. */
export interface Demand {
  /** What it covers at scale 1. */
  readonly envelope: Envelope;
  /** Voxels beyond that, which do not scale: clump cells, voxel art and rounding. */
  readonly margin: number;
  readonly primitives: number;
  readonly gridCells: number;
  /** The area of its solids at scale 1, in voxel faces, or in brick faces where they are clumps. */
  readonly surface: number;
}

const POINT: Envelope = { across: 0, low: 0, high: 0 };
/** The demand of no part. */
export const NOTHING: Demand = { envelope: POINT, margin: 0, primitives: 0, gridCells: 0, surface: 0 };
const ROUNDING = 2;
/** Holes multiply an ellipsoid's surface by about this. */
const HOLED_SURFACE = 4;

const largest = ([low, high]: Range) => Math.max(-low, high);
const ball = (radius: number): Envelope => ({ across: radius, low: -radius, high: radius });
const sum = (...all: Envelope[]) =>
  all.reduce((a, b) => ({ across: a.across + b.across, low: a.low + b.low, high: a.high + b.high }));
const union = (a: Envelope, b: Envelope): Envelope => ({
  across: Math.max(a.across, b.across),
  low: Math.min(a.low, b.low),
  high: Math.max(a.high, b.high),
});

/** What an envelope covers when turned any way about its anchor. */
function anyWayUp({ across, low, high }: Envelope): Envelope {
  const up = Math.max(-low, high);
  return ball(Math.sqrt(across * across + up * up));
}

function around([x, y, z]: RangeVec3): Envelope {
  return { across: Math.sqrt(largest(x) * largest(x) + largest(z) * largest(z)), low: y[0], high: y[1] };
}

/** Two demands side by side. */
export function together(a: Demand, b: Demand): Demand {
  return {
    envelope: union(a.envelope, b.envelope),
    margin: Math.max(a.margin, b.margin),
    primitives: a.primitives + b.primitives,
    gridCells: a.gridCells + b.gridCells,
    surface: a.surface + b.surface,
  };
}

/** `count` copies of a demand, anchored anywhere in `sites`. */
function copies(each: Demand, count: number, sites: Envelope): Demand {
  const times = (amount: number) => count > 0 ? amount * count : 0;
  return {
    envelope: sum(each.envelope, sites),
    margin: each.margin,
    primitives: times(each.primitives),
    gridCells: times(each.gridCells),
    surface: times(each.surface),
  };
}

function solid(part: Part, envelope: Envelope, primitives: number, area: number): Demand {
  const clump = "filling" in part && part.filling.grain === "clump" ? part.filling.cell[1] * BRICK_VOXELS : 0;
  const surface = clump > 0 ? area / (BRICK_VOXELS * BRICK_VOXELS) : area;
  return { envelope, margin: clump + ROUNDING, primitives, gridCells: 0, surface };
}

/** The area of three faces of a box that meet at a corner. */
const cornerArea = (x: number, y: number, z: number) => x * y + y * z + z * x;

/** The longest that a capsule's polyline can be. */
function capsuleLength({ from, to, bend, segments }: CapsulePart): number {
  const apart = (axis: 0 | 1 | 2) => Math.max(to[axis][1] - from[axis][0], from[axis][1] - to[axis][0]);
  return length([apart(0), apart(1), apart(2)]) + 2 * largest(bend) * (segments[1] - 1);
}

/** The longest that a branch can be. */
function branchLength({ length, droop, bend, segments }: BranchesPart): number {
  return length[1] * (1 + largest(droop)) + 2 * largest(bend) * (segments[1] - 1);
}

/** A solid and its copies. A ring of them stays within one's envelope, and a row adds its length. */
function repeated(part: Part & PartTurning, envelope: Envelope, area: number): Demand {
  const most = part.copies[1], { across, low, high } = part.step ? around(part.step) : POINT;
  const row = union(POINT, { across: across * (most - 1), low: low * (most - 1), high: high * (most - 1) });
  return solid(part, sum(envelope, row), most, most * area);
}

/** Where the points of a branch can lie, from its joint. */
function branchAxis({ length, pitch: drawn, pitchGain, droop, bend }: BranchesPart): Envelope {
  const pitch: Range = [
    clampPitch(drawn[0] + Math.min(0, pitchGain[0])),
    clampPitch(drawn[1] + Math.max(0, pitchGain[1])),
  ];
  const flattest = Math.max(pitch[0], Math.min(0, pitch[1]));
  const rise = (degrees: number, sag: number) => length[1] * (sinDegrees(degrees) - sag);
  const course: Envelope = {
    across: length[1] * cosDegrees(flattest),
    low: Math.min(0, rise(pitch[0], 0), rise(pitch[0], droop[1])),
    high: Math.max(0, rise(pitch[1], 0), rise(pitch[1], droop[0])),
  };
  return sum(course, ball(largest(bend)));
}

/** Works out demands, each template's once. */
export class Demands {
  readonly graph: PartGraph;
  readonly #known = new Map<Part, Demand>();

  constructor(parts: readonly Part[]) {
    this.graph = new PartGraph(parts);
  }

  /** The demand of a part that is placed at an anchor. */
  of(part: Part): Demand {
    if (!this.#known.has(part)) this.#known.set(part, copies(this.#own(part), 1, around(part.offset)));
    return this.#known.get(part)!;
  }

  #own(part: Part): Demand {
    switch (part.type) {
      case "capsule": {
        const axis = sum(union(around(part.from), around(part.to)), ball(largest(part.bend)));
        return this.#limb(part, axis, Math.max(part.radius[0][1], part.radius[1][1]));
      }
      case "ellipsoid": {
        const [x, y, z] = part.radii.map(([, high]) => high * (1 + part.noise[1])) as [number, number, number];
        const body = part.turn ? ball(Math.max(x, y, z)) : { across: Math.max(x, z), low: -y, high: y };
        const area = 4 / 3 * Math.PI * cornerArea(x, y, z) * (part.holes[1] > 0 ? HOLED_SURFACE : 1);
        return repeated(part, sum(around(part.center), body), area);
      }
      case "box": {
        const span = (axis: 0 | 1 | 2): Range => [part.min[axis][0], Math.max(part.min[axis][1], part.max[axis][1])];
        const side = (axis: 0 | 1 | 2) => span(axis)[1] - span(axis)[0];
        const area = 2 * cornerArea(side(0), side(1), side(2));
        if (!part.turn) return repeated(part, around([span(0), span(1), span(2)]), area);
        const half = (axis: 0 | 1 | 2) => fixed(side(axis) / 2);
        const middle = (axis: 0 | 1 | 2): Range => {
          const [low, high] = span(axis);
          return [(low + Math.max(low, part.max[axis][0])) / 2, (part.min[axis][1] + high) / 2];
        };
        const body = anyWayUp(around([half(0), half(1), half(2)]));
        return repeated(part, sum(around([middle(0), middle(1), middle(2)]), body), area);
      }
      case "layers": {
        const size = artSize(part);
        const far = Math.max(...part.origin.map(([low, high], axis) => largest([low, high + size[axis]!])));
        return { ...NOTHING, margin: far + ROUNDING, primitives: 1, gridCells: size[0] * size[1] * size[2] };
      }
      case "scatter": {
        const sites = sum(
          around(part.center),
          union(POINT, { across: part.scatterRadius[1], low: part.rise[0], high: part.rise[1] }),
        );
        return copies(this.#atPoint(this.graph.template(part)!), part.count[1], sites);
      }
      case "branches":
        throw new TypeError("Cannot place branches at an anchor: they grow from their parent");
    }
  }

  /** A template at one point. A scatter makes no primitive of its own, but takes as long as one. */
  #atPoint(template: Part): Demand {
    const demand = this.of(template);
    return template.type === "scatter" ? { ...demand, primitives: demand.primitives + 1 } : demand;
  }

  #limb(part: CapsulePart | BranchesPart, axis: Envelope, radius: number): Demand {
    const flare = part.flare[1], segments = part.segments[1] + (flare > 0 ? FLARE_POINTS : 0);
    const thickness = Math.max(radius, MIN_CAPSULE_RADIUS);
    const long = part.type === "capsule" ? capsuleLength(part) : branchLength(part);
    const area = 2 * Math.PI * thickness * (long + 2 * thickness * (1 + flare) * (1 + flare));
    let demand = solid(part, sum(axis, ball(radius * (1 + flare))), segments, area);
    for (const branches of this.graph.branches(part)) {
      const [start, end] = branches.relativeRadius;
      const course = branchAxis(branches);
      let branch = this.#limb(branches, course, radius * Math.max(start[1], end[1]));
      const tip = this.graph.template(branches);
      if (tip) {
        const each = this.#atPoint(tip);
        const envelope = branches.tipAlign ? anyWayUp(each.envelope) : each.envelope;
        branch = together(branch, copies({ ...each, envelope }, 1 + branches.tipCount[1], course));
      }
      demand = together(demand, copies(branch, branches.count[1], axis));
    }
    return demand;
  }
}

/** The whole voxels that a demand can cover at any scale in a range. */
export function coveredBox({ envelope, margin }: Demand, [least, most]: Range): Box {
  const across = Math.ceil(envelope.across * most + margin);
  return {
    min: [-across, Math.floor(Math.min(envelope.low * least, envelope.low * most) - margin), -across],
    max: [across, Math.ceil(Math.max(envelope.high * least, envelope.high * most) + margin), across],
  };
}

function wholeDemand({ parts }: Model): Demand {
  const demands = new Demands(parts);
  return demands.graph.roots.reduce((all, part) => together(all, demands.of(part)), NOTHING);
}

/** The most surface that a model can have, in voxel faces. `scale` multiplies its own. */
export function modelSurface(model: Model, scale: number = 1): number {
  const size = model.variation.scale[1] * scale;
  return wholeDemand(model).surface * size * size;
}

/** A box about the base, in voxels, that holds a model for every seed and yaw. `scale` multiplies its own. */
export function modelReach(model: Model, scale: number = 1): Box {
  const [least, most] = model.variation.scale;
  return coveredBox(wholeDemand(model), [least * scale, most * scale]);
}
