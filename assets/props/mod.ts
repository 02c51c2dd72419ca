// Prop files: `[[model]]` tables of shapes, read into `PropModel`s.
export { propGrid } from "./prop_grid.ts";
export { parseProps, type PropEntry } from "./read_props.ts";
