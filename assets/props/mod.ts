// Prop files: `[[model]]` tables of shapes, read into `PropModel`s.
export { parseProps, type PropEntry, rasteriseProp, readProps } from "./read_props.ts";
export { propFileSchema } from "./schema.ts";
