// Keys that a prop file may hold as a game's own, but that were far more likely meant for Coppice.
import { LIMITS } from "../limits.ts";
import { isTable, listNames, nearest, type Place, warnOfIdle } from "../toml/mod.ts";
import { LOOK_KEYS, partKeys, partSchema, type PartTable, SHAPE_KEYS, SHARED_KEYS } from "./schema.ts";

/** What materials, models and other tools call the keys that a part can do without. Lacking any other is an error. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  at: ["center", "centre", "position", "offset"],
  colour: ["albedo"],
  rough: ["roughness"],
  metal: ["metallic", "metalness"],
  emissive: ["emission"],
  translucent: ["subsurface", "translucency"],
};

const NEEDS_FORMAT = ", and is kept as a game's own key; to use it, give the prop format = 2";

const FORMS: Readonly<Record<string, string>> = {
  rounding: "a number, 0 or more",
  noise: "a number from 0 to 1",
  copies: `a whole number from 1 to ${LIMITS.copies}`,
  step: "three numbers",
  turn: "a number",
  points: `from 2 to ${LIMITS.points} points of three numbers`,
  sag: "a number",
};

/** Warns of parts and props under a wrong header, and of a prop's `cell` above the first one. */
export function warnOfFileSlips(root: Place): void {
  for (const [key, entry] of root.entries()) {
    const has = (wanted: string) => [entry, ...entry.items()].some((table) => table.at(wanted).value !== undefined);
    if (/^parts?$/i.test(key) && (has("shape") || has("type"))) {
      entry.warn(`"${key}" here belongs to no prop; in a prop file, write [[model.part]]`, { on: "key" });
    } else if (/^props?$/i.test(key) && has("part")) {
      entry.warn(`"${key}" defines no prop; write [[model]] and [[model.part]]`, { on: "key" });
    }
  }
  warnOfStrayCell(root);
}

/** Warns of a part whose header was left out, so that its keys are the prop's, and of `smooth` without its format. */
export function warnOfPropSlips(prop: Place): void {
  if (prop.at("smooth").value === true && Number(prop.at("format").value) !== 2) {
    prop.at("smooth").warn(`"smooth" has no effect${NEEDS_FORMAT}`);
  }
  if (prop.at("shape").value === undefined || !partSchema.safeParse(prop.value).success) return;
  prop.at("shape").warn("these keys make no part; write [[model.part]] above them", { on: "key" });
}

/** Warns of a part's keys that are another shape's, that go by another name here, or that need it to be `refined`. */
export function warnOfPartSlips(part: Place, table: PartTable, refined: boolean): void {
  const { shape } = table,
    own = partKeys(shape),
    warn = (key: string, why: string) => part.at(key).warn(`"${key}" has no effect${why}`);
  for (const key of own.filter((key) => SHARED_KEYS.includes(key) && part.at(key).value !== undefined)) {
    if (!refined) {
      if (table[key] !== undefined) warn(key, NEEDS_FORMAT);
    } else if (table[key] === undefined) {
      warn(key, ` with this value, and is kept as a game's own key; to use it, give ${FORMS[key]}`);
    } else if ((key === "step" || key === "turn") && !table.copies) warn(key, " without copies above 1");
    else if (key === "points" && table.a && table.b) warn(key, ` beside "a" and "b"; remove those`);
  }
  for (const [key, entry] of part.entries()) {
    // A key that is near one of its own, as `R` is to `r`, has been reported as a typo.
    if (own.includes(key) || nearest(key, own) !== undefined) continue;
    const meant = Object.keys(OTHER_NAMES).find((each) => nearest(key, OTHER_NAMES[each]!, 0)) ?? key;
    if (own.includes(meant)) {
      const suggestion = part.at(meant).value === undefined ? meant : undefined;
      entry.warn(`"${key}" has no effect on a prop's part; did you mean "${meant}"?`, { on: "key", suggestion });
    } else if (SHAPE_KEYS.includes(meant)) {
      const placing = listNames(own.filter((each) => each !== "shape" && !LOOK_KEYS.includes(each)), "and");
      entry.warn(`"${key}" has no effect on this ${shape}, which takes ${placing}`, { on: "key" });
    }
  }
  warnOfStrayCell(part);
}

function warnOfStrayCell(table: Place): void {
  if (!isTable(table.value) || typeof table.value.cell !== "number") return;
  table.at("cell").warn(`"cell" has no effect here; move it to just below the prop's [[model]]`, { on: "key" });
}

/** The keys that say how a `colour` looks. A mesh that keeps its own colours takes its file's. */
const FINISH_KEYS = ["colour2", "pattern", "period", "rough", "emissive", "metal", "translucent", "unlit", "foliage"];

/** Warns of the keys that do nothing for a mesh. */
export function warnOfIdleMeshKeys(place: Place, table: PartTable): void {
  if (table.noise !== undefined) warnOfIdle(place, ["noise"], "on a mesh");
  if (table.colour === undefined) warnOfIdle(place, FINISH_KEYS, `on a mesh without "colour"`);
}
