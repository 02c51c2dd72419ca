/**
 * Faults in content, and how they are printed. It loads no parser, so a tool can import it at no cost.
 *
 * @module
 */
export { ContentError, type Fault, formatFault, type Location, printWarning } from "./toml/fault.ts";
export { unknownName } from "./toml/suggest.ts";
