import type { FaultOptions } from "../toml/place.ts";
import type { Location, Place } from "../toml/mod.ts";

/** A set of names. */
export interface Names {
  /** Whether it has this name. */
  has(name: string): boolean;
  /** Every name, made only as it is read. */
  names(): Iterable<string>;
}

/** Several sets of names as one. */
export function namesOf(...all: (Names | Set<string>)[]): Names {
  return {
    has: (name) => all.some((each) => each.has(name)),
    *names(): Generator<string> {
      yield* new Set(all.flatMap((each) => [...each instanceof Set ? each : each.names()]));
    },
  };
}

/** What a load has to respect: the names that are taken already, and where each was defined. */
export interface Taken extends Names {
  /** Where a name was defined, if that was in a file. */
  locate(name: string): Location | undefined;
}

/** The definitions of one kind that a load has read so far. Nothing else sees them until the load succeeds. */
export class Namespace<T> implements Names {
  /** The sound definitions, in order. */
  readonly values: Map<string, T> = new Map();
  /** Where each name was defined, soundly or not. */
  readonly locations: Map<string, Location> = new Map();
  readonly #kind: string;
  readonly #taken: Taken | undefined;
  #overridable = new Set<string>();

  /** `kind` is what messages call a definition. */
  constructor(kind: string, taken?: Taken) {
    this.#kind = kind;
    this.#taken = taken;
  }

  /** Whether a name is defined, in this load or before it. */
  has(name: string): boolean {
    return this.locations.has(name) || (this.#taken?.has(name) ?? false);
  }

  /** Every such name. */
  *names(): Generator<string> {
    yield* this.#taken?.names() ?? [];
    yield* this.locations.keys();
  }

  /** Adds a definition, or reports its name as defined twice. A faulty one, `undefined`, still takes its name. */
  define(place: Place, name: string, value: T | undefined, options?: FaultOptions): void {
    if (this.has(name) && !this.#overridable.delete(name)) {
      return place.duplicate(this.#kind, name, this.locations.get(name) ?? this.#taken?.locate(name), options);
    }
    this.locations.set(name, place.locate(options?.on));
    if (value !== undefined) this.values.set(name, value);
    else place.report.excuse(name);
  }

  /** Lets each name that is defined so far be defined once more, as a project may do with the starter content. */
  allowOverrides(): void {
    this.#overridable = new Set(this.locations.keys());
  }
}
