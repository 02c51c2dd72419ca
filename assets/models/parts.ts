// From a file's keys to parts, with defaults and inheritance settled.
import { hashText } from "@coppice/voxel/random";
import type { Range } from "../toml/mod.ts";
import type { Part, PartBase, PartFilling, PartTurning } from "./model.ts";
import { fixed, ORIGIN } from "./ranges.ts";
import type { FillingKeys, PartKeys, TurningKeys } from "./schema.ts";

const DEFAULT_FILLING: PartFilling = {
  shell: "air",
  coreInset: fixed(1),
  altRatio: fixed(0.1),
  altSize: fixed(1),
  grain: "micro",
  cell: fixed(1),
  priority: "rock",
};
const NONE = fixed(0);
/** A side shoot leaves its parent's heading by between these angles, to left and right in turn. */
const DEFAULT_FAN: Range = [18, 72];
const CURVED_SEGMENTS = fixed(5);
const DEFAULT_TIP_ALONG: Range = [0.4, 0.9];
/** Keys that leave a part's shape as it is. */
const LOOK_KEYS = /^(shell|fill|core|top|alt|grain|cell|priority|legend|layers)/;

/** Builds the parts of a model whose references are sound. */
export function buildParts(all: readonly PartKeys[]): Part[] {
  const byId = new Map(all.map((keys) => [keys.id, keys]));
  const fillingOf = (keys: PartKeys): PartFilling => {
    const inherited = keys.type === "branches" ? fillingOf(byId.get(keys.parent)!) : DEFAULT_FILLING;
    return layOver(inherited, keys as FillingKeys);
  };
  const twins = new Map<number, number>();
  // A part with no id is known by its own shape, not its position, so that adding or moving another leaves it be.
  // Defaults are part of that shape, so a key that joins the format must be optional in its schema.
  const streamOf = (keys: PartKeys): string => {
    if (keys.id !== undefined) return `id ${keys.id}`;
    const print = hashText(0, JSON.stringify(Object.entries(keys).filter(([key]) => !LOOK_KEYS.test(key))));
    twins.set(print, (twins.get(print) ?? 0) + 1);
    return `shape ${print} ${twins.get(print)}`;
  };
  return all.map((keys) => {
    const offset = keys.type === "branches" ? ORIGIN : keys.offset;
    return buildPart(keys, { id: keys.id, stream: streamOf(keys), template: keys.template, offset }, fillingOf(keys));
  });
}

function layOver(base: PartFilling, keys: FillingKeys): PartFilling {
  return {
    shell: keys.shell ?? keys.fill ?? base.shell,
    core: keys.core ?? base.core,
    coreInset: keys.core_inset ?? base.coreInset,
    top: keys.top ?? base.top,
    alt: keys.alt ?? base.alt,
    altRatio: keys.alt_ratio ?? base.altRatio,
    altSize: keys.alt_size ?? base.altSize,
    grain: keys.grain ?? base.grain,
    cell: keys.cell ?? base.cell,
    priority: keys.priority ?? base.priority,
  };
}

function turningOf({ roll, pitch, yaw, copies = fixed(1), step }: TurningKeys): PartTurning {
  const repeats = { copies, ...(step && { step }) };
  if (!roll && !pitch && !yaw) return repeats;
  return { ...repeats, turn: { roll: roll ?? NONE, pitch: pitch ?? NONE, yaw: yaw ?? NONE } };
}

/** A saved scene's fingerprint digests these objects as JSON, so a key that is added or moved makes older saves warn. */
function buildPart(keys: PartKeys, base: PartBase, filling: PartFilling): Part {
  switch (keys.type) {
    case "capsule": {
      const { type, from, to, radius, flare = NONE, segments, bend } = keys;
      return { ...base, type, from, to, radius, flare, segments, bend, filling };
    }
    case "ellipsoid": {
      const { type, center, radii, noise, holes, dome } = keys;
      return { ...base, ...turningOf(keys), type, center, radii, noise, holes, dome, filling };
    }
    case "box":
      return { ...base, ...turningOf(keys), type: "box", min: keys.min, max: keys.max, filling };
    case "layers": {
      const { type, origin, layers, priority } = keys;
      const legend = [...keys.legend].filter(([character]) => character !== ".");
      return { ...base, type, origin, legend, layers, priority };
    }
    case "scatter": {
      const { type, child, count, center, rise = NONE } = keys;
      return { ...base, type, child, count, center, rise, scatterRadius: keys.scatter_radius };
    }
    case "branches": {
      const { type, parent, count, along, pitch, length, droop, bend, tip } = keys;
      const straight = [...droop, ...bend].every((end) => end === 0);
      return {
        ...base,
        ...{ type, parent, count, along, pitch, length, droop, bend, tip, filling },
        pitchGain: keys.pitch_gain ?? NONE,
        fan: keys.fan ?? DEFAULT_FAN,
        flare: keys.flare ?? NONE,
        tipAlign: keys.tip_align ?? false,
        lengthTaper: keys.length_taper,
        relativeRadius: keys.relative_radius,
        segments: keys.segments ?? (straight ? fixed(1) : CURVED_SEGMENTS),
        tipAlong: keys.tip_along ?? DEFAULT_TIP_ALONG,
        tipCount: keys.tip_count ?? fixed(keys.tip_along ? 1 : 0),
      };
    }
  }
}
