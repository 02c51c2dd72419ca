// Written by `deno task freeze`, and never edited: each line is a use of this release that must still type-check.
// deno-fmt-ignore-file
// deno-lint-ignore-file
import { main } from "@coppice/tools";

type Keys<T> = T extends unknown ? keyof T : never;

(args: readonly string[]): Promise<number> => main(args);
